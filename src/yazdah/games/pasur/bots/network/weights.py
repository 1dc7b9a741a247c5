"""The networks' weights, one set for each seating. The last row of each matrix is its bias."""

from functools import cache
from importlib.resources import files

import numpy as np

from yazdah.games.pasur.bots.network.beliefs import BELIEF_INPUTS
from yazdah.games.pasur.bots.network.features import INPUTS
from yazdah.games.pasur.bots.network.workspace import LOGS, NARROW, READING, WIDE, aligned_zeros
from yazdah.support.jit import Record

__all__: list[str] = []

Network = Record
# Raise it when the inputs, the layers or the shipped weights change, and the review's engine with it.
VERSION = 3
# The later layers come in sets: one for the end of a deal, and one for each number of cards in hand.
HEADS = 4
HEAD = np.dtype(
    [("second", "f4", (WIDE + 1, NARROW)), ("third", "f4", (NARROW + 1, NARROW)), ("last", "f4", NARROW)]
)
NETWORK = np.dtype(
    [
        ("first", "f4", (INPUTS + 1, WIDE)),
        ("heads", HEAD, HEADS),
        ("reader", "f4", (BELIEF_INPUTS + 1, READING)),
        ("belief", "f4", (READING + 1, LOGS)),
    ]
)


def seating_name(players: int, sides: int) -> str:
    return "teams" if sides < players else ("two", "three", "four")[players - 2]


def numbers_of(network: Network) -> "np.ndarray[tuple[int], np.dtype[np.float32]]":
    """All of its weights in a row, as its file holds them. Writing to them changes the network."""
    return network.base.view(np.float32)  # type: ignore[no-any-return]


@cache
def trained(seating: str) -> Network:
    network = aligned_zeros(NETWORK)
    with (files(__package__) / "trained" / f"{seating}.npz").open("rb") as file, np.load(file) as stored:
        numbers_of(network)[:] = stored["weights"]
    return network
