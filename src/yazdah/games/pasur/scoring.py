"""Surs and the count."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from yazdah.cards import ACE, JACK, Card
from yazdah.core.scores import highest
from yazdah.games.pasur.options import PasurOptions

__all__ = ["Count"]

Sur = Literal["scored", "cancelled", "void"]
CLUBS_POINTS = 7
CLUBS_MAJORITY = 7
TWO_OF_CLUBS = Card.parse("2C")
TEN_OF_DIAMONDS = Card.parse("TD")
_CLUBS = frozenset(Card.parse(f"{rank}C") for rank in "A23456789TJQK")
_ACES = frozenset(range(4 * (ACE - 1), 4 * ACE))
_JACKS = frozenset(range(4 * (JACK - 1), 4 * JACK))


@dataclass(frozen=True, slots=True)
class Count:
    """One side's points for a round, item by item."""

    clubs: int
    aces: int
    jacks: int
    two_of_clubs: int
    ten_of_diamonds: int
    surs: int

    @property
    def total(self) -> int:
        return self.clubs + self.aces + self.jacks + self.two_of_clubs + self.ten_of_diamonds + self.surs


def clubs_in(cards: Sequence[Card]) -> int:
    return len(_CLUBS.intersection(cards))


def count_pile(options: PasurOptions, pile: Sequence[Card], surs: int = 0, most_clubs: bool = False) -> Count:
    return Count(
        clubs=CLUBS_POINTS if most_clubs else 0,
        aces=len(_ACES.intersection(pile)),
        jacks=len(_JACKS.intersection(pile)),
        two_of_clubs=2 if TWO_OF_CLUBS in pile else 0,
        ten_of_diamonds=options.ten_of_diamonds if TEN_OF_DIAMONDS in pile else 0,
        surs=surs * options.sur_points,
    )


def count_so_far(options: PasurOptions, pile: Sequence[Card], surs: int) -> Count:
    """A side's count in mid-round, when only seven clubs are sure to be the most."""
    return count_pile(options, pile, surs, clubs_in(pile) >= CLUBS_MAJORITY)


def final_count(
    options: PasurOptions, piles: Sequence[Sequence[Card]], surs: Sequence[int]
) -> tuple[Count, ...]:
    most = highest([clubs_in(pile) for pile in piles])
    if len(most) > 1:
        to_third = options.clubs_tie == "third" and len(piles) == 3
        most = tuple(side for side in range(3) if side not in most) if to_third else ()
    return tuple(count_pile(options, pile, surs[side], side in most) for side, pile in enumerate(piles))


def after_sur(
    options: PasurOptions, surs: tuple[int, ...], side: int, score: int, last_deal: bool
) -> tuple[tuple[int, ...], Sur]:
    """The surs held once `side`, which began the round with `score`, has cleared the pool."""
    allowed = options.last_deal_sur if last_deal else "score"
    if allowed == "none" or 0 < options.sur_limit <= score:
        return surs, "void"
    if options.surs_cancel:
        # Cancelling leaves at most one side with surs, so there is never a choice of whose.
        for other, held in enumerate(surs):
            if held and other != side:
                return (*surs[:other], held - 1, *surs[other + 1 :]), "cancelled"
    if allowed == "cancel":
        return surs, "void"
    return (*surs[:side], surs[side] + 1, *surs[side + 1 :]), "scored"
