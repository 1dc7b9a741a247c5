"""The solver's transposition table: a lower and an upper bound for a position, in 16 bytes.

The key is the whole position, so no two can be confused, except that it leaves out how the clubs taken are
split. A bound keeps the mover's count in its low three bits. More clubs are never worse, and at most they
move the 7 from one side to the other, so every bound serves for every count.

Each slot also has a tag, a byte of its key's hash. The tags fit in the processor's cache and answer most
misses, and only they have to be cleared.
"""

from typing import NamedTuple

import numpy as np

from yazdah.games.pasur.kernels.bitsets import CLUBS, TWO_OF_CLUBS
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.solver.layout import Workspace
from yazdah.games.pasur.solver.positions import DECIDED, Position, limits
from yazdah.support.jit import Record, inlined, prefetch

__all__: list[str] = []

Table = Record
_SLOTS = 1 << 17
_ENTRY = np.dtype([("first", "i8"), ("second", "i4"), ("low", "i2"), ("high", "i2")])
TABLE = np.dtype([("entries", _ENTRY, _SLOTS), ("tags", "u1", _SLOTS)])
_CLUBS_SWING = 14


class Key(NamedTuple):
    slot: int
    tag: int  # never 0, which marks an empty slot
    first: int
    second: int


@inlined
def clear(table: Table, state: KernelState) -> int:
    """Empty as many slots as the rest of this round needs, and return that number."""
    # Teams have far more positions: each player holds a different hand.
    slots = (_SLOTS if state.players == 4 else 1 << 13) >> state.played // 12
    for slot in range(slots):
        table.tags[slot] = 0
    return int(slots)


@inlined
def key_of(work: Workspace, at: Position) -> Key:
    turn, decided = work.turns[at.played & 63], at.clubs == DECIDED
    first = at.pool & (~CLUBS | TWO_OF_CLUBS if decided else -1)
    leftovers = (at.taker > 0) & (at.held & turn.sure_takers == 0)
    second = at.held | at.played << 16 | decided << 22 | leftovers << 23 | at.surs + 64 << 24
    mixed = np.uint64(first) * np.uint64(0x9E3779B97F4A7C15) ^ np.uint64(second)
    hashed = int(np.int64(mixed * np.uint64(0xBF58476D1CE4E5B9) >> np.uint64(24)))
    return Key(turn.first_slot + ((hashed >> 8) * turn.slots >> 32), hashed & 255 | 1, first, second)


@inlined
def expect(table: Table, key: Key) -> None:
    """Have the slot on its way from memory."""
    prefetch(table.tags, key.slot)
    prefetch(table.entries, key.slot)


@inlined
def _holds(table: Table, key: Key) -> bool:
    entry = table.entries[key.slot & _SLOTS - 1]
    tagged = table.tags[key.slot & _SLOTS - 1] == key.tag
    return bool(tagged and entry.first == key.first and entry.second == key.second)


@inlined
def known_bounds(work: Workspace, table: Table, at: Position, key: Key) -> tuple[int, int]:
    """The `limits`, narrowed by the table."""
    low, high = limits(work, at)
    if not _holds(table, key):
        return low, high
    entry = table.entries[key.slot & _SLOTS - 1]
    stored_low = (entry.low >> 3) - _CLUBS_SWING * (at.clubs < entry.low & 7)
    stored_high = (entry.high >> 3) + _CLUBS_SWING * (at.clubs > entry.high & 7)
    return max(low, stored_low), min(high, stored_high)


@inlined
def store(work: Workspace, table: Table, at: Position, bound: int, lower: bool) -> None:
    """No round is worth 4,000 points, even with a sur of 100 at every turn, so a bound fits in 13 bits."""
    key = key_of(work, at)
    entry = table.entries[key.slot & _SLOTS - 1]
    if not _holds(table, key):
        table.tags[key.slot & _SLOTS - 1], entry.first, entry.second = key.tag, key.first, key.second
        entry.low, entry.high = -(1 << 15), (1 << 15) - 1
    if lower:
        entry.low = bound << 3 | at.clubs
    else:
        entry.high = bound << 3 | at.clubs
