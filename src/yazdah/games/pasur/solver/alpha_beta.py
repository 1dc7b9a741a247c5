"""The solver's search: alpha-beta with null windows and a table of positions, for two sides.

Values are what the side to act gains on the other from here on.
"""

from typing import Any

import numpy as np

from yazdah.games.pasur.bots.heuristics import sur_rank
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
    list_unlike_moves,
    takers,
)
from yazdah.games.pasur.kernels.turns import CANCEL, NONE, PLAYS, Table, packet, side_of
from yazdah.support.jit import inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

Search = Any
# Teams have far more positions: each player holds a different hand.
SLOTS = {2: 1 << 14, 4: 1 << 19}
_UNBOUNDED = 30_000
# In place of a count of clubs, once a side has seven.
_DECIDED = 7
# The bounds go by the mover's clubs. More clubs are never worse, so one result serves several counts.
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
SEARCH = np.dtype(
    [
        ("ten", "i8"),
        ("surs_matter", "i8"),
        ("taker_matters", "i8"),
        ("best", "i8"),
        ("nodes", "i8"),
        ("turns", _TURN, PLAYS + 2),
        ("moves", "i8", PLAYS * MOST_MOVES),
        ("promise", "i4", PLAYS * MOST_MOVES),
    ]
)


@leaf
def _prepare(search: Search, table: Table) -> int:
    """Lay out the turns that are left, and return the cards in all hands."""
    players, turns = table.players, search.turns
    search.ten = table.ten_of_diamonds
    search.surs_matter = table.surs_cancel and table.last_deal_sur == CANCEL
    stock = 0
    for played in range(PLAYS - 1, table.played - 1, -1):
        turn, seat = turns[played], (table.leader + played) % players
        start = played - played % (4 * players) + 4
        if played + 1 < PLAYS and (played + 1) % (4 * players) == 0:
            for place in range(players):
                stock |= turns[played + 1 + place].packet
        turn.stock = stock
        turn.packet = (
            table.hands[seat] if start < table.dealt else packet(table, start + 4 * (played % players))
        )
        turn.cancel_only = not stock and table.last_deal_sur == CANCEL
        void = not stock and (table.last_deal_sur == NONE or (turn.cancel_only and not table.surs_cancel))
        turn.sur = (
            0 if void or 0 < table.sur_limit <= table.scores[side_of(table, seat)] else table.sur_points
        )
        turn.surs_left = turn.sur + turns[played + 2].surs_left
    return int(table.hands[0] | table.hands[1] | table.hands[2] | table.hands[3])


@leaf
def _ranks(cards: int) -> int:
    ranks = 0
    while cards:
        ranks |= 1 << (lowest_bit(cards) >> 2)
        cards &= cards - 1
    return ranks


@inlined
def _list(search: Search, played: int, pool: int, held: int, special: int, top: int) -> int:
    """Stack the moves from `top`, each with its promise: what it takes, less what it leaves."""
    turn, after, moves = search.turns[played], search.turns[played + 1], search.moves
    end = top + list_unlike_moves(held & turn.packet, pool, special, moves[top:])
    if end - top == 1:
        return end
    theirs, club = _ranks(after.packet & (held | turn.stock)), 3 * (special & 1)
    for place in range(top, end):
        card, taken = moves[place] >> CARD_SHIFT, moves[place] & EVERY_CARD
        left, won = pool ^ (taken or 1 << card), (1 << card | taken if taken else 0)
        promise = 4 * card_points(won, search.ten) + club * popcount(won & CLUBS) - 6 * (card >> 2 == JACK)
        promise += 4 * turn.sur * clears(moves[place], pool) - 4 * after.sur * (sur_rank(left) & theirs != 0)
        replies = takers(left) & theirs
        at_risk = 4 * card_points(left, search.ten) + club * popcount(left & CLUBS)
        promise -= (2 + (at_risk >> (~replies >> JACK & 1))) * (replies != 0)
        search.promise[place] = promise * 64 + turn.history[card + 64 * (taken != 0)]
    return end


@leaf
def _test(
    search: Search,
    known: Any,
    played: int,
    pool: int,
    held: int,
    clubs: int,
    taker: int,
    surs: int,
    bar: int,
    top: int,
) -> int:
    """A bound on the value: a lower one if it reaches `bar`, and otherwise an upper one.

    `clubs` are the mover's side's, `surs` its lead in them, and `taker` is 1 if it captured last, else -1.
    """
    search.nodes += 1
    turn, after = search.turns[played], search.turns[played + 1]
    live, undecided = pool | held | turn.stock, clubs != _DECIDED
    their_clubs = 13 - clubs - popcount(live & CLUBS) if undecided else _DECIDED
    if played == PLAYS:
        seventh = undecided and (clubs if taker > 0 else their_clubs) + popcount(pool & CLUBS) >= 7
        return taker * (card_points(pool, search.ten) + 7 * seventh)
    reach = card_points(live, search.ten) + 7 * undecided
    low, high = -reach - after.surs_left, reach + turn.surs_left
    if top and (low >= bar or high < bar):
        return int(low if low >= bar else high)

    special = (CLUBS if undecided else TWO_OF_CLUBS) | (TEN_OF_DIAMONDS if search.ten else 0)
    first = likeness(pool, special) | undecided << 53 | (taker > 0 and search.taker_matters) << 54
    second = held | (surs * search.surs_matter + 64) << 52
    mixed = (np.uint64(first) * np.uint64(0x9E3779B97F4A7C15) ^ np.uint64(second)) * np.uint64(
        0xBF58476D1CE4E5B9
    )
    entry = known[(mixed >> np.uint64(32)) * np.uint64(len(known)) >> np.uint64(32)]
    # A last card leaves so little choice that the table would cost more than it saves.
    stored, hint = popcount(held & turn.packet) > 1, -1
    if stored and entry.pool == first and entry.rest == second:
        if top and (entry.low[clubs] >= bar or entry.high[clubs] < bar):
            return int(entry.low[clubs] if entry.low[clubs] >= bar else entry.high[clubs])
        # The stored move may be of a like pool, whose suits differ.
        hint = entry.best if entry.best & EVERY_CARD & ~pool == 0 else -1

    # The move that did best before comes first, and often spares listing the rest.
    best, move, end, place = -_UNBOUNDED, hint, top + 1, -1
    while True:
        if move >= 0:
            card, taken = 1 << (move >> CARD_SHIFT), move & EVERY_CARD
            won = card | taken if taken else 0
            seventh = undecided and clubs + popcount(won & CLUBS) >= 7
            sur = clears(move, pool) and turn.sur > 0 and (surs < 0 or not turn.cancel_only)
            gain = card_points(won, search.ten) + 7 * seventh + turn.sur * sur
            rest = held ^ card or turn.stock ^ after.stock
            theirs, now_taker = _DECIDED if seventh else their_clubs, -1 if taken else -taker
            left, need = pool ^ (taken or card), gain - bar + 1
            value = gain - _test(
                search, known, played + 1, left, rest, theirs, now_taker, -surs - sur, need, end
            )
            best, habit = max(best, value), (move >> CARD_SHIFT) + 64 * (taken != 0)
            turn.history[habit] += 4096 * (value >= bar) - turn.history[habit] >> 3
            if value >= bar:
                break
        if place < 0:
            place, end = top, _list(search, played, pool, held, special, top)
        move, place = _next(search, place, end, hint)
        if move < 0:
            break

    if stored:
        _store(entry, first, second, clubs, best, move)
    if not top and move >= 0:
        search.best = move
    return best


@inlined
def _next(search: Search, place: int, end: int, tried: int) -> tuple[int, int]:
    """The most promising move from `place` on, or -1, and where the rest then start."""
    moves, promise = search.moves, search.promise
    while place < end:
        most = place
        for other in range(place + 1, end):
            most = other if promise[other] > promise[most] else most
        move, moves[most], promise[most] = moves[most], moves[place], promise[place]
        place += 1
        if move != tried:
            return move, place
    return -1, place


@inlined
def _store(entry: Any, pool: int, rest: int, clubs: int, bound: int, move: int) -> None:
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
def best_gain(search: Search, known: Any, table: Table) -> int:
    """The exact value, with a move that gains it in `search.best`. Both tables start as zeros."""
    held, side = _prepare(search, table), side_of(table, table.seat)
    last_deal = held
    for played in range(PLAYS - 4 * table.players, PLAYS if table.dealt < 52 else 0):
        last_deal = last_deal & ~held | search.turns[played].packet
    # Queens and kings go in pairs, so one in the last deal means a capture there.
    search.taker_matters = table.dealt == 52 or not last_deal & (QUEENS | KINGS)
    clubs = popcount(table.piles[side] & CLUBS)
    if max(clubs, popcount(table.piles[1 - side] & CLUBS)) >= 7:
        clubs = _DECIDED
    taker, surs = 1 if table.last_taker == side else -1, table.surs[side] - table.surs[1 - side]
    low, high, bar = -_UNBOUNDED, _UNBOUNDED, 0
    while low < high:
        value = _test(search, known, table.played, table.pool, held, clubs, taker, surs, bar, 0)
        low, high = (value, high) if value >= bar else (low, value)
        bar = low + 3 if high == _UNBOUNDED else high - 2 if low == -_UNBOUNDED else (low + high + 1) // 2
    return low
