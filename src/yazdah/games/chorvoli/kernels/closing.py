"""What a round is worth near the end of a match. Seats count from the one that is to choose."""

import math

from yazdah.support.jit import Floats, Ints, leaf

__all__: list[str] = []

# In matches: so that a bot whose match is decided still plays for the coins.
_COIN = 0.001


@leaf
def winning_chance(scores: tuple[int, int, int, int], gains: Ints, chances: Floats) -> float:
    """The first seat's share of the win, when each row of `gains` is yet to be added with its chance."""
    share = 0.0
    for future in range(len(gains)):
        wins, sharing = True, 1
        for seat in range(1, 4):
            lead = scores[0] + gains[future, 0] - scores[seat] - gains[future, seat]
            wins &= lead >= 0
            sharing += lead == 0
        if wins:
            share += chances[future] / sharing
    return share


@leaf
def fill_closing_stakes(scores: Ints, gains: Ints, chances: Floats, stakes: Floats) -> None:
    """By the takers of the four coins, two bits for each. The best is 4 above the worst, like coins."""
    least, most = math.inf, -math.inf
    for takers in range(len(stakes)):
        a, b, c, d = scores[0], scores[1], scores[2], scores[3]
        for showdown in range(4):
            taker = takers >> 2 * showdown & 3
            a, b, c, d = a + (taker == 0), b + (taker == 1), c + (taker == 2), d + (taker == 3)
        stakes[takers] = winning_chance((a, b, c, d), gains, chances) + _COIN * (a - scores[0])
        least, most = min(least, stakes[takers]), max(most, stakes[takers])
    for takers in range(len(stakes)):
        stakes[takers] *= 4 / (most - least)
