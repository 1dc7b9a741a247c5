"""What a pool offers to each rank, and how likely the next player is to take it."""

from typing import Any

from yazdah.games.pasur.kernels.bitsets import (
    CLUBS,
    EVERY_CARD,
    JACK,
    JACKS,
    NUMBERS,
    card_points,
    clears,
    takers,
)
from yazdah.games.pasur.kernels.turns import Table, play, sur_goes_to
from yazdah.support.jit import leaf, lowest_bit, popcount

__all__: list[str] = []

# The networks were trained on points up to here. Beyond it the search alone knows the stakes.
_MOST_POINTS = 10
_CLUB_WORTH = 0.6
_CARD_WORTH = 0.05
_IMPOSSIBLE = -1000.0


@leaf
def between_deals(table: Table) -> bool:
    """Whether the hands are newly dealt, and so were unknown to whoever moved last."""
    return bool(table.played + 4 + 4 * table.players == table.dealt)


@leaf
def unseen_with(table: Table, hand: int) -> int:
    piles = table.piles
    return int(EVERY_CARD ^ (hand | table.pool | piles[0] | piles[1] | piles[2] | piles[3]))


@leaf
def clubs_decided(table: Table) -> bool:
    piles = table.piles
    first = max(popcount(piles[0] & CLUBS), popcount(piles[1] & CLUBS))
    return max(first, popcount(piles[2] & CLUBS), popcount(piles[3] & CLUBS)) >= 7


@leaf
def club_worth(table: Table) -> float:
    return 0.0 if clubs_decided(table) else _CLUB_WORTH


@leaf
def ten_worth(table: Table) -> int:
    return int(min(table.ten_of_diamonds, _MOST_POINTS))


@leaf
def sur_worth(table: Table, side: int) -> int:
    return 0 if sur_goes_to(table, side) < 0 else min(table.sur_points, _MOST_POINTS)


@leaf
def worth(cards: int, ten: int, club: float) -> float:
    """A rule of thumb, in points."""
    return card_points(cards, ten) + club * popcount(cards & CLUBS) + _CARD_WORTH * popcount(cards)


@leaf
def sur_rank(pool: int) -> int:
    """The rank that would clear the pool, as a bit; 0 if there is none."""
    if pool & ~NUMBERS:
        return 1 << (lowest_bit(pool) >> 2) if popcount(pool) == 1 and not pool & JACKS else 0
    rank = JACK
    while pool and rank >= 0:
        rank -= (lowest_bit(pool) >> 2) + 1
        pool &= pool - 1
    return 1 << rank if 0 <= rank < JACK else 0


@leaf
def find_hauls(pool: int, ten: int, club: float, hauls: Any) -> None:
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
def play_watched(table: Table, move: int) -> None:
    """`play`, noting the ranks that would have done better: those the player is now less likely to hold."""
    pool = table.pool
    if not move & EVERY_CARD:
        # People keep a jack for a better pool.
        kept = 0 if pool & CLUBS & NUMBERS or card_points(pool, table.ten_of_diamonds) else 1 << JACK
        table.declined[table.seat] |= takers(pool) & ~kept
    elif not clears(move, pool):
        table.declined[table.seat] |= sur_rank(pool)
    play(table, move)
