"""Rules of thumb: what a pool offers to each rank, and how likely the next player is to take it."""

from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    EVERY_CARD,
    JACK,
    JACKS,
    NUMBERS,
    card_points,
    clears,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import points, side_of, sur_goes_to
from yazdah.support.jit import Floats, leaf, lowest_bit, popcount

__all__: list[str] = []

# The networks were trained on points up to here. Beyond it the search alone knows the stakes.
MOST_POINTS = 10
_CLUB_WORTH = 0.6
_CARD_WORTH = 0.05
_IMPOSSIBLE = -1000.0


@leaf
def between_deals(state: KernelState) -> bool:
    """Whether the hands are newly dealt, and so were unknown to whoever moved last."""
    return bool(state.played + 4 + 4 * state.players == state.dealt)


@leaf
def unseen_with(state: KernelState, hand: int) -> int:
    piles = state.piles
    return int(EVERY_CARD ^ (hand | state.pool | piles[0] | piles[1] | piles[2] | piles[3]))


@leaf
def club_worth(state: KernelState) -> float:
    """Nothing, once a side has seven."""
    piles = state.piles
    first = max(popcount(piles[0] & CLUBS), popcount(piles[1] & CLUBS))
    return 0.0 if max(first, popcount(piles[2] & CLUBS), popcount(piles[3] & CLUBS)) >= 7 else _CLUB_WORTH


@leaf
def ten_worth(state: KernelState) -> int:
    return int(min(state.ten_of_diamonds, MOST_POINTS))


@leaf
def sur_worth(state: KernelState, side: int) -> int:
    return 0 if sur_goes_to(state, side) < 0 else min(state.sur_points, MOST_POINTS)


@leaf
def worth(cards: int, ten: int, club: float) -> float:
    """A rule of thumb, in points."""
    return card_points(cards, ten) + club * popcount(cards & CLUBS) + _CARD_WORTH * popcount(cards)


@leaf
def easy_gain(state: KernelState, move: int) -> float:
    """As `easy` reckons it. That bot itself must work before anything is compiled."""
    taken = move & EVERY_CARD
    cards = taken | 1 << (move >> CARD_SHIFT)
    gain = card_points(cards, state.ten_of_diamonds) + 7 / 13 * popcount(cards & CLUBS)
    is_sur = clears(move, state.pool) and sur_goes_to(state, side_of(state, state.seat)) >= 0
    return float(gain + state.sur_points * is_sur if taken else -gain)


@leaf
def find_hauls(pool: int, ten: int, club: float, hauls: Floats) -> None:
    """The most worth that each of the `takers` can take. `hauls` has room for 21, to spare a test."""
    for rank in range(21):
        hauls[rank] = _IMPOSSIBLE
    hauls[JACK], cards = 0.0, pool & NUMBERS
    while cards:
        pips, gain = (lowest_bit(cards) >> 2) + 1, worth(cards & -cards, ten, club)
        for rank in range(JACK):
            hauls[rank] = max(hauls[rank], hauls[rank + pips] + gain)
        cards &= cards - 1
    hauls[JACK] = worth(pool & (NUMBERS | JACKS), ten, club)
    for rank in (JACK + 1, JACK + 2):
        hauls[rank] = _CARD_WORTH + club * (pool >> 4 * rank & 1)


@leaf
def chance_of_any(wanted: float, among: float, cards: int) -> float:
    """That a hand of so many cards holds one of those wanted."""
    missing = total = 1.0
    for drawn in range(4):
        missing *= max(among - wanted - drawn, 0.0) if drawn < cards else 1.0
        total *= among - drawn if drawn < cards else 1.0
    return 1.0 - missing / total


@leaf
def margin(state: KernelState, side: int) -> float:
    """A side's points so far, less the mean of the others'."""
    total = 0
    for other in range(state.sides):
        total += points(state, other) * (state.sides - 1 if other == side else -1)
    return float(total / (state.sides - 1))
