"""Pasur players to measure the bots against, beside the package's `baseline`. None took part in training.

yazdah arena pasur master benchmarks.pasur_opponents:patient --rounds 2000 --rules traditional
"""

from yazdah.games.pasur.bots.baseline import (
    WORTH,
    OneMoveBot,
    baseline,
    best_hauls,
    gain,
    pool_after,
    sur_gain,
)
from yazdah.games.pasur.solver.solve import solve_round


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
