"""The last deal of two players, in which each knows the other's hand: it is all that is unseen."""

from yazdah.games.pasur.bots.heuristics import club_worth, margin, unseen_with
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.stakes import final_stake
from yazdah.games.pasur.kernels.bitsets import CLUBS, TEN_OF_DIAMONDS, card_points, list_distinct_moves
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import NONE, play
from yazdah.support.jit import Ints, folded, inlined, leaf

__all__: list[str] = []

_UNBOUNDED = 1e9
_SPECIAL = CLUBS | TEN_OF_DIAMONDS


@inlined
def is_open(state: KernelState) -> bool:
    return bool(state.players == 2 and state.dealt == 52)


@leaf
def open_value(state: KernelState, move: int, seat: int, work: Workspace) -> float:
    """The move's worth to a seat, with the best play by both. With -1 for a move, the position's."""
    lay_open(state, move, work)
    return _minimax(work, 0, seat, -_UNBOUNDED, _UNBOUNDED)


@folded
def lay_open(state: KernelState, move: int, work: Workspace) -> None:
    """Put the position after the move in `work.ending[0]`, with both hands."""
    work.ending[0] = state
    work.ending[0].hands[1 - state.seat] = unseen_with(state, state.hands[state.seat])
    if move >= 0:
        play(work.ending[0], move)


@inlined
def play_forced_moves(state: KernelState, moves: Ints) -> int:
    """Up to the round's end or a choice, whose moves it lists and counts."""
    count = 1
    while count == 1 and not state.over:
        count = list_distinct_moves(state.hands[state.seat], state.pool, _SPECIAL, moves)
        if count == 1:
            play(state, moves[0])
    return count


@leaf
def _minimax(work: Workspace, depth: int, seat: int, low: float, high: float) -> float:
    """The value of `work.ending[depth]` to `seat`. One outside `low` and `high` is only a bound."""
    state, moves = work.ending[depth], work.ending_moves[depth % len(work.ending_moves)]
    count = play_forced_moves(state, moves)
    if state.over:
        return final_stake(state, seat, work)
    if state.last_deal_sur == NONE and not work.for_match:
        lead, left = margin(state, seat), _points_left(state)
        if lead + left <= low or lead - left >= high or not left:
            return max(low, min(lead, high))
    for place in range(count):
        work.ending[depth + 1] = state
        play(work.ending[depth + 1], moves[place])
        value = _minimax(work, depth + 1, seat, low, high)
        low, high = (max(low, value), high) if state.seat == seat else (low, min(high, value))
        if low >= high:
            break
    return low if state.seat == seat else high


@inlined
def _points_left(state: KernelState) -> int:
    """Without surs."""
    return card_points(unseen_with(state, 0) | state.pool, state.ten_of_diamonds) + 7 * (
        club_worth(state) > 0
    )
