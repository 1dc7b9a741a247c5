"""What one seat knows of a position, as a network's few inputs that are not zero.

A position is seen just after the seat's move, so "they" are the player to act. Each input has a row of the
network's first layer, and `encode` lists the rows with their values. Changing anything here means
training the networks again.
"""

import numpy as np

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
from yazdah.games.pasur.kernels.bitsets import (
    CLUBS,
    JACK,
    TEN_OF_DIAMONDS,
    TWO_OF_CLUBS,
    likeness,
    sur_rank,
    takers,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import CANCEL, SCORE, seat_after, side_of
from yazdah.support.jit import Record, inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

Workspace = Record  # laid out in network.py
MOST_INPUTS = 96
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
_SURS = _GREEDY + 3
_MINE = _SURS + 6  # by rank, what our card would capture
_THEIRS = _MINE + 13  # by rank, what theirs would, times the chance that they hold one
_DECLINED = _THEIRS + 13  # by rank, the unseen cards that they seem not to hold
_SUMS = _DECLINED + 13  # summaries of `_MINE` and `_THEIRS`
INPUTS = _SUMS + 9
# How likely a card of a declined rank is to be in that hand, beside any other card.
_DOUBT = 0.15


@leaf
def _add(work: Workspace, row: int, value: float) -> None:
    work.rows[work.count], work.inputs[work.count] = row, value
    work.count += value != 0


@leaf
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


@leaf
def fingerprint(state: KernelState, seat: int) -> np.uint64:
    """A hash of all that `encode` reads and that changes within a round."""
    hand, special = 0 if between_deals(state) else state.hands[seat], CLUBS | TEN_OF_DIAMONDS
    counts = state.played << 8 | state.greedy << 4 | seat << 1 | (state.last_taker == side_of(state, seat))
    for side in range(4):
        counts = counts << 5 | popcount(state.piles[side] & CLUBS) << 1 | (state.surs[side] > 0)
    key = np.uint64(counts << 13 | state.declined[state.seat])
    for cards in (state.pool, hand, unseen_with(state, hand)):
        key *= np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29) ^ np.uint64(likeness(cards, special))
    return key * np.uint64(0xBF58476D1CE4E5B9)


@leaf
def _encode_points(state: KernelState, seat: int, hand: int, unseen: int, work: Workspace) -> None:
    pool, side = state.pool, side_of(state, seat)
    if club_worth(state):
        clubs, most = (hand | pool) & CLUBS, 0
        _add(work, _CLUBS_NEAR + 4 * min(popcount(hand & CLUBS), 3) + min(popcount(pool & CLUBS), 3), 1.0)
        other = seat
        for step in range(state.sides - 1):
            other = seat_after(state, other)
            held = popcount(state.piles[side_of(state, other)] & CLUBS)
            most = max(most, held)
            _add(work, _CLUBS_OF + 8 * step + held, 1.0 * (state.sides > 2))
        _add(work, _CLUB_RACE + 8 * popcount(state.piles[side] & CLUBS) + most, 1.0)
    else:
        clubs = (hand | pool) & TWO_OF_CLUBS
    while clubs:
        card = lowest_bit(clubs)
        _add(work, _CLUB_AT + 2 * (card >> 2) + (hand >> card & 1), 1.0)
        clubs &= clubs - 1
    place = (hand & TEN_OF_DIAMONDS != 0) + 2 * (pool & TEN_OF_DIAMONDS != 0)
    _add(work, _TEN_AT + place, ten_worth(state) / 3 * ((hand | pool | unseen) & TEN_OF_DIAMONDS != 0))
    _add(work, _TWO_UNSEEN, 1.0 * (unseen & TWO_OF_CLUBS != 0))

    # These are zero under the traditional rules before the last deal, which saves time.
    surs, theirs = state.surs, sur_worth(state, side_of(state, seat_after(state, seat)))
    _add(work, _SURS, sur_worth(state, side) / 5 - 1)
    _add(work, _SURS + 1, theirs / 5 - 1)
    _add(work, _SURS + 2, 1.0 * (state.last_deal_sur == SCORE))
    if state.surs_cancel and (state.sides > 2 or state.last_deal_sur == CANCEL):
        _add(work, _SURS + 3, 1.0 * (surs[side] > 0))
        _add(work, _SURS + 4, 1.0 * (surs[0] + surs[1] + surs[2] + surs[3] > surs[side]))
    _add(work, _SURS + 5, 1.0 * (state.sides == 3 and not state.clubs_to_third))


@leaf
def _encode_turn(state: KernelState, seat: int, hand: int, work: Workspace) -> None:
    place = seat - state.leader + (state.players if seat < state.leader else 0)
    _add(work, _PLAYED + state.played, 1.0)
    _add(work, _PLACE + 5 * place + popcount(hand), 1.0)
    _add(work, _TAKER, 1.0 * (state.played >= 36 and state.last_taker == side_of(state, seat)))
    for step in range(state.players - 1):
        seat = seat_after(state, seat)
        _add(work, _GREEDY + step, 1.0 * (state.greedy >> seat & 1))


@leaf
def _encode_captures(state: KernelState, seat: int, hand: int, unseen: int, work: Workspace) -> None:
    """What each rank would capture from this pool: for us, if we hold it, and for the next player.

    Their hand is hidden, so a rank counts by its weight: its unseen cards, discounted by `_DOUBT` if they
    have declined it, and scaled so that all the weights still add up to the unseen cards.
    """
    pool, ten, club = state.pool, ten_worth(state), club_worth(state)
    able, sur, gains = takers(pool), sur_rank(pool), work.hauls
    my_sur, their_sur = sur_worth(state, side_of(state, seat)), sur_worth(state, side_of(state, state.seat))
    find_hauls(pool, ten, club, gains)

    declined, doubted = state.declined[state.seat], _encode_declined(state, unseen, work)
    among, held = float(popcount(unseen)), popcount(state.hands[state.seat])
    scale = among / (among - (1 - _DOUBT) * doubted)

    ranks, open_ranks = able, 0
    best = second = mean = sur_cards = sur_weight = 0.0
    while ranks:
        rank = lowest_bit(ranks)
        ranks &= ranks - 1
        mine, theirs, is_sur = hand & 15 << 4 * rank, unseen & 15 << 4 * rank, sur >> rank & 1
        own = worth(mine, ten, club) / popcount(mine) if mine else 0.0
        gain = gains[rank] + own + is_sur * my_sur if mine else 0.0
        _add(work, _MINE + rank, (0.5 + gain / 4) * (mine != 0))
        best, second = max(best, gain), max(second, min(best, gain))
        count = popcount(theirs)
        gains[rank] += worth(theirs, ten, club) / max(count, 1) + is_sur * their_sur
        weight = count * scale * (_DOUBT if declined >> rank & 1 else 1.0)
        _add(work, _THEIRS + rank, (0.5 + gains[rank] / 4) * min(weight * held / among, 1.0))
        work.weights[rank] = weight
        mean += count * gains[rank]
        sur_cards, sur_weight = sur_cards + is_sur * count, sur_weight + is_sur * weight
        # The best reply is reckoned without jacks.
        open_ranks |= (count > 0 and rank != JACK) << rank

    expected, chance = _best_reply(open_ranks, among, held, work)
    _add(work, _SUMS, best / 3)
    _add(work, _SUMS + 1, second / 2)
    _add(work, _SUMS + 2, best / 3 * (1 - chance))
    _add(work, _SUMS + 3, expected)
    _add(work, _SUMS + 4, 2 * chance)
    _add(work, _SUMS + 5, 2 * mean / among)
    _add(work, _SUMS + 6, worth(pool, ten, club) / 2)
    if sur_cards:
        _add(work, _SUMS + 7, their_sur * chance_of_any(sur_cards, among, held))
        _add(work, _SUMS + 8, their_sur * chance_of_any(sur_weight, among, held))


@inlined
def _encode_declined(state: KernelState, unseen: int, work: Workspace) -> int:
    """Add the ranks that the next player has declined to capture with, and count their unseen cards."""
    ranks, doubted = state.declined[state.seat], 0
    while ranks:
        rank = lowest_bit(ranks)
        count = popcount(unseen >> 4 * rank & 15)
        _add(work, _DECLINED + rank, count / 3)
        doubted += count
        ranks &= ranks - 1
    return doubted


@inlined
def _best_reply(open_ranks: int, among: float, held: int, work: Workspace) -> tuple[float, float]:
    """The expected worth of the next player's best capture with these ranks, and the chance of any.

    From the richest rank down, each adds its worth times the chance that they hold it and none richer.
    """
    gains = work.hauls
    expected = covered = chance = 0.0
    while open_ranks:
        ranks, richest = open_ranks, lowest_bit(open_ranks)
        while ranks:
            richest = lowest_bit(ranks) if gains[lowest_bit(ranks)] > gains[richest] else richest
            ranks &= ranks - 1
        open_ranks ^= 1 << richest
        covered += work.weights[richest]
        before, chance = chance, chance_of_any(covered, among, held)
        expected += (chance - before) * gains[richest]
    return expected, chance
