"""Cards as the solver holds them, and lookups of every way to capture.

A tally counts cards by rank. Each rank has four bits: the lowest says that its club is there, and the others
hold its count. A 10♦ that scores is kept apart, in bit 52. So sets that differ only in the suits of plain
cards have one tally, and tallies add and subtract as their sets do.

A capture is a number below 128, and a set of captures is two words. It names only ranks, and takes the club
of each if that is there: the ranks left are the same, and a club in hand is never worse than one in the pool.
"""

from collections.abc import Iterator

import numpy as np

from yazdah.games.pasur.kernels.bitsets import CLUBS, JACK, JACKS, NUMBERS, TEN_OF_DIAMONDS
from yazdah.support.jit import inlined

__all__: list[str] = []

SCORING_TEN = 1 << 52
# The capture that takes nothing. It is the sign bit of either word.
LAY = 63
# A tally is looked up in six parts: five of two number ranks each, then the queens, kings and 10♦.
_PARTS = (0, 8, 16, 24, 32, 44)


def _sums(total: int, largest: int) -> Iterator[int]:
    """The tallies that add up to `total`, of number cards no higher than `largest`."""
    if not total:
        yield 0
    for value in range(min(total, largest), 0, -1):
        for count in range(1, min(4, total // value) + 1):
            for rest in _sums(total - count * value, value - 1):
                yield rest + (2 * count << 4 * (value - 1))


def _lookups() -> tuple[np.ndarray, ...]:
    by_rank = [list(_sums(JACK - rank, JACK)) for rank in range(JACK)] + [[0], [2 << 44], [2 << 48]]
    by_rank[0].append(SCORING_TEN)
    needs, extras, of_rank = np.zeros(128, np.int64), np.zeros(128, np.int64), np.zeros(13, np.int64)
    # Aces and twos have as many captures as all other ranks, so they get the second word.
    free = [0, 64]
    for rank, tallies in enumerate(by_rank):
        for tally in tallies:
            capture = free[rank < 2]
            free[rank < 2] += 1
            of_rank[rank] |= 1 << capture % 64
            needs[capture] = tally
            clubs = (tally >> 1 | tally >> 2 | tally >> 3) & CLUBS
            extras[capture] = NUMBERS | JACKS | SCORING_TEN if rank == JACK else clubs
    # The spare rows keep the parts from falling on the same lines of the processor's cache.
    fits, there = np.zeros((len(_PARTS), 512 + 8, 2), np.int64), np.arange(512)[:, None]
    for part, shift in enumerate(_PARTS):
        wanted = needs >> shift & (511 if shift == _PARTS[-1] else 255)
        enough = np.all([wanted & field <= there & field for field in (0x0E, 0xE0, 0x100)], axis=0)
        fits[part, :512] = np.packbits(enough, axis=1, bitorder="little").view("<i8")
    return needs, extras, of_rank, fits


# By capture: what it needs, and what else it takes if that is there. By rank: its captures.
# By part, that part of a pool, and word: the captures that it has enough for.
_NEEDS, _EXTRAS, _OF_RANK, _FITS = _lookups()


@inlined
def tally_of(card: int, ten_of_diamonds: int) -> int:
    if ten_of_diamonds and 1 << card == TEN_OF_DIAMONDS:
        return SCORING_TEN
    return 2 << (card & ~3) | 1 << card & CLUBS


@inlined
def tally_points(tally: int, ten_of_diamonds: int) -> int:
    """One for each ace and jack, two for the 2♣, and the 10♦."""
    return (tally >> 1 & 7) + (tally >> 41 & 7) + (tally >> 3 & 2) + (tally >> 52) * ten_of_diamonds


@inlined
def captures_of(rank: int) -> tuple[int, int]:
    """Which word has this rank's captures, and their bits in it."""
    return int(rank < 2), _OF_RANK[rank]


@inlined
def captures_in(pool: int, word: int) -> int:
    """One word of the captures that this pool allows. A jack's is always among them, and may take nothing."""
    word &= 1
    low = _FITS[0, pool & 255, word] & _FITS[1, pool >> 8 & 255, word] & _FITS[2, pool >> 16 & 255, word]
    high = _FITS[3, pool >> 24 & 255, word] & _FITS[4, pool >> 32 & 255, word]
    return int(low & high & _FITS[5, pool >> 44 & 511, word])


@inlined
def taken_by(capture: int, pool: int) -> int:
    return int(_NEEDS[capture & 127] | _EXTRAS[capture & 127] & pool)
