"""A yardstick: the policy of the Chaharbarg app's hardest level, without its look at the opponent's hand."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from functools import lru_cache
from random import Random

from yazdah.cards import ACE, DECK, JACK, Card
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.consistency import check_position
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import TEN_OF_DIAMONDS, TWO_OF_CLUBS, after_sur

__all__: list[str] = []

WORTH = [
    0.15
    + 1.2 * (card.rank in (ACE, JACK))
    + 3.2 * (card == TEN_OF_DIAMONDS)
    + 2.2 * (card == TWO_OF_CLUBS)
    + 0.55 * (card.suit == "C")
    for card in DECK
]
_SUR = 5


@dataclass(frozen=True)
class OneMoveBot:
    """Its gain now, less `fear` times the mean gain of an unseen card on the pool that it leaves.

    Playing a jack costs `patience` more while it holds other cards.
    """

    fear: float
    patience: float = 0.0

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        check_position(view)
        ranks = defaultdict(list)
        for card in view.unseen:
            ranks[card.rank].append(WORTH[card])
        seat, unseen = view.to_act[0], max(sum(map(len, ranks.values())), 1)
        mine, theirs = sur_gain(view, seat), sur_gain(view, (seat + 1) % view.players)
        values = {}
        for move in view.legal_moves():
            best = best_hauls(pool_after(move, view.pool), theirs)
            threat = sum(len(ranks[rank]) * best[rank] + sum(ranks[rank]) for rank in best)
            early_jack = move.card.rank == JACK and len(view.hand) > 1
            value = gain(move, view.pool, mine) - self.fear * threat / unseen - self.patience * early_jack
            values[move] = round(value, 9)
        most = max(values.values())
        return rng.choice([move for move, value in values.items() if value == most])


def baseline() -> OneMoveBot:
    return OneMoveBot(fear=1.6)


def sur_gain(view: PasurView, seat: int) -> int:
    side = view.sides[seat]
    _, sur = after_sur(view.options, view.surs, side, view.scores[side], view.deal == view.deals)
    return 0 if sur == "void" else _SUR


def pool_after(move: PasurMove, pool: Collection[Card]) -> frozenset[Card]:
    return frozenset(pool).symmetric_difference(move.taken or [move.card])


def gain(move: PasurMove, pool: Collection[Card], sur: int) -> float:
    return WORTH[move.card] + _haul(move, pool, sur) if move.taken else -0.9 * WORTH[move.card]


def _haul(move: PasurMove, pool: Collection[Card], sur: int) -> float:
    clears = len(move.taken) == len(pool) and move.card.rank != JACK
    return sum(WORTH[card] for card in move.taken) + sur * clears


@lru_cache(maxsize=1 << 16)
def best_hauls(pool: frozenset[Card], sur: int) -> dict[int, float]:
    """For each rank that can capture, the most that it gains besides the card played."""
    captures = {card.rank: moves_with(card, tuple(pool)) for card in DECK[::4]}
    return {
        rank: max(_haul(move, pool, sur) for move in moves)
        for rank, moves in captures.items()
        if moves[0].taken
    }
