"""The arrays that the kernels work in, so that none of them allocates."""

import numpy as np

from yazdah.support.jit import Record, Records

__all__: list[str] = []

HAND = 13
TRIPLES = 286
# A bit for each of a hand's groups.
WORDS = (TRIPLES + 63) // 64
MOST_LEVELS = 586
# A hand has eight on average. The most that a climb from random hands has found is 1,140.
MOST_CANDIDATES = 2048
# The worlds that a search samples between two looks at how its candidates stand.
BATCH = 48

Workspace = Record
_WORKSPACE = np.dtype(
    [
        ("unseen", "i8", 3 * HAND),  # cards, a bit each
        ("cards", "u8", HAND),  # of the hand that is being arranged, by place
        ("found", "i4", TRIPLES + 1),  # its packed groups as they were found
        ("groups", "i4", TRIPLES),  # and strongest first
        ("starts", "u2", MOST_LEVELS),  # where the next group of each level goes
        ("holding", "i8", (HAND + 3, WORDS)),  # by place, the groups that use it; then three empty sets
        ("untried", "i8", (4, WORDS)),  # by showdown, the groups that are still to be tried there
        ("candidates", "i8", (MOST_CANDIDATES, 4)),  # layouts
        ("hands", "i8", (BATCH, 3)),  # by world and other seat
        # The rest have a row for each candidate that is still in the race.
        ("running", "i8", MOST_CANDIDATES),  # its row in `candidates`
        ("mine", "i8", (MOST_CANDIDATES, 4)),  # its levels
        ("takers", "i1", (MOST_CANDIDATES, BATCH, 4)),
        ("sums", "f8", MOST_CANDIDATES),  # of its values in all worlds so far
        ("squares", "f8", MOST_CANDIDATES),  # the sum of its squared gaps to the best in those worlds
    ],
    align=True,
)


def new_workspace() -> Records:
    """Not cleared: each kernel writes what it will read."""
    return np.empty(1, _WORKSPACE)
