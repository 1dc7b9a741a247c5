"""The solver's search: alpha-beta with null windows and a transposition table, for two sides.

Values are what the side to act gains on the other from here on. `best_gain` closes in on that value, and each
step asks `_bound` whether it reaches `beta`. Mostly several moves do, and the cheapest to prove is one that
leads back to settled positions. So every move is looked up before any is searched.
"""

from yazdah.games.pasur.kernels.bitsets import CLUBS, JACK
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import PLAYS
from yazdah.games.pasur.solver.children import Tree, expand, note_result, position_at
from yazdah.games.pasur.solver.layout import Turn, Workspace, lay_out
from yazdah.games.pasur.solver.positions import Position, kernel_move, position_of
from yazdah.games.pasur.solver.tallies import tally_points
from yazdah.games.pasur.solver.transpositions import Key, Table, clear, known_bounds, store
from yazdah.support.jit import inlined, leaf, popcount

__all__: list[str] = []

_UNBOUNDED = 30_000


@leaf
def _bound(work: Workspace, table: Table, tree: Tree, at: Position, beta: int, recall: int) -> int:
    """A bound on the value: a lower one if it reaches `beta`, by the turn's `best` move, else an upper one.

    With `recall`, the search stops where the deal ends and takes what is settled there. It can then prove
    just one thing: with 1 that the value reaches `beta`, and with -1 that it does not. The opposite answer
    is no bound, and only says that the proof failed.
    """
    turn = work.turns[at.played & 63]
    # Positions at one turn tend to go the same way, and recalling is no use where every move will fail.
    if turn.recalls and turn.reached and not recall:
        # A plain 1 would be a new signature to Numba, in the middle of compiling this one.
        recalled = _bound(work, table, tree, at, beta, recall + 1)
        if recalled >= beta:
            return recalled
    best, count = _sift(work, table, tree, at, beta, recall)
    for tried in range(count):
        child = tree.children[at.played & 63, _pick(turn, tried, count)]
        goal = beta - child.gain if child.sign > 0 else child.gain - beta + 1
        value = _bound(work, table, tree, position_at(child), goal, child.sign * recall)
        best = max(best, child.gain + child.sign * value)
        if not recall:
            note_result(turn, at, child.move, best >= beta)
        if best >= beta:
            turn.best = child.move
            break
    if not recall:
        turn.reached = best >= beta
    if not recall or (best >= beta) == (recall > 0):
        store(work, table, at, best, best >= beta)
    return best


@inlined
def _sift(work: Workspace, table: Table, tree: Tree, at: Position, beta: int, recall: int) -> tuple[int, int]:
    """The best bound among the children that need no search, and how many are left in the turn's `queue`."""
    turn, best, count = work.turns[at.played & 63], -_UNBOUNDED, 0
    for place in range(expand(work, table, tree, at)):
        work.nodes += 1
        child = tree.children[at.played & 63, place]
        key = Key(child.slot, child.tag, child.first, child.second)
        low, high = known_bounds(work, table, position_at(child), key)
        low, high = (low, high) if child.sign > 0 else (-high, -low)
        low, high = child.gain + low, child.gain + high
        if recall and work.turns[child.played & 63].opens_deal:
            low = high = low if recall > 0 else high
        if low >= beta:
            turn.best = child.move
            return low, 0
        best = max(best, high if high < beta else best)
        turn.queue[count & 255] = child.priority << 8 | place
        count += high >= beta
    return best, count


@inlined
def _pick(turn: Turn, tried: int, count: int) -> int:
    """The place of the child of the highest priority among those not tried, which then start one further."""
    queue, most = turn.queue, turn.queue[tried]
    for other in range(tried + 1, count):
        most, queue[other] = max(most, queue[other]), min(most, queue[other])
    return int(most & 255)


@inlined
def _guess(work: Workspace, played: int) -> int:
    """Roughly the value, by who will hold the jacks, the clubs and the other cards that score."""
    tenths = -20
    for later in range(played, PLAYS):
        turn = work.turns[later]
        for index in range(4 * turn.last_card):
            card = turn.cards[index]
            worth = 7 * tally_points(card.tally, work.ten) + 5 * popcount(card.tally & CLUBS)
            worth += 23 * (card.number >> 2 == JACK)
            tenths += -worth if (later - played) & 1 else worth
    return (tenths + 5) // 10


@leaf
def best_gain(work: Workspace, table: Table, tree: Tree, state: KernelState) -> tuple[int, int]:
    """The exact value, and a move that gains it. Only `work` has to start as zeros."""
    lay_out(work, state, clear(table, state))
    at = position_of(work, state)
    low, high, beta, move = -_UNBOUNDED, _UNBOUNDED, _guess(work, at.played), 0
    while low < high:
        value = _bound(work, table, tree, at, beta, 0)
        if value >= beta:
            low, move = value, work.turns[at.played].best
        else:
            high = value
        beta = low + 3 if high == _UNBOUNDED else high - 2 if low == -_UNBOUNDED else (low + high + 1) // 2
    return low, kernel_move(work, at, move, state.pool)
