"""The value networks, one for each shape of table, and the scratch space that thinking needs."""

from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from yazdah.games.pasur.bots.features import INPUTS, MOST_INPUTS, Mind, describe, fingerprint
from yazdah.games.pasur.kernels.bitsets import MOST_MOVES
from yazdah.games.pasur.kernels.state import TABLE
from yazdah.games.pasur.kernels.turns import Table, points, side_of
from yazdah.support.jit import layer, leaf

__all__: list[str] = []

Network = Any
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
MIND = np.dtype(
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
        ("trial", TABLE, 1),
        ("line", TABLE, 1),
        ("remembers", "?"),  # only while the network, the rules and the scores stay the same
        ("known", "u8", 1 << _SLOT_BITS),
        ("known_values", "f8", 1 << _SLOT_BITS),
    ],
    align=True,
)
_CACHE_LINE = 64


def blank(kind: np.dtype[Any]) -> Any:
    """One record of zeros that starts a cache line, which vector loads need for their full speed."""
    space = np.zeros(kind.itemsize + _CACHE_LINE, np.uint8)
    start = -space.ctypes.data % _CACHE_LINE
    return space[start : start + kind.itemsize].view(kind)[0]


def shape_name(players: int, sides: int) -> str:
    return "teams" if sides < players else ("two", "three", "four")[players - 2]


@cache
def trained(shape: str) -> Network:
    network = blank(NETWORK)
    with (files(__package__) / "weights" / f"{shape}.npz").open("rb") as file, np.load(file) as weights:
        for name in weights:
            network[name] = weights[name]
    return network


@leaf
def margin(table: Table, side: int) -> float:
    """A side's points so far, less the mean of the others'."""
    total = 0
    for other in range(table.sides):
        total += points(table, other) * (table.sides - 1 if other == side else -1)
    return float(total / (table.sides - 1))


@leaf
def outlook(table: Table, seat: int, network: Network, mind: Mind) -> float:
    """The margin that this seat expects at the count, just after its move or at the end of a deal."""
    total = margin(table, side_of(table, seat))
    if table.over:
        return total
    if not mind.remembers:
        return total + _to_come(table, seat, network, mind)
    key = fingerprint(table, seat)
    slot = key >> np.uint64(64 - _SLOT_BITS)
    if mind.known[slot] != key:
        mind.known[slot], mind.known_values[slot] = key, _to_come(table, seat, network, mind)
    return float(total + mind.known_values[slot])


@leaf
def _to_come(table: Table, seat: int, network: Network, mind: Mind) -> float:
    total = 0.0
    describe(table, seat, mind)
    layer(mind.wide, network.first_bias, network.first, mind.rows, mind.inputs, mind.count)
    layer(mind.narrow, network.second_bias, network.second, None, mind.wide, WIDE)
    for unit in range(NARROW):
        total += mind.narrow[unit] * network.last[unit]
    return total
