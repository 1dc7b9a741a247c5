"""The worth of moves in given worlds: played out to the end of the deal, or exactly."""

from typing import Any

from yazdah.games.pasur.bots.features import Mind
from yazdah.games.pasur.bots.heuristics import between_deals, play_watched
from yazdah.games.pasur.bots.network import Network
from yazdah.games.pasur.bots.opponent_model import favourite, value_of
from yazdah.games.pasur.bots.stakes import stake
from yazdah.games.pasur.kernels.bitsets import CLUBS, TEN_OF_DIAMONDS, list_unlike_moves
from yazdah.games.pasur.kernels.turns import Table, play
from yazdah.support.jit import leaf

__all__: list[str] = []

LAST_DEAL_PLAYS = 8


@leaf
def glance(table: Table, moves: Any, values: Any, network: Network, mind: Mind) -> None:
    """The network's own value of each move."""
    for place in range(len(moves)):
        values[place] = value_of(table, moves[place], network, mind)


@leaf
def roll_out(worlds: Any, moves: Any, values: Any, for_match: bool, network: Network, mind: Mind) -> None:
    """Fill `values[move, world]`. After the move, everyone plays by habit and sees only their own hand."""
    table = mind.line[0]
    for number in range(len(worlds)):
        for place in range(len(moves)):
            mind.line[0] = worlds[number]
            seat, move = table.seat, moves[place]
            while True:
                play_watched(table, move)
                if table.over or between_deals(table):
                    break
                move = favourite(table, network, mind)
            values[place, number] = stake(table, seat, for_match, network, mind)


@leaf
def play_to_the_end(
    line: Any, moves: Any, depth: int, seat: int, for_match: bool, network: Network, mind: Mind
) -> tuple[float, float]:
    """The minimax value of `line[depth]` in a two-player last deal, and the value if the opponent slips.

    The second, against any move at random, settles ties in favour of traps.
    """
    table = line[depth]
    if table.over:
        value = stake(table, seat, for_match, network, mind)
        return value, value
    count = list_unlike_moves(table.hands[table.seat], table.pool, CLUBS | TEN_OF_DIAMONDS, moves[depth])
    exact, hoped = (-1e9 if table.seat == seat else 1e9), 0.0
    for place in range(count):
        line[depth + 1] = table
        play(line[depth + 1], moves[depth, place])
        value, hope = play_to_the_end(line, moves, depth + 1, seat, for_match, network, mind)
        if table.seat != seat:
            exact, hoped = min(exact, value), hoped + hope / count
        elif value > exact or (value == exact and hope > hoped):
            exact, hoped = value, hope
    return exact, hoped
