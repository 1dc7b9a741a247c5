"""Adding up a match."""

from collections.abc import Sequence

from yazdah.core.protocols import Seen

__all__: list[str] = []


def scores_after(round_: Seen) -> tuple[int, ...]:
    """The scores with this round's points added, if it is counted."""
    if round_.points is None:
        return round_.scores
    return tuple(score + points for score, points in zip(round_.scores, round_.points, strict=True))


def highest(values: Sequence[int]) -> tuple[int, ...]:
    """The places of the highest value."""
    top = max(values)
    return tuple(place for place, value in enumerate(values) if value == top)
