"""The last few cards of more than two players, counted out. The network reckons them badly.

A move is tried on every way in which the others may share the unseen cards. They then play as if they saw
all hands, which flatters them little: no seat has more than one real choice left.
"""

import numpy as np

from yazdah.games.pasur.bots.heuristics import margin, unseen_with
from yazdah.games.pasur.bots.last_deal import play_forced_moves
from yazdah.games.pasur.bots.network.beliefs import weight_of
from yazdah.games.pasur.bots.network.workspace import Workspace, hashed, slot_of
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import PLAYS, play, side_of
from yazdah.support.jit import inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

# One more would cost a rollout four times as much, and gain next to nothing.
_COUNTED_PLAYS = 7


@inlined
def is_counted(state: KernelState) -> bool:
    return bool(state.players > 2 and state.played >= PLAYS - _COUNTED_PLAYS)


@leaf
def counted_value(state: KernelState, move: int, work: Workspace) -> float:
    """The margin that the seat to act expects of a move. It reads only the sizes of the other hands."""
    seat = state.seat
    key = hashed(hashed(hashed(np.uint64(0), move), state.pool), state.hands[seat] << 6 | state.played)
    key = hashed(key, state.last_taker << 2 | seat)
    for each in range(state.players):
        key = hashed(hashed(key, state.piles[each] << 8 | state.surs[each]), state.beliefs[each])
    slot = slot_of(work.values_cache, key, work)
    if slot.key != key or not work.caching:
        work.ending[0] = state
        for other in range(state.players):
            work.ending[0].hands[other] *= other == seat
        total, weight = _share_out(state, move, unseen_with(state, state.hands[seat]), work)
        slot.key, slot.value = key, total / weight
    return float(slot.value)


@leaf
def _share_out(state: KernelState, move: int, cards: int, work: Workspace) -> tuple[float, float]:
    """Over the ways to fill the hands of `work.ending[0]`: the sums of weighted margins and of weights."""
    if not cards:
        work.ending[1] = work.ending[0]
        play(work.ending[1], move)
        return _play_out(work, 1)[side_of(state, state.seat)], 1.0
    card, hands, total, weights = cards & -cards, work.ending[0].hands, 0.0, 0.0
    for seat in range(state.players):
        if popcount(hands[seat]) < popcount(state.hands[seat]):
            hands[seat] ^= card
            margins, weight = _share_out(state, move, cards ^ card, work)
            hands[seat] ^= card
            belief = float(weight_of(state.beliefs[seat], lowest_bit(card) >> 2))
            total, weights = total + belief * margins, weights + belief * weight
    return total, weights


@leaf
def _play_out(work: Workspace, depth: int) -> tuple[float, float, float, float]:
    """Each side's margin from `work.ending[depth]`, if every seat plays for its own."""
    state, moves = work.ending[depth], work.ending_moves[depth % len(work.ending_moves)]
    count = play_forced_moves(state, moves)
    if state.over:
        return _margins(state)
    best, side = (-1e9, -1e9, -1e9, -1e9), side_of(state, state.seat)
    for place in range(count):
        work.ending[depth + 1] = state
        play(work.ending[depth + 1], moves[place])
        found = _play_out(work, depth + 1)
        best = found if found[side] > best[side] else best
    return best


@inlined
def _margins(state: KernelState) -> tuple[float, float, float, float]:
    first = margin(state, 0)
    if state.sides == 2:
        return first, -first, 0.0, 0.0
    second, third = margin(state, 1), margin(state, 2)
    return first, second, third, -first - second - third
