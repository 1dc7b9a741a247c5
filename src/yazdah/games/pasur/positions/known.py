"""What a player has told of a position, and what follows from that by counting."""

from collections.abc import Mapping
from dataclasses import dataclass

from yazdah.cards import Card, deck_without
from yazdah.core.details import Detail
from yazdah.core.positions import turned
from yazdah.games.pasur.opening import HAND_SIZE, PLAYS_A_ROUND, POOL_SIZE
from yazdah.games.pasur.options import PasurOptions, sides_of
from yazdah.games.pasur.rules import Cards, PasurView
from yazdah.games.pasur.scoring import count_so_far

__all__: list[str] = []

DETAILS = (
    Detail("pool", "cards", "AC 4D 9S", 'The cards on the table; "" if there are none'),
    Detail("piles", "piles", "2C 9H/KD KS", "The cards that each side has taken, yours first"),
    Detail("surs", "numbers", "1,0", "The surs that each side holds, yours first"),
    Detail("scores", "numbers", "40,55", "The scores as the round began, yours first"),
    Detail("last_taker", "number", "0", "The side that captured last: 0 is yours"),
    Detail("deal", "number", "3", "The deal within the round, from 1"),
    Detail("leader", "number", "1", "The seat that leads the round: 0 is you, 1 plays after you"),
    Detail(
        "line", "moves", "5Cx6D,9H", "Moves to try from there: yours, then the others', until it is your turn"
    ),
)


@dataclass(frozen=True, slots=True)
class Known:
    """Seat 0 is to act. A *moment* is the number of cards that have been played in the round.

    `promised` are cards that the others are said to hold, so that they are in no pile.
    """

    options: PasurOptions
    players: int
    hand: Cards
    pool: Cards
    piles: tuple[Cards, ...] | None
    surs: tuple[int, ...]
    scores: tuple[int, ...]
    last_taker: int | None
    deal: int | None
    leader: int | None
    promised: Cards = ()

    @property
    def sides(self) -> tuple[int, ...]:
        return sides_of(self.options, self.players)

    @property
    def free(self) -> Cards:
        """The cards that may be in a pile."""
        return deck_without(self.hand, self.pool, self.promised)

    def moments(self) -> list[int]:
        """Those at which the seat to act holds so many cards."""
        made = HAND_SIZE - len(self.hand)
        return [moment for moment in range(PLAYS_A_ROUND) if moment // self.players % HAND_SIZE == made]

    def deal_at(self, moment: int) -> int:
        return moment // (HAND_SIZE * self.players) + 1

    def leader_at(self, moment: int) -> int:
        return -moment % self.players

    def taken_at(self, moment: int) -> int:
        """How many cards the piles hold."""
        return POOL_SIZE + moment - len(self.pool)

    def movers(self, moment: int) -> list[int]:
        """The side that made each play, the latest first."""
        return [self.sides[-back % self.players] for back in range(1, moment + 1)]

    def takers_at(self, moment: int) -> list[int]:
        """For each play that may have been the last capture, its side. All laid since is in the pool."""
        return [
            side
            for side in self.movers(moment)[: len(self.pool) + 1]
            if self.last_taker in (None, side) and (self.piles is None or self.piles[side])
        ]

    def has_won(self, side: int, pile: Cards | list[Card]) -> bool:
        """Whether `early_finish` would have ended the match."""
        options, scores = self.options, self.scores
        if not options.early_finish or max(scores) >= options.target:
            return False
        return scores[side] + count_so_far(options, pile, self.surs[side]).total >= options.target


def details_of(view: PasurView) -> tuple[int, Mapping[str, object]]:
    seat = view.to_act[0]
    side = view.sides[seat]
    return view.players, {
        "pool": view.pool,
        "piles": turned(view.piles, side),
        "surs": turned(view.surs, side),
        "scores": turned(view.scores, side),
        "last_taker": None if view.last_taker is None else (view.last_taker - side) % len(view.piles),
        "deal": view.deal,
        "leader": (view.leader - seat) % view.players,
    }
