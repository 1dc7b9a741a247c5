"""A Chor Voli move and its text."""

from dataclasses import dataclass
from functools import lru_cache

from yazdah.cards import Card, repeated
from yazdah.core.notation import cards_of_move
from yazdah.errors import MalformedMoveError
from yazdah.faults import coded
from yazdah.games.chorvoli.groups import GROUP_SIZE, Group, high_rank, strength
from yazdah.games.chorvoli.options import ChorVoliOptions

__all__ = ["Arrangement"]

MOST_GROUPS = 4
_FINEST_ORDER = ChorVoliOptions(kickers=True)


@dataclass(frozen=True, slots=True)
class Arrangement:
    """The groups that a player lays, in any order; the rest is discarded."""

    groups: tuple[Group, ...]

    def __post_init__(self) -> None:
        if not 1 <= len(self.groups) <= MOST_GROUPS:
            raise coded(MalformedMoveError, "chorvoli.group_count", count=len(self.groups))
        if not all(type(card) is Card for group in self.groups for card in group):
            raise coded(MalformedMoveError, "chorvoli.group_type")
        ranked = sorted((_ranked(tuple(group)) for group in self.groups), reverse=True)
        object.__setattr__(self, "groups", tuple(group for _, group in ranked))
        if len(set(self.cards)) < GROUP_SIZE * len(ranked):
            raise coded(MalformedMoveError, "chorvoli.laid_twice", written=repeated(self.cards))

    @staticmethod
    def parse(text: str) -> "Arrangement":
        """Read `AS+AH+AD/KS+QS+JS/9C+8D+7H/KD+6D+2D`, without asking whether it is legal."""
        cards = iter(cards_of_move(text, text.replace("/", "+").split("+"), "AS+AH+AD/KS+QS+JS"))
        return Arrangement(tuple(tuple(next(cards) for _ in group.split("+")) for group in text.split("/")))

    @property
    def cards(self) -> tuple[Card, ...]:
        return sum(self.groups, ())

    def __repr__(self) -> str:
        return "/".join("+".join(map(str, group)) for group in self.groups)


# A hand's thousands of arrangements share about a hundred groups.
@lru_cache(maxsize=4096)
def _ranked(group: Group) -> tuple[int, Group]:
    if len(group) != GROUP_SIZE:
        raise coded(
            MalformedMoveError, "chorvoli.group_size", given="+".join(map(str, group)), count=len(group)
        )
    ordered = tuple(sorted(group, key=lambda card: (high_rank(card), card.suit), reverse=True))
    return strength(ordered, _FINEST_ORDER), ordered
