"""The solver's search: alpha-beta with null windows and a transposition table, for two sides.

Values are what the side to act gains on the other from here on. `best_gain` bisects on that value, and each
step asks `_bound` whether it reaches `beta`. With every card known, who holds what at each turn is laid out
beforehand, so a position is a few integers and no move has to be undone.
"""

import numpy as np

from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    EVERY_CARD,
    JACK,
    KINGS,
    MOST_MOVES,
    QUEENS,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    card_points,
    clears,
    likeness,
    list_distinct_moves,
    sur_rank,
    takers,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import CANCEL, NONE, PLAYS, packet, side_of
from yazdah.support.jit import Record, Records, inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

Workspace = Record
# Teams have far more positions: each player holds a different hand.
SLOTS = {2: 1 << 14, 4: 1 << 19}
_UNBOUNDED = 30_000
# In place of a count of clubs, once a side has seven.
_DECIDED = 7
# Of the transposition table. Bounds go by the mover's clubs: more are never worse, so one serves several.
ENTRY = np.dtype([("pool", "i8"), ("rest", "i8"), ("low", "i2", 8), ("high", "i2", 8), ("best", "i8")])
_TURN = np.dtype(
    [
        ("packet", "i8"),  # the mover's four cards in this deal
        ("stock", "i8"),
        ("sur", "i8"),  # what a sur is worth to the mover
        ("cancel_only", "i8"),
        ("surs_left", "i8"),  # the worth of a sur at each of this side's turns from here on
        ("history", "i2", 128),  # how well each card has done at this turn, laid and capturing
    ]
)
WORKSPACE = np.dtype(
    [
        ("ten", "i8"),
        ("surs_matter", "i8"),
        ("taker_matters", "i8"),
        ("best", "i8"),
        ("nodes", "i8"),
        ("turns", _TURN, PLAYS + 2),
        ("moves", "i8", PLAYS * MOST_MOVES),
        ("priority", "i4", PLAYS * MOST_MOVES),
    ]
)


@leaf
def _prepare(work: Workspace, state: KernelState) -> int:
    """Lay out the turns that are left, and return the cards in all hands."""
    players, turns = state.players, work.turns
    work.ten = state.ten_of_diamonds
    work.surs_matter = state.surs_cancel and state.last_deal_sur == CANCEL
    stock = 0
    for played in range(PLAYS - 1, state.played - 1, -1):
        turn, seat = turns[played], (state.leader + played) % players
        start = played - played % (4 * players) + 4
        if played + 1 < PLAYS and (played + 1) % (4 * players) == 0:
            for place in range(players):
                stock |= turns[played + 1 + place].packet
        turn.stock = stock
        turn.packet = (
            state.hands[seat] if start < state.dealt else packet(state, start + 4 * (played % players))
        )
        turn.cancel_only = not stock and state.last_deal_sur == CANCEL
        void = not stock and (state.last_deal_sur == NONE or (turn.cancel_only and not state.surs_cancel))
        turn.sur = (
            0 if void or 0 < state.sur_limit <= state.scores[side_of(state, seat)] else state.sur_points
        )
        turn.surs_left = turn.sur + turns[played + 2].surs_left
    return int(state.hands[0] | state.hands[1] | state.hands[2] | state.hands[3])


@leaf
def _ranks(cards: int) -> int:
    ranks = 0
    while cards:
        ranks |= 1 << (lowest_bit(cards) >> 2)
        cards &= cards - 1
    return ranks


@inlined
def _stack_moves(work: Workspace, played: int, pool: int, held: int, special: int, top: int) -> int:
    """Stack the moves from `top`, each with its priority: what it takes, less what it leaves."""
    turn, after, moves = work.turns[played], work.turns[played + 1], work.moves
    end = top + list_distinct_moves(held & turn.packet, pool, special, moves[top:])
    if end - top == 1:
        return end
    theirs, club = _ranks(after.packet & (held | turn.stock)), 3 * (special & 1)
    for place in range(top, end):
        card, taken = moves[place] >> CARD_SHIFT, moves[place] & EVERY_CARD
        left, won = pool ^ (taken or 1 << card), (1 << card | taken if taken else 0)
        priority = 4 * card_points(won, work.ten) + club * popcount(won & CLUBS) - 6 * (card >> 2 == JACK)
        priority += 4 * turn.sur * clears(moves[place], pool) - 4 * after.sur * (sur_rank(left) & theirs != 0)
        replies = takers(left) & theirs
        at_risk = 4 * card_points(left, work.ten) + club * popcount(left & CLUBS)
        priority -= (2 + (at_risk >> (~replies >> JACK & 1))) * (replies != 0)
        work.priority[place] = priority * 64 + turn.history[card + 64 * (taken != 0)]
    return end


@leaf
def _bound(
    work: Workspace,
    entries: Records,
    played: int,
    pool: int,
    held: int,
    clubs: int,
    taker: int,
    surs: int,
    beta: int,
    top: int,
) -> int:
    """A bound on the value: a lower one if it reaches `beta`, and otherwise an upper one.

    `held` is the cards in all hands. `clubs` are the mover's side's, `surs` its lead in them, and `taker` is
    1 if it captured last, else -1. Moves are stacked from `top`, which is 0 only at the root.

    The points left in play may settle the question, and so may the transposition table; but not at the root,
    which must find a move. Otherwise moves are tried until one reaches `beta`. The loop starts with the
    table's move, which often spares listing the rest, and only then stacks those and picks them by priority.
    """
    work.nodes += 1
    turn, after = work.turns[played], work.turns[played + 1]
    live, undecided = pool | held | turn.stock, clubs != _DECIDED
    their_clubs = 13 - clubs - popcount(live & CLUBS) if undecided else _DECIDED
    if played == PLAYS:
        seventh = undecided and (clubs if taker > 0 else their_clubs) + popcount(pool & CLUBS) >= 7
        return taker * (card_points(pool, work.ten) + 7 * seventh)
    reach = card_points(live, work.ten) + 7 * undecided
    low, high = -reach - after.surs_left, reach + turn.surs_left
    if top and (low >= beta or high < beta):
        return int(low if low >= beta else high)

    special = (CLUBS if undecided else TWO_OF_CLUBS) | (TEN_OF_DIAMONDS if work.ten else 0)
    # The position's key, in two words.
    first = likeness(pool, special) | undecided << 53 | (taker > 0 and work.taker_matters) << 54
    second = held | (surs * work.surs_matter + 64) << 52
    entry = entries[_slot(first, second, len(entries))]
    # A last card leaves so little choice that an entry would cost more than it saves.
    stored, hash_move = popcount(held & turn.packet) > 1, -1
    if stored and entry.pool == first and entry.rest == second:
        if top and (entry.low[clubs] >= beta or entry.high[clubs] < beta):
            return int(entry.low[clubs] if entry.low[clubs] >= beta else entry.high[clubs])
        # The stored move may be of a like pool, whose suits differ.
        hash_move = entry.best if entry.best & EVERY_CARD & ~pool == 0 else -1

    best, move, end, place = -_UNBOUNDED, hash_move, top + 1, -1
    while True:
        if move >= 0:
            card, taken = 1 << (move >> CARD_SHIFT), move & EVERY_CARD
            won = card | taken if taken else 0
            seventh = undecided and clubs + popcount(won & CLUBS) >= 7
            sur = clears(move, pool) and turn.sur > 0 and (surs < 0 or not turn.cancel_only)
            gain = card_points(won, work.ten) + 7 * seventh + turn.sur * sur
            rest = held ^ card or turn.stock ^ after.stock
            theirs, now_taker = _DECIDED if seventh else their_clubs, -1 if taken else -taker
            # This move reaches `beta` unless the other side can then gain `need`.
            left, need = pool ^ (taken or card), gain - beta + 1
            value = gain - _bound(
                work, entries, played + 1, left, rest, theirs, now_taker, -surs - sur, need, end
            )
            best, kind = max(best, value), (move >> CARD_SHIFT) + 64 * (taken != 0)
            turn.history[kind] += 4096 * (value >= beta) - turn.history[kind] >> 3
            if value >= beta:
                break
        if place < 0:
            place, end = top, _stack_moves(work, played, pool, held, special, top)
        move, place = _pick(work, place, end, hash_move)
        if move < 0:
            break

    if stored:
        _store(entry, first, second, clubs, best, move)
    if not top and move >= 0:
        work.best = move
    return best


@inlined
def _slot(first: int, second: int, slots: int) -> np.uint64:
    mixed = np.uint64(first) * np.uint64(0x9E3779B97F4A7C15) ^ np.uint64(second)
    return (mixed * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(32)) * np.uint64(slots) >> np.uint64(32)


@inlined
def _pick(work: Workspace, place: int, end: int, tried: int) -> tuple[int, int]:
    """The move of the highest priority from `place` on, or -1, and where the rest then start."""
    moves, priority = work.moves, work.priority
    while place < end:
        most = place
        for other in range(place + 1, end):
            most = other if priority[other] > priority[most] else most
        move, moves[most], priority[most] = moves[most], moves[place], priority[place]
        place += 1
        if move != tried:
            return move, place
    return -1, place


@inlined
def _store(entry: Record, pool: int, rest: int, clubs: int, bound: int, move: int) -> None:
    """A lower bound comes with its move, and an upper one with -1."""
    if entry.pool != pool or entry.rest != rest:
        entry.pool, entry.rest, entry.best = pool, rest, -1
        for count in range(8):
            entry.low[count], entry.high[count] = -_UNBOUNDED, _UNBOUNDED
    if move >= 0:
        entry.best = move
        for count in range(8):
            entry.low[count] = max(entry.low[count], bound if count >= clubs else -_UNBOUNDED)
    else:
        for count in range(8):
            entry.high[count] = min(entry.high[count], bound if count <= clubs else _UNBOUNDED)


@leaf
def best_gain(work: Workspace, entries: Records, state: KernelState) -> int:
    """The exact value, with a move that gains it in `work.best`. `work` and `entries` start as zeros."""
    held, side = _prepare(work, state), side_of(state, state.seat)
    last_deal = held
    for played in range(PLAYS - 4 * state.players, PLAYS if state.dealt < 52 else 0):
        last_deal = last_deal & ~held | work.turns[played].packet
    # Queens and kings go in pairs, so one in the last deal means a capture there.
    work.taker_matters = state.dealt == 52 or not last_deal & (QUEENS | KINGS)
    clubs = popcount(state.piles[side] & CLUBS)
    if max(clubs, popcount(state.piles[1 - side] & CLUBS)) >= 7:
        clubs = _DECIDED
    taker, surs = 1 if state.last_taker == side else -1, state.surs[side] - state.surs[1 - side]
    low, high, beta = -_UNBOUNDED, _UNBOUNDED, 0
    while low < high:
        value = _bound(work, entries, state.played, state.pool, held, clubs, taker, surs, beta, 0)
        low, high = (value, high) if value >= beta else (low, value)
        beta = low + 3 if high == _UNBOUNDED else high - 2 if low == -_UNBOUNDED else (low + high + 1) // 2
    return low
