"""A Pasur move and its text."""

from dataclasses import dataclass
from functools import lru_cache

from yazdah.cards import Card, names_of, plain
from yazdah.core.notation import cards_of_move

__all__ = ["PasurMove"]


@dataclass(frozen=True, slots=True, order=True)
class PasurMove:
    """A card played, and the cards that it takes. Their order makes no difference."""

    card: Card
    taken: tuple[Card, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "taken", tuple(sorted(self.taken)))

    @staticmethod
    def parse(text: str) -> "PasurMove":
        """Read `4D` or `5CxAC+AS+4D`, without asking whether it is legal."""
        return _parsed(text)

    def __repr__(self) -> str:
        return f"{self.card}x{'+'.join(names_of(self.taken))}" if self.taken else str(self.card)


# A server reads the same few thousand moves again and again.
@lru_cache(maxsize=1 << 12)
def _parsed(text: str) -> PasurMove:
    played, times, taken = plain(text).partition("X")
    pieces = [played, *taken.split("+")] if times else [played]
    card, *rest = cards_of_move(text, pieces, "4D", "5CxAC+AS+4D")
    return PasurMove(card, tuple(rest))
