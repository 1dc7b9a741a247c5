"""In an open last deal many moves are exactly best. One may gain far more from a careless opponent."""

from math import exp

from yazdah.games.pasur.bots.last_deal import lay_open, play_forced_moves
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import greedy_value
from yazdah.games.pasur.bots.stakes import final_stake
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import play
from yazdah.support.jit import folded, leaf

__all__: list[str] = []

_TEMPERATURE = 0.4


@folded
def hoped_value(state: KernelState, move: int, work: Workspace) -> float:
    """The move's mean worth against a greedy player, for one who goes on to make only the best moves."""
    lay_open(state, move, work)
    return _sure_and_hoped(work, 0, state.seat)[1]


@leaf
def _sure_and_hoped(work: Workspace, depth: int, seat: int) -> tuple[float, float]:
    """The worth of `work.ending[depth]` to `seat`: against the best play, and against greedy play."""
    state, moves = work.ending[depth], work.ending_moves[depth]
    count = play_forced_moves(state, moves)
    if state.over:
        worth = final_stake(state, seat, work)
        return worth, worth
    best, worst, hopes, weights = (-1e9, -1e9), 1e9, 0.0, 0.0
    for place in range(count):
        work.ending[depth + 1] = state
        play(work.ending[depth + 1], moves[place])
        sure, hoped = _sure_and_hoped(work, depth + 1, seat)
        if state.seat != seat:
            weight = exp(greedy_value(state, moves[place], work) / _TEMPERATURE)
            worst, hopes, weights = min(worst, sure), hopes + weight * hoped, weights + weight
        elif sure > best[0] or (sure == best[0] and hoped > best[1]):
            best = sure, hoped
    return best if state.seat == seat else (worst, hopes / weights)
