"""What there is to learn from a mistake in Chor Voli."""

from yazdah.analysis import Reason
from yazdah.games.chorvoli.groups import Kind, kind_of, strength
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []

THEMES = ("break_group", "give_up_coin", "keep_group", "balance_groups")
_ORDER = (None, *Kind)
_FLUSH, _STRAIGHT = _ORDER.index(Kind.FLUSH), _ORDER.index(Kind.STRAIGHT)
# In percent of a coin: good cards that add no more than this are wasted on it.
_WASTED_GAIN = 3
# In percent: a group that wins no more often than this was not worth helping.
_HOPELESS = 15


def themes_of(view: ChorVoliView, best: Arrangement, worse: Arrangement, reason: Reason) -> tuple[str, ...]:
    ours, theirs = _kinds(best), _kinds(worse)
    better, laid = next(((a, b) for a, b in zip(ours, theirs, strict=True) if a != b), (0, 0))
    breaks = better < laid >= _STRAIGHT
    # A move that makes an earlier group stronger has clung to that one, whatever else it spoils.
    keeps = laid < better >= _STRAIGHT and _strengths(view, best) > _strengths(view, worse)
    gain, helped = reason.values.get("gain"), reason.values.get("helped")
    is_wasted = (isinstance(gain, int) and gain <= _WASTED_GAIN) or (
        isinstance(helped, int) and helped <= _HOPELESS
    )
    concedes_last = ours[-1] < _FLUSH <= theirs[-1]
    found = (
        ("balance_groups", reason.code == "sits_out" and not breaks),
        ("break_group", breaks),
        ("keep_group", keeps and reason.code != "sits_out"),
        ("give_up_coin", is_wasted or concedes_last),
    )
    return tuple(theme for theme, applies in found if applies) or ("balance_groups",)


def _strengths(view: ChorVoliView, move: Arrangement) -> list[int]:
    return sorted((strength(group, view.options) for group in move.groups), reverse=True)


def _kinds(move: Arrangement) -> list[int]:
    """By showdown, the kind's place in their order; 0 for no group."""
    kinds = [_ORDER.index(kind_of(group)) for group in move.groups]
    return kinds + [0] * (MOST_GROUPS - len(kinds))
