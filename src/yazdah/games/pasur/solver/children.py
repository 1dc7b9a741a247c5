"""The positions that a position's moves lead to, and the order in which the solver tries them.

Good moves matter less to the order than like ones: a side that keeps to the order of play that has served it
comes back to positions that are already settled.
"""

import numpy as np

from yazdah.games.pasur.kernels.bitsets import CLUBS
from yazdah.games.pasur.kernels.turns import PLAYS
from yazdah.games.pasur.solver.layout import MOST_CHOICES, Turn, Workspace
from yazdah.games.pasur.solver.positions import DECIDED, Position, list_moves, play, play_forced
from yazdah.games.pasur.solver.tallies import LAY, tally_points
from yazdah.games.pasur.solver.transpositions import Key, Table, expect, key_of
from yazdah.support.jit import Record, inlined, popcount

__all__: list[str] = []

Child = Record
Tree = Record
_CHILD = np.dtype(
    [(name, "i8") for name in ("move", "priority", "gain", "sign", *Position._fields, *Key._fields)]
)
# The children of each position on the line being searched.
TREE = np.dtype([("children", _CHILD, (PLAYS, MOST_CHOICES))])


@inlined
def expand(work: Workspace, table: Table, tree: Tree, at: Position) -> int:
    """Write the children and count them. Each is as `play_forced` leaves it, with its gain and sign."""
    turn = work.turns[at.played & 63]
    count = list_moves(turn, at)
    for place in range(count):
        child, move = tree.children[at.played & 63, place], turn.moves[place]
        gain, after = play(work, at, move)
        child.move, child.priority = move, turn.history[_kind(turn, at, move)] >> 6
        if not turn.last_deal:
            child.priority += _promise(work, at, move, gain, after)
        child.gain, child.sign, after = play_forced(work, after, gain)
        child.played, child.pool, child.held, child.clubs = after[:4]
        child.their_clubs, child.taker, child.surs, child.at_stake = after[4:]
        key = key_of(work, after)
        child.slot, child.tag, child.first, child.second = key
        expect(table, key)
    return count


@inlined
def position_at(child: Child) -> Position:
    return Position(
        child.played,
        child.pool,
        child.held,
        child.clubs,
        child.their_clubs,
        child.taker,
        child.surs,
        child.at_stake,
    )


@inlined
def note_result(turn: Turn, at: Position, move: int, reached: bool) -> None:
    kind = _kind(turn, at, move)
    turn.history[kind] += 4096 * reached - turn.history[kind] >> 3


@inlined
def _kind(turn: Turn, at: Position, move: int) -> int:
    """A move's index in the history: the hand, the card, and whether it is laid."""
    return int((at.held >> turn.first_place & 15) << 3 | move >> 6 & 6 | (move & 63 != LAY))


@inlined
def _promise(work: Workspace, at: Position, move: int, gain: int, after: Position) -> int:
    """In quarter points: what the move takes, less a jack that it spends and what it leaves to the next."""
    turn, club = work.turns[at.played & 63], 3 * (at.clubs != DECIDED)
    spends_jack = turn.cards[move >> 7 & 3].place & turn.jacks != 0
    jack_follows = after.held & work.turns[after.played & 63].jacks != 0
    at_risk = 5 * tally_points(after.pool, work.ten) + club * popcount(after.pool & CLUBS)
    return int(4 * gain + club * (after.their_clubs - at.clubs) - 6 * spends_jack - at_risk * jack_follows)
