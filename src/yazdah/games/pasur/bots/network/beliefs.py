"""What everyone can tell of a hand from the moves made with it: a weight for each rank, by a small network.

A card of weight 2 is twice as likely to be in that hand as chance would have it. The weights are a cheap
summary for the value network; the search itself keeps the exact range.
"""

import numpy as np

from yazdah.games.pasur.bots.heuristics import (
    club_worth,
    find_hauls,
    sur_worth,
    ten_worth,
    unseen_with,
    worth,
)
from yazdah.games.pasur.bots.network.workspace import Workspace, add_input, hashed, public_key, slot_of
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD, clears, sur_rank, takers
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import play, side_of
from yazdah.support.jit import Record, folded, inlined, layer, leaf, lowest_bit, popcount

__all__: list[str] = []

# A belief holds four bits for each rank: a place in this list, so that 0 is no belief at all.
WEIGHTS = np.array(
    [1, 1.13, 1.28, 1.45, 1.7, 2, 2.5, 3.5, 0.02, 0.08, 0.18, 0.3, 0.45, 0.6, 0.75, 0.88], "f4"
)
# The network gives a weight's logarithm plus this, since a layer's output is never negative.
LOG_OFFSET = 4.0
_RISING = np.sort(WEIGHTS)
_THRESHOLDS = (np.log((_RISING[1:] + _RISING[:-1]) / 2) + LOG_OFFSET).astype("f4")

# Where each group of inputs starts. The first six go by rank.
_CARD = 0  # the card played, laid or capturing
_UNSEEN = _CARD + 2 * 13
_BEFORE = _UNSEEN + 5 * 13  # the belief so far
_PASSED_UP = _BEFORE + 13  # whether the rank could have captured, and how much more than the move did
_OFFERED = _PASSED_UP + 2 * 13  # what it can capture now
_SUR = _OFFERED + 13  # the rank that would have cleared the pool, and the one that would now
_PLAYED = _SUR + 2 * 13
_SUMS = _PLAYED + 48
BELIEF_INPUTS = _SUMS + 5


@inlined
def weight_of(belief: int, rank: int) -> np.float32:
    return WEIGHTS[belief >> 4 * rank & 15]  # type: ignore[no-any-return]


@leaf
def play_observed(state: KernelState, move: int, network: Record, work: Workspace) -> None:
    """`play`, and the others read what they can from the move."""
    seat, belief = state.seat, 0
    if popcount(state.hands[seat]) > 1:
        key = hashed(hashed(public_key(state, seat, 0), move), state.beliefs[seat])
        slot = slot_of(work.values_cache, key, work)
        if slot.key != key or not work.caching:
            slot.key, slot.value = key, _read(state, move, network, work)
        belief = int(slot.value)
    state.beliefs[seat] = belief
    play(state, move)


@folded
def _read(state: KernelState, move: int, network: Record, work: Workspace) -> int:
    _encode(state, move, work)
    layer(work.reading, network.reader, work.rows, work.inputs, work.count)
    layer(work.logs, network.belief, None, work.reading, len(work.reading))
    belief = 0
    for rank in range(13):
        level = 8
        for threshold in _THRESHOLDS:
            level += work.logs[rank] > threshold
        belief |= (level & 15) << 4 * rank
    return belief


@inlined
def _encode(state: KernelState, move: int, work: Workspace) -> None:
    pool, card, taken = state.pool, move >> CARD_SHIFT, move & EVERY_CARD
    ten, club, sur = ten_worth(state), club_worth(state), sur_worth(state, side_of(state, state.seat))
    unseen, left = unseen_with(state, 1 << card), pool ^ (taken or 1 << card)
    gain = worth(taken, ten, club) + sur * clears(move, pool)
    work.count = 0
    add_input(work, _CARD + 2 * (card >> 2) + (taken != 0), 1.0)
    add_input(work, _PLAYED + state.played, 1.0)
    add_input(work, _SUMS, min(gain, 6.0) / 2)
    add_input(work, _SUMS + 1, worth(1 << card, ten, club) / 2 * (1 if taken else -1))
    add_input(work, _SUMS + 2, sur / 5 - 1)
    add_input(work, _SUMS + 3, 1.0 * (club == 0))
    add_input(work, _SUMS + 4, ten / 3 - 1)
    for rank in range(13):
        add_input(work, _UNSEEN + 5 * rank + popcount(unseen >> 4 * rank & 15), 0.5)
        add_input(work, _BEFORE + rank, weight_of(state.beliefs[state.seat], rank) - 1)
    for now, cards in enumerate((pool, left)):
        find_hauls(cards, ten, club, work.hauls)
        ranks, clearing = takers(cards), sur_rank(cards)
        add_input(work, _SUR + 13 * now + lowest_bit(clearing or 1), sur / 5 * (clearing != 0))
        while ranks:
            rank = lowest_bit(ranks)
            if now:
                add_input(work, _OFFERED + rank, 0.5 + work.hauls[rank] / 4)
            else:
                add_input(work, _PASSED_UP + 2 * rank, 1.0)
                add_input(work, _PASSED_UP + 2 * rank + 1, max(-2.0, min(work.hauls[rank] - gain, 4.0)) / 2)
            ranks &= ranks - 1
