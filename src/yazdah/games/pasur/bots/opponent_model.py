"""Two kinds of player, each of whom sees only their own hand: the network, and a hasty one.

They make the moves in rollouts, and they are the models by which real moves are read.
"""

from yazdah.games.pasur.bots.features import Mind
from yazdah.games.pasur.bots.heuristics import (
    club_worth,
    find_hauls,
    play_watched,
    sur_rank,
    sur_worth,
    ten_worth,
    unseen_with,
    worth,
)
from yazdah.games.pasur.bots.network import Network, outlook
from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    EVERY_CARD,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    clears,
    list_unlike_moves,
    takers,
)
from yazdah.games.pasur.kernels.turns import Table, seat_after, side_of
from yazdah.support.jit import leaf, lowest_bit, popcount

__all__: list[str] = []

# A hasty player minds what this many random cards would make of the pool.
_FEARED_CARDS = 1.5


@leaf
def special_cards(table: Table) -> int:
    """Those whose suit still matters."""
    return (CLUBS if club_worth(table) else TWO_OF_CLUBS) | (TEN_OF_DIAMONDS if table.ten_of_diamonds else 0)


@leaf
def hasty_value(table: Table, move: int, mind: Mind) -> float:
    """What the move takes or gives away, less a fear of the pool that it leaves."""
    ten, club, card, taken = ten_worth(table), club_worth(table), 1 << (move >> CARD_SHIFT), move & EVERY_CARD
    gain = worth(card | taken, ten, club) + 0.3 if taken else -worth(card, ten, club)
    gain += sur_worth(table, side_of(table, table.seat)) if clears(move, table.pool) else 0
    pool, unseen = table.pool ^ (taken or card), unseen_with(table, table.hands[table.seat])
    find_hauls(pool, ten, club, mind.hauls)
    their_sur, sur = sur_worth(table, side_of(table, seat_after(table, table.seat))), sur_rank(pool)
    ranks, risk = takers(pool), 0.0
    while ranks:
        rank = lowest_bit(ranks)
        theirs = unseen & 15 << 4 * rank
        risk += worth(theirs, ten, club) + popcount(theirs) * (
            mind.hauls[rank] + (sur >> rank & 1) * their_sur
        )
        ranks &= ranks - 1
    return gain - _FEARED_CARDS * risk / max(popcount(unseen), 1)


@leaf
def value_of(table: Table, move: int, network: Network, mind: Mind) -> float:
    """A move's worth to the seat to act, after that seat's habit."""
    if table.hasty >> table.seat & 1:
        return hasty_value(table, move, mind)
    mind.trial[0] = table
    play_watched(mind.trial[0], move)
    return outlook(mind.trial[0], table.seat, network, mind)


@leaf
def list_choices(table: Table, mind: Mind) -> int:
    """Put the moves that really differ in `mind.moves`, and return how many there are."""
    return list_unlike_moves(table.hands[table.seat], table.pool, special_cards(table), mind.moves)


@leaf
def favourite(table: Table, network: Network, mind: Mind) -> int:
    count = list_choices(table, mind)
    best, most = mind.moves[0], -1e9
    for place in range(count if count > 1 else 0):
        value = value_of(table, mind.moves[place], network, mind)
        if value > most:
            best, most = mind.moves[place], value
    return int(best)
