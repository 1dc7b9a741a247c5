"""The arrays that the bots' kernels work in, and the cache of what the networks have said."""

import numpy as np

from yazdah.games.pasur.bots.heuristics import unseen_with
from yazdah.games.pasur.kernels.bitsets import CLUBS, MOST_MOVES, TEN_OF_DIAMONDS, likeness
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState
from yazdah.games.pasur.kernels.turns import side_of
from yazdah.support.jit import Record, Records, inlined, leaf, popcount

__all__: list[str] = []

Workspace = Record
# The widths of the value network's layers, and of the belief network's.
WIDE, NARROW = 256, 32
READING, LOGS = 64, 16
MOST_INPUTS = 112
LAST_DEAL_PLAYS = 8
# The table of winning chances goes by the points that each of two sides lacks, up to so many.
MOST_AWAY = 64
_SLOT = np.dtype([("key", "u8"), ("value", "f8")])
_CACHE_LINE = 64
WORKSPACE = np.dtype(
    [
        ("wide", "f4", WIDE),
        ("middle", "f4", NARROW),
        ("narrow", "f4", NARROW),
        ("reading", "f4", READING),
        ("logs", "f4", LOGS),
        # By rank, for the player to act: what they gain, how they like it, and the cards that they may hold.
        ("gains", "f4", 16),
        ("appeal", "f4", 16),
        ("weights", "f4", 16),
        ("shares", "f4", 16),
        ("risks", "f4", 16),
        ("inputs", "f4", MOST_INPUTS),
        ("rows", "i2", MOST_INPUTS),
        ("count", "i8"),
        ("hauls", "f8", 21),
        ("later_hauls", "f8", 21),
        ("captures", "i8", MOST_MOVES),
        ("moves", "i8", MOST_MOVES),
        ("values", "f8", MOST_MOVES),
        ("trial", KERNEL_STATE, 1),
        ("line", KERNEL_STATE, 1),
        ("ending", KERNEL_STATE, LAST_DEAL_PLAYS + 1),
        ("ending_moves", "i8", (LAST_DEAL_PLAYS, MOST_MOVES)),
        ("for_match", "?"),  # if so, stakes.py needs the next three
        ("away_scale", "f8"),
        ("gains_to_come", "f8", 4),
        ("equity", "f4", (MOST_AWAY + 1, MOST_AWAY + 1)),
        ("caching", "?"),  # only while the network, the rules and the scores stay the same
        ("values_cache", _SLOT, 1 << 15),
        ("fits_cache", _SLOT, 1 << 14),
    ],
    align=True,
)


def aligned_zeros(kind: np.dtype[np.void]) -> Record:
    """One record of zeros that starts a cache line, which vector loads need for their full speed."""
    space = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + kind.itemsize].view(kind)[0]


@inlined
def add_input(work: Workspace, row: int, value: float | np.float32) -> None:
    """Only the inputs that are not zero are listed, each with its row of a network's first layer."""
    count = np.uint64(work.count)
    work.rows[count], work.inputs[count] = row, value
    work.count += value != 0


@inlined
def hashed(key: np.uint64, number: int) -> np.uint64:
    key = (key ^ np.uint64(number)) * np.uint64(0x9E3779B97F4A7C15)
    return key ^ key >> np.uint64(29)


@leaf
def public_key(state: KernelState, seat: int, hand: int) -> np.uint64:
    """A hash of the cards and counts that a seat with this hand knows, but for suits that play alike."""
    counts = (state.played << 2 | state.leader) << 3 | seat << 1 | (state.last_taker == side_of(state, seat))
    for side in range(4):
        counts = counts << 5 | popcount(state.piles[side] & CLUBS) << 1 | (state.surs[side] > 0)
    key = hashed(np.uint64(0), counts)
    for cards in (state.pool, hand, unseen_with(state, hand)):
        key = hashed(key, likeness(cards, CLUBS | TEN_OF_DIAMONDS))
    return key


@inlined
def slot_of(cache: Records, key: np.uint64, work: Workspace) -> Record:
    # Without caching all keys share one slot, which spares the processor's own cache.
    return cache[int(key >> np.uint64(40)) & (len(cache) - 1) * work.caching]
