"""The worth of moves in given worlds: played out to the end of the deal, or exactly."""

from yazdah.games.pasur.bots.features import Workspace
from yazdah.games.pasur.bots.heuristics import between_deals, play_observed
from yazdah.games.pasur.bots.network import Network
from yazdah.games.pasur.bots.opponent_model import model_move, value_of
from yazdah.games.pasur.bots.stakes import stake
from yazdah.games.pasur.kernels.bitsets import CLUBS, TEN_OF_DIAMONDS, list_distinct_moves
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import play
from yazdah.support.jit import Floats, Ints, Records, inlined, leaf

__all__: list[str] = []

LAST_DEAL_PLAYS = 8


@leaf
def rate_moves(state: KernelState, moves: Ints, values: Floats, network: Network, work: Workspace) -> None:
    """The network's own value of each move, without search."""
    for place in range(len(moves)):
        values[place] = value_of(state, moves[place], network, work)


@inlined
def finish_deal(state: KernelState, move: int, network: Network, work: Workspace) -> None:
    """After this move, every seat plays as the opponent model does, and sees only its own hand."""
    while True:
        play_observed(state, move)
        if state.over or between_deals(state):
            return
        move = model_move(state, network, work)


@leaf
def roll_out(
    worlds: Records, moves: Ints, values: Floats, for_match: bool, network: Network, work: Workspace
) -> None:
    """Fill `values[move, world]`."""
    state = work.line[0]
    for number in range(len(worlds)):
        for place in range(len(moves)):
            work.line[0] = worlds[number]
            seat = state.seat
            finish_deal(state, moves[place], network, work)
            values[place, number] = stake(state, seat, for_match, network, work)


@leaf
def play_to_the_end(
    line: Records, moves: Ints, depth: int, seat: int, for_match: bool, network: Network, work: Workspace
) -> tuple[float, float]:
    """The minimax value of `line[depth]` in a two-player last deal, and the value if the opponent slips.

    The second, against any move at random, settles ties in favour of traps.
    """
    state = line[depth]
    if state.over:
        value = stake(state, seat, for_match, network, work)
        return value, value
    count = list_distinct_moves(state.hands[state.seat], state.pool, CLUBS | TEN_OF_DIAMONDS, moves[depth])
    exact, hoped = (-1e9 if state.seat == seat else 1e9), 0.0
    for place in range(count):
        line[depth + 1] = state
        play(line[depth + 1], moves[depth, place])
        value, hope = play_to_the_end(line, moves, depth + 1, seat, for_match, network, work)
        if state.seat != seat:
            exact, hoped = min(exact, value), hoped + hope / count
        elif value > exact or (value == exact and hope > hoped):
            exact, hoped = value, hope
    return exact, hoped
