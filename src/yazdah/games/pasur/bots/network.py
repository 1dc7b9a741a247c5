"""The value networks, one for each seating, and the workspace that a search's kernels write in."""

from functools import cache
from importlib.resources import files

import numpy as np

from yazdah.games.pasur.bots.features import INPUTS, MOST_INPUTS, Workspace, encode, fingerprint
from yazdah.games.pasur.kernels.bitsets import MOST_MOVES
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState
from yazdah.games.pasur.kernels.turns import points, side_of
from yazdah.support.jit import Record, layer, leaf

__all__: list[str] = []

Network = Record
WIDE, NARROW = 128, 32
_SLOT_BITS = 13
NETWORK = np.dtype(
    [
        ("first", "f4", (INPUTS, WIDE)),
        ("first_bias", "f4", WIDE),
        ("second", "f4", (WIDE, NARROW)),
        ("second_bias", "f4", NARROW),
        ("last", "f4", NARROW),
    ]
)
WORKSPACE = np.dtype(
    [
        ("wide", "f4", WIDE),
        ("narrow", "f4", NARROW),
        ("inputs", "f4", MOST_INPUTS),
        ("rows", "i2", MOST_INPUTS),
        ("count", "i8"),
        ("hauls", "f8", 21),
        ("weights", "f8", 13),
        ("totals", "f8", 4),
        ("moves", "i8", MOST_MOVES),
        ("values", "f8", MOST_MOVES),
        ("trial", KERNEL_STATE, 1),
        ("line", KERNEL_STATE, 1),
        ("caching", "?"),  # only while the network, the rules and the scores stay the same
        ("cached_keys", "u8", 1 << _SLOT_BITS),
        ("cached_values", "f8", 1 << _SLOT_BITS),
    ],
    align=True,
)
_CACHE_LINE = 64


def aligned_zeros(kind: np.dtype[np.void]) -> Record:
    """One record of zeros that starts a cache line, which vector loads need for their full speed."""
    space = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + kind.itemsize].view(kind)[0]


def seating_name(players: int, sides: int) -> str:
    return "teams" if sides < players else ("two", "three", "four")[players - 2]


@cache
def trained(seating: str) -> Network:
    network = aligned_zeros(NETWORK)
    with (files(__package__) / "weights" / f"{seating}.npz").open("rb") as file, np.load(file) as weights:
        for name in weights:
            network[name] = weights[name]
    return network


@leaf
def margin(state: KernelState, side: int) -> float:
    """A side's points so far, less the mean of the others'."""
    total = 0
    for other in range(state.sides):
        total += points(state, other) * (state.sides - 1 if other == side else -1)
    return float(total / (state.sides - 1))


@leaf
def evaluate(state: KernelState, seat: int, network: Network, work: Workspace) -> float:
    """The margin that this seat expects at the count, just after its move or at the end of a deal."""
    total = margin(state, side_of(state, seat))
    if state.over:
        return total
    if not work.caching:
        return total + _to_come(state, seat, network, work)
    key = fingerprint(state, seat)
    slot = key >> np.uint64(64 - _SLOT_BITS)
    if work.cached_keys[slot] != key:
        work.cached_keys[slot], work.cached_values[slot] = key, _to_come(state, seat, network, work)
    return float(total + work.cached_values[slot])


@leaf
def _to_come(state: KernelState, seat: int, network: Network, work: Workspace) -> float:
    total = 0.0
    encode(state, seat, work)
    layer(work.wide, network.first_bias, network.first, work.rows, work.inputs, work.count)
    layer(work.narrow, network.second_bias, network.second, None, work.wide, WIDE)
    for unit in range(NARROW):
        total += work.narrow[unit] * network.last[unit]
    return total
