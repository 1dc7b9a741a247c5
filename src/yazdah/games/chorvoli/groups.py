"""Three-card groups: their kinds and their order."""

from collections.abc import Iterable
from enum import StrEnum

from yazdah.cards import ACE, Card
from yazdah.errors import IllegalMoveError
from yazdah.faults import coded
from yazdah.games.chorvoli.options import ChorVoliOptions

__all__ = ["Kind", "kind_of", "strength"]

Group = tuple[Card, ...]
GROUP_SIZE = 3
_HIGH_ACE = 14
# Above K-Q-J, which is known by its 13.
_ACE_STRAIGHTS: dict[tuple[int, ...], int] = {(14, 13, 12): 15, (14, 3, 2): 14}


class Kind(StrEnum):
    """The kinds of group, weakest first."""

    UNRELATED = "unrelated"
    FLUSH = "flush"
    STRAIGHT = "straight"
    STRAIGHT_FLUSH = "straight_flush"
    THREE_OF_A_KIND = "three_of_a_kind"


_KIND_ORDER = {kind: place for place, kind in enumerate(Kind, 1)}


def high_rank(card: Card) -> int:
    return _HIGH_ACE if card.rank == ACE else card.rank


def _classified(cards: Iterable[Card]) -> tuple[Kind | None, tuple[int, ...]]:
    """The kind, and the ranks that order groups of that kind."""
    group = set(cards)
    ranks = tuple(sorted(map(high_rank, group), reverse=True))
    if len(group) != GROUP_SIZE:
        return None, ranks
    high, middle, low = ranks
    suits = len({card.suit for card in group})
    if high == low:
        return Kind.THREE_OF_A_KIND, (high, 0, 0)
    if middle in (high, low):
        return None, ranks
    if high - low == 2 or ranks in _ACE_STRAIGHTS:
        return Kind.STRAIGHT_FLUSH if suits == 1 else Kind.STRAIGHT, (_ACE_STRAIGHTS.get(ranks, high), 0, 0)
    return {1: Kind.FLUSH, 3: Kind.UNRELATED}.get(suits), ranks


def kind_of(cards: Iterable[Card]) -> Kind | None:
    """The kind of group that three cards make, or None if they make none."""
    return _classified(cards)[0]


def strength(cards: Iterable[Card], options: ChorVoliOptions) -> int:
    """A number that is higher for the better group, equal for a tie, and 0 for no group."""
    kind, ranks = _classified(cards)
    if kind is None:
        return 0
    high, middle, low = ranks if options.kickers else (ranks[0], 0, 0)
    if options.threes_high and kind is Kind.THREE_OF_A_KIND and high == 3:
        high = _HIGH_ACE + 1
    return _KIND_ORDER[kind] << 12 | high << 8 | middle << 4 | low


def check_group(group: Group) -> None:
    if kind_of(group) is None:
        if len({card.rank for card in group}) < GROUP_SIZE:
            raise coded(IllegalMoveError, "chorvoli.pair", cards=group)
        raise coded(IllegalMoveError, "chorvoli.two_suited", cards=group)
