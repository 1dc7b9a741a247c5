"""Pasur players to measure the bots against. None of them took part in training.

yazdah arena pasur master benchmarks.pasur_opponents:baseline --rounds 2000 --rules traditional
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache

from yazdah import DECK
from yazdah.cards import ACE, JACK
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.scoring import TEN_OF_DIAMONDS, TWO_OF_CLUBS, after_sur
from yazdah.games.pasur.solver.solve import solve_round

WORTH = [
    0.15
    + 1.2 * (card.rank in (ACE, JACK))
    + 3.2 * (card == TEN_OF_DIAMONDS)
    + 2.2 * (card == TWO_OF_CLUBS)
    + 0.55 * (card.suit == "C")
    for card in DECK
]
SUR = 5


@dataclass(frozen=True)
class OneMoveBot:
    """Its gain now, less `fear` times the mean gain of an unseen card on the pool that it leaves.

    Playing a jack costs `patience` more while it holds other cards.
    """

    fear: float
    patience: float = 0.0

    def choose(self, view, rng):
        ranks = defaultdict(list)
        for card in view.unseen:
            ranks[card.rank].append(WORTH[card])
        seat, unseen = view.seat, max(sum(map(len, ranks.values())), 1)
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


def sur_gain(view, seat):
    side = view.sides[seat]
    _, sur = after_sur(view.options, view.surs, side, view.scores[side], view.deal == view.deals)
    return 0 if sur == "void" else SUR


def pool_after(move, pool):
    return frozenset(pool).symmetric_difference(move.taken or [move.card])


def gain(move, pool, sur):
    return WORTH[move.card] + haul(move, pool, sur) if move.taken else -0.9 * WORTH[move.card]


def haul(move, pool, sur):
    clears = len(move.taken) == len(pool) and move.card.rank != JACK
    return sum(WORTH[card] for card in move.taken) + sur * clears


@lru_cache(maxsize=1 << 16)
def best_hauls(pool, sur):
    """For each rank that can capture, the most that it gains besides the card played."""
    captures = {card.rank: moves_with(card, pool) for card in DECK[::4]}
    return {
        rank: max(haul(move, pool, sur) for move in moves)
        for rank, moves in captures.items()
        if moves[0].taken
    }


def baseline():
    """The policy of the Chaharbarg app's hardest level, without its look at the opponent's hand."""
    return OneMoveBot(fear=1.6)


def patient():
    """More careful, and it keeps its jacks for a good pool, as practised players do."""
    return OneMoveBot(fear=2.5, patience=2.5)


def sampler(view, rng):
    """For two players: deals the unseen cards at random four times, and solves each to the end."""
    moves = view.legal_moves()
    if len(moves) == 1 or view.deal == view.deals:
        return moves[0] if len(moves) == 1 else solve_round(view.sample(rng)).move
    worlds = [view.sample(rng) for _ in range(4)]
    return min(moves, key=lambda move: sum(solve_round(world.play(move)).value for world in worlds))


def cheat(state, rng):
    """The baseline with its look at the next player's hand. It needs the whole state, so it is no bot."""
    (seat,) = state.to_act
    view, hand = state.view(seat), state.hands[(seat + 1) % state.players]
    if not hand:
        return baseline().choose(view, rng)
    mine, theirs = sur_gain(view, seat), sur_gain(view, (seat + 1) % state.players)

    def value(move):
        best = best_hauls(pool_after(move, view.pool), theirs)
        reply = max((best[card.rank] + WORTH[card] for card in hand if card.rank in best), default=0)
        return gain(move, view.pool, mine) - reply

    return max(view.legal_moves(), key=value)
