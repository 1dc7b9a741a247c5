"""What one seat knows of a position, as a network's few inputs that are not zero.

A position is seen just after the seat's move, so "they" are the player to act. Each input has a row of the
network's first layer, and `encode` lists the rows with their values. Changing anything here means
training the networks again.
"""

from yazdah.games.pasur.bots.heuristics import (
    between_deals,
    chance_of_any,
    club_worth,
    find_hauls,
    sur_worth,
    ten_worth,
    unseen_with,
    worth,
)
from yazdah.games.pasur.bots.network.exchanges import (
    EXCHANGE_INPUTS,
    encode_exchanges,
    outline_of,
    weigh_ranks,
)
from yazdah.games.pasur.bots.network.workspace import Workspace, add_input
from yazdah.games.pasur.kernels.bitsets import (
    CLUBS,
    JACKS,
    NUMBERS,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    sur_rank,
    takers,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import CANCEL, SCORE, seat_after, side_of
from yazdah.support.jit import folded, inlined, lowest_bit, popcount

__all__: list[str] = []

# Where each group of inputs starts.
_RANKS = 0  # by rank, how many are in hand, in the pool and unseen
_CLUB_AT = _RANKS + 13 * 45  # by rank, a club in the pool or in hand
_CLUB_RACE = _CLUB_AT + 2 * 13  # our clubs and the most of another side's
_CLUBS_NEAR = _CLUB_RACE + 8 * 8  # how many clubs are in hand and in the pool
_CLUBS_OF = _CLUBS_NEAR + 4 * 4  # each other side's clubs
_TEN_AT = _CLUBS_OF + 3 * 8
_TWO_UNSEEN = _TEN_AT + 3
_PLAYED = _TWO_UNSEEN + 1
_PLACE = _PLAYED + 48  # seats after the leader, and cards in hand
_TAKER = _PLACE + 4 * 5
_GREEDY = _TAKER + 1
_SURS = _GREEDY + 4
_MINE = _SURS + 6  # by rank, what our card would capture
_THEIRS = _MINE + 13  # by rank, what theirs would, times the chance that they hold one
_BELIEF = _THEIRS + 13  # by rank, how many more they hold than chance would give them
_OUTLINE = _BELIEF + 13  # the sum of the pool's numbers, and whether other cards lie there
_SUMS = _OUTLINE + 2 * 24
_EXCHANGES = _SUMS + 5
INPUTS = _EXCHANGES + EXCHANGE_INPUTS
# A belief that shifts less of a card than this is left out, to save time.
_SLIGHT = 0.025


@folded
def encode(state: KernelState, seat: int, work: Workspace) -> None:
    """Fill the workspace's inputs, just after this seat's move or at the end of a deal."""
    hand = 0 if between_deals(state) else state.hands[seat]
    pool, unseen = state.pool, unseen_with(state, hand)
    for rank in range(13):
        cards = 15 << 4 * rank
        near = 3 * min(popcount(hand & cards), 2) + min(popcount(pool & cards), 2)
        work.rows[rank], work.inputs[rank] = _RANKS + 45 * rank + 5 * near + popcount(unseen & cards), 1.0
    work.count = 13
    _encode_points(state, seat, hand, unseen, work)
    _encode_turn(state, seat, hand, work)
    _encode_captures(state, seat, hand, unseen, work)
    encode_exchanges(state, seat, hand, unseen, _EXCHANGES, work)


@inlined
def _encode_points(state: KernelState, seat: int, hand: int, unseen: int, work: Workspace) -> None:
    pool, side = state.pool, side_of(state, seat)
    if club_worth(state):
        clubs, most = (hand | pool) & CLUBS, 0
        add_input(
            work, _CLUBS_NEAR + 4 * min(popcount(hand & CLUBS), 3) + min(popcount(pool & CLUBS), 3), 1.0
        )
        other = seat
        for step in range(state.sides - 1):
            other = seat_after(state, other)
            held = popcount(state.piles[side_of(state, other)] & CLUBS)
            most = max(most, held)
            add_input(work, _CLUBS_OF + 8 * step + held, 1.0 * (state.sides > 2))
        add_input(work, _CLUB_RACE + 8 * popcount(state.piles[side] & CLUBS) + most, 1.0)
    else:
        clubs = (hand | pool) & TWO_OF_CLUBS
    while clubs:
        card = lowest_bit(clubs)
        add_input(work, _CLUB_AT + 2 * (card >> 2) + (hand >> card & 1), 1.0)
        clubs &= clubs - 1
    place = (hand & TEN_OF_DIAMONDS != 0) + 2 * (pool & TEN_OF_DIAMONDS != 0)
    add_input(work, _TEN_AT + place, ten_worth(state) / 3 * ((hand | pool | unseen) & TEN_OF_DIAMONDS != 0))
    add_input(work, _TWO_UNSEEN, 1.0 * (unseen & TWO_OF_CLUBS != 0))

    # These are zero under the traditional rules before the last deal, which saves time.
    surs, theirs = state.surs, sur_worth(state, side_of(state, seat_after(state, seat)))
    add_input(work, _SURS, sur_worth(state, side) / 5 - 1)
    add_input(work, _SURS + 1, theirs / 5 - 1)
    add_input(work, _SURS + 2, 1.0 * (state.last_deal_sur == SCORE))
    if state.surs_cancel and (state.sides > 2 or state.last_deal_sur == CANCEL):
        add_input(work, _SURS + 3, 1.0 * (surs[side] > 0))
        add_input(work, _SURS + 4, 1.0 * (surs[0] + surs[1] + surs[2] + surs[3] > surs[side]))
    add_input(work, _SURS + 5, 1.0 * (state.sides == 3 and not state.clubs_to_third))


@inlined
def _encode_turn(state: KernelState, seat: int, hand: int, work: Workspace) -> None:
    place = seat - state.leader + (state.players if seat < state.leader else 0)
    add_input(work, _PLAYED + state.played, 1.0)
    add_input(work, _PLACE + 5 * place + popcount(hand), 1.0)
    add_input(work, _TAKER, 1.0 * (state.played >= 36 and state.last_taker == side_of(state, seat)))
    for step in range(state.players):
        add_input(work, _GREEDY + step, 1.0 * (state.greedy >> seat & 1))
        seat = seat_after(state, seat)


@inlined
def _encode_captures(state: KernelState, seat: int, hand: int, unseen: int, work: Workspace) -> None:
    """What each rank would capture from this pool: for us, if we hold it, and for the next player.

    Their hand is hidden, so a rank counts by its weight: its unseen cards, as the belief weighs them.
    """
    pool, ten, club = state.pool, ten_worth(state), club_worth(state)
    able, sur, hauls, weights = takers(pool), sur_rank(pool), work.hauls, work.weights
    my_sur, their_sur = sur_worth(state, side_of(state, seat)), sur_worth(state, side_of(state, state.seat))
    find_hauls(pool, ten, club, hauls)
    weigh_ranks(state.beliefs[state.seat], unseen, weights)
    among, held = popcount(unseen), popcount(state.hands[state.seat])
    each = held / among

    for rank in range(13):
        theirs = unseen & 15 << 4 * rank
        shift = (weights[rank] - popcount(theirs)) * each
        add_input(work, _BELIEF + rank, 3 * shift * (abs(shift) > _SLIGHT))
        # A card that is laid may well be lost.
        work.gains[rank] = (
            worth(theirs, ten, club) / max(popcount(theirs), 1) * (1 if able >> rank & 1 else -0.3)
        )

    best = second = 0.0
    while able:
        rank = lowest_bit(able)
        able &= able - 1
        mine, is_sur = hand & 15 << 4 * rank, sur >> rank & 1
        gain = hauls[rank] + worth(mine, ten, club) / popcount(mine) + is_sur * my_sur if mine else 0.0
        add_input(work, _MINE + rank, (0.5 + gain / 4) * (mine != 0))
        best, second = max(best, gain), max(second, min(best, gain))
        work.gains[rank] += hauls[rank] + is_sur * their_sur
        add_input(work, _THEIRS + rank, (1 + work.gains[rank] / 2) * min(weights[rank] * each, 1.0))

    add_input(work, _OUTLINE + 2 * min(outline_of(pool & NUMBERS), 23) + (pool & ~NUMBERS != 0), 1.0)
    add_input(work, _SUMS, best / 3)
    add_input(work, _SUMS + 1, second / 2)
    add_input(work, _SUMS + 2, worth(pool, ten, club) / 2)
    add_input(
        work, _SUMS + 3, worth(pool & (NUMBERS | JACKS), ten, club) * chance_of_any(weights[10], among, held)
    )
    if sur:
        add_input(work, _SUMS + 4, their_sur * chance_of_any(weights[lowest_bit(sur)], among, held))
