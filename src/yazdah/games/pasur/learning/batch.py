"""Many games stepped at once, with the actions and observations of encoding.py."""

import numpy as np
from numpy.typing import NDArray

from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD, JACK, add_moves, takers
from yazdah.games.pasur.kernels.state import KernelState, move_buffer, new_states, packed
from yazdah.games.pasur.kernels.turns import PLAYS, begin, play, points, seat_after, shuffle, side_of
from yazdah.games.pasur.learning.encoding import MOVES
from yazdah.games.pasur.options import PasurOptions
from yazdah.support.jit import Ints, Records, inlined, leaf, lowest_bit

__all__: list[str] = []

_Bytes = NDArray[np.int8]
_Words = NDArray[np.uint32]
_Flags = NDArray[np.bool_]
_MOVES = np.array([packed(move) for move in MOVES], np.int64)
# The captures are sorted, and this is where each card's begin.
_FIRST = 52 + np.searchsorted(_MOVES[52:], np.arange(53, dtype=np.int64) << CARD_SHIFT)
# Observations are written a word of four entries at a time, so a set of cards is 13 words.
_SPREAD = (np.arange(16)[:, None] >> np.arange(4) & 1).astype(np.int8).view(np.uint32).ravel()
_PAST = 7 * 13
_COUNTS = 9 * 52


class PasurBatch:
    def __init__(self, options: PasurOptions, players: int, size: int, whole_matches: bool) -> None:
        self._states, self._whole_matches = new_states(options, players, size), whole_matches
        # `played_at` and `taken_at`, which a kernel state does not keep.
        self._past = np.zeros((size, 2 * 52), np.int8)

    @property
    def decks(self) -> _Bytes:
        return np.array(self._states["deck"], np.int8)

    def reset(self, seeds: NDArray[np.uint64]) -> None:
        self._states["rng"], self._states["leader"], self._states["scores"] = seeds, 0, 0
        _reset(self._states, self._past)

    def first_illegal(self, actions: Ints) -> int:
        return _first_illegal(self._states, actions, _MOVES)

    def step(self, actions: Ints, gained: Ints, totals: Ints, counted: _Flags, done: _Flags) -> None:
        _step(self._states, self._past, actions, _MOVES, self._whole_matches, gained, totals, counted, done)

    def observe(self, observations: _Bytes, seats: Ints) -> None:
        words = observations.view(np.uint32)
        _observe(self._states, self._past.view(np.uint32), observations, words, seats)

    def list_actions(self, legal: NDArray[np.int16], counts: Ints) -> int:
        return _list_actions(self._states, _MOVES, _FIRST, move_buffer(), legal, counts)


@leaf
def _next_round(state: KernelState, past: _Bytes) -> None:
    shuffle(state)
    begin(state)
    for place in range(2 * 52):
        past[place] = 0


@leaf
def _reset(states: Records, past: _Bytes) -> None:
    for row in range(len(states)):
        _next_round(states[row], past[row])


@leaf
def _first_illegal(states: Records, actions: Ints, moves: Ints) -> int:
    for row in range(len(states)):
        state, action = states[row], actions[row]
        if not 0 <= action < len(moves):
            return row
        card, taken = moves[action] >> CARD_SHIFT, moves[action] & EVERY_CARD
        if not taken:
            fits = not takers(state.pool) >> (card >> 2) & 1
        else:
            fits = taken & state.pool != 0 if card >> 2 == JACK else taken & state.pool == taken
        if not (fits and state.hands[state.seat] >> card & 1):
            return row
    return -1


@leaf
def _step(
    states: Records,
    past: _Bytes,
    actions: Ints,
    moves: Ints,
    whole_matches: bool,
    gained: Ints,
    totals: Ints,
    counted: _Flags,
    done: _Flags,
) -> None:
    for row in range(len(states)):
        state = states[row]
        # A jack's action names every card that it could take.
        move = moves[actions[row]] & (state.pool | ~EVERY_CARD)
        play(state, move)
        past[row, move >> CARD_SHIFT] = state.played
        taken = move & EVERY_CARD
        while taken:
            past[row, 52 + lowest_bit(taken)] = state.played
            taken &= taken - 1
        if state.over:
            counted[row] = True
            done[row] = _count(state, gained[row], totals[row]) or not whole_matches
            state.leader = 0 if done[row] else seat_after(state, state.leader)
            for side in range(state.sides):
                state.scores[side] = 0 if done[row] else totals[row, side]
            _next_round(state, past[row])


@leaf
def _count(state: KernelState, gained: Ints, totals: Ints) -> bool:
    """Write each side's points and new score, and say whether that wins the match."""
    best = holders = 0
    for side in range(state.sides):
        gained[side] = points(state, side)
        total = totals[side] = state.scores[side] + gained[side]
        holders = 1 if total > best else holders + (total == best)
        best = max(best, total)
    return bool(holders == 1 and best >= state.target)


@inlined
def _spread(cards: int, words: _Words, row: int, plane: int) -> None:
    for rank in range(13):
        words[row, 13 * plane + rank] = _SPREAD[cards >> 4 * rank & 15]


@leaf
def _observe(states: Records, past: _Words, entries: _Bytes, words: _Words, seats: Ints) -> None:
    """Fills in zeros. `words` is `entries`, four at a time."""
    for row in range(len(states)):
        state = states[row]
        seat = seats[row] = state.seat
        seen, side = state.hands[seat] | state.pool, side_of(state, seat)
        for place in range(state.sides):
            seen |= state.piles[side]
            _spread(state.piles[side], words, row, 3 + place)
            entries[row, _COUNTS + place] = state.surs[side]
            entries[row, _COUNTS + 4 + place] = min(points(state, side), 127)
            entries[row, _COUNTS + 8 + place] = max(-127, min(state.target - state.scores[side], 127))
            entries[row, _COUNTS + 12 + place] = side == state.last_taker
            side = side + 1 if side + 1 < state.sides else 0
        _spread(state.hands[seat], words, row, 0)
        _spread(state.pool, words, row, 1)
        _spread(~seen, words, row, 2)
        for word in range(2 * 13):
            words[row, _PAST + word] = past[row, word]
        # Those from the leader on have played once more than the seat to act.
        left = np.uint32(PLAYS - 1 - state.played) // np.uint32(state.players) + 1
        for place in range(state.players):
            entries[row, _COUNTS + 16 + place] = seat == state.leader
            left -= place > 0 and seat == state.leader
            entries[row, _COUNTS + 20 + place] = left
            seat = seat_after(state, seat)


@inlined
def _capture(move: int, moves: Ints, first: Ints) -> int:
    """A search of the card's captures. A jack has one, so it is found without a look."""
    action: int = first[move >> CARD_SHIFT]
    span = first[(move >> CARD_SHIFT) + 1] - action
    while span > 1:
        half = span >> 1
        action += half * (moves[np.uint64(action + half)] <= move)
        span -= half
    return action


@leaf
def _list_actions(
    states: Records, moves: Ints, first: Ints, found: Ints, legal: NDArray[np.int16], counts: Ints
) -> int:
    """Writes each list in ascending order, and returns the length of the longest, which may not fit."""
    longest, last = 0, legal.shape[1] - 1
    for row in range(len(states)):
        state = states[row]
        hand, ranks, count, capturing = state.hands[state.seat], takers(state.pool), 0, 0
        while hand:
            card = lowest_bit(hand)
            captures = ranks >> (card >> 2) & 1
            # No branch: a card that captures is written too, and then written over.
            legal[row, min(count, last)] = card
            count += 1 - captures
            capturing |= captures << card
            hand &= hand - 1
        while capturing:
            card = lowest_bit(capturing)
            ways = add_moves(card, state.pool, found, 0)
            for way in range(ways):
                # A number card's captures are found from the highest down.
                move = found[ways - 1 - way if card >> 2 < JACK else way]
                legal[row, min(count + way, last)] = _capture(move, moves, first)
            count += ways
            capturing &= capturing - 1
        counts[row], longest = count, max(longest, count)
    return longest
