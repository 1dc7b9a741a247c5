"""What one seat knows of a position, as a network's few inputs that are not zero.

Changing anything here means training the networks again.
"""

from typing import Any

import numpy as np

from yazdah.games.pasur.bots.heuristics import (
    between_deals,
    chance_of_any,
    club_worth,
    find_hauls,
    sur_rank,
    sur_worth,
    ten_worth,
    unseen_with,
    worth,
)
from yazdah.games.pasur.kernels.bitsets import CLUBS, JACK, TEN_OF_DIAMONDS, TWO_OF_CLUBS, likeness, takers
from yazdah.games.pasur.kernels.turns import CANCEL, SCORE, Table, seat_after, side_of
from yazdah.support.jit import leaf, lowest_bit, popcount

__all__: list[str] = []

Mind = Any
MOST_INPUTS = 96
# Where each group of inputs starts.
_RANKS = 0
_CLUB_AT = _RANKS + 13 * 45
_CLUB_RACE = _CLUB_AT + 2 * 13
_CLUBS_NEAR = _CLUB_RACE + 8 * 8
_CLUBS_OF = _CLUBS_NEAR + 4 * 4
_TEN_AT = _CLUBS_OF + 3 * 8
_TWO_UNSEEN = _TEN_AT + 3
_PLAYED = _TWO_UNSEEN + 1
_PLACE = _PLAYED + 48
_TAKER = _PLACE + 4 * 5
_HASTY = _TAKER + 1
_SURS = _HASTY + 3
_MINE = _SURS + 6
_THEIRS = _MINE + 13
_DECLINED = _THEIRS + 13
_SUMS = _DECLINED + 13
INPUTS = _SUMS + 9
# How likely a card of a declined rank is to be in that hand, beside any other card.
_DOUBT = 0.15


@leaf
def _add(mind: Mind, row: int, value: float) -> None:
    mind.rows[mind.count], mind.inputs[mind.count] = row, value
    mind.count += value != 0


@leaf
def describe(table: Table, seat: int, mind: Mind) -> None:
    """Fill the mind's inputs, just after this seat's move or at the end of a deal."""
    hand = 0 if between_deals(table) else table.hands[seat]
    pool, unseen = table.pool, unseen_with(table, hand)
    for rank in range(13):
        cards = 15 << 4 * rank
        near = 3 * min(popcount(hand & cards), 2) + min(popcount(pool & cards), 2)
        mind.rows[rank], mind.inputs[rank] = _RANKS + 45 * rank + 5 * near + popcount(unseen & cards), 1.0
    mind.count = 13
    _describe_points(table, seat, hand, unseen, mind)
    _describe_turn(table, seat, hand, mind)
    _describe_captures(table, seat, hand, unseen, mind)


@leaf
def fingerprint(table: Table, seat: int) -> Any:
    """A hash of all that `describe` reads and that changes within a round."""
    hand, special = 0 if between_deals(table) else table.hands[seat], CLUBS | TEN_OF_DIAMONDS
    counts = table.played << 8 | table.hasty << 4 | seat << 1 | (table.last_taker == side_of(table, seat))
    for side in range(4):
        counts = counts << 5 | popcount(table.piles[side] & CLUBS) << 1 | (table.surs[side] > 0)
    key = np.uint64(counts << 13 | table.declined[table.seat])
    for cards in (table.pool, hand, unseen_with(table, hand)):
        key *= np.uint64(0x9E3779B97F4A7C15)
        key ^= key >> np.uint64(29) ^ np.uint64(likeness(cards, special))
    return key * np.uint64(0xBF58476D1CE4E5B9)


@leaf
def _describe_points(table: Table, seat: int, hand: int, unseen: int, mind: Mind) -> None:
    pool, side = table.pool, side_of(table, seat)
    if club_worth(table):
        clubs, most = (hand | pool) & CLUBS, 0
        _add(mind, _CLUBS_NEAR + 4 * min(popcount(hand & CLUBS), 3) + min(popcount(pool & CLUBS), 3), 1.0)
        other = seat
        for step in range(table.sides - 1):
            other = seat_after(table, other)
            held = popcount(table.piles[side_of(table, other)] & CLUBS)
            most = max(most, held)
            _add(mind, _CLUBS_OF + 8 * step + held, 1.0 * (table.sides > 2))
        _add(mind, _CLUB_RACE + 8 * popcount(table.piles[side] & CLUBS) + most, 1.0)
    else:
        clubs = (hand | pool) & TWO_OF_CLUBS
    while clubs:
        card = lowest_bit(clubs)
        _add(mind, _CLUB_AT + 2 * (card >> 2) + (hand >> card & 1), 1.0)
        clubs &= clubs - 1
    place = (hand & TEN_OF_DIAMONDS != 0) + 2 * (pool & TEN_OF_DIAMONDS != 0)
    _add(mind, _TEN_AT + place, ten_worth(table) / 3 * ((hand | pool | unseen) & TEN_OF_DIAMONDS != 0))
    _add(mind, _TWO_UNSEEN, 1.0 * (unseen & TWO_OF_CLUBS != 0))

    # These are zero under the traditional rules before the last deal, which saves time.
    surs, theirs = table.surs, sur_worth(table, side_of(table, seat_after(table, seat)))
    _add(mind, _SURS, sur_worth(table, side) / 5 - 1)
    _add(mind, _SURS + 1, theirs / 5 - 1)
    _add(mind, _SURS + 2, 1.0 * (table.last_deal_sur == SCORE))
    if table.surs_cancel and (table.sides > 2 or table.last_deal_sur == CANCEL):
        _add(mind, _SURS + 3, 1.0 * (surs[side] > 0))
        _add(mind, _SURS + 4, 1.0 * (surs[0] + surs[1] + surs[2] + surs[3] > surs[side]))
    _add(mind, _SURS + 5, 1.0 * (table.sides == 3 and not table.clubs_to_third))


@leaf
def _describe_turn(table: Table, seat: int, hand: int, mind: Mind) -> None:
    place = seat - table.leader + (table.players if seat < table.leader else 0)
    _add(mind, _PLAYED + table.played, 1.0)
    _add(mind, _PLACE + 5 * place + popcount(hand), 1.0)
    _add(mind, _TAKER, 1.0 * (table.played >= 36 and table.last_taker == side_of(table, seat)))
    for step in range(table.players - 1):
        seat = seat_after(table, seat)
        _add(mind, _HASTY + step, 1.0 * (table.hasty >> seat & 1))


@leaf
def _describe_captures(table: Table, seat: int, hand: int, unseen: int, mind: Mind) -> None:
    pool, ten, club = table.pool, ten_worth(table), club_worth(table)
    able, sur, gains = takers(pool), sur_rank(pool), mind.hauls
    my_sur, their_sur = sur_worth(table, side_of(table, seat)), sur_worth(table, side_of(table, table.seat))
    find_hauls(pool, ten, club, gains)

    ranks = declined = table.declined[table.seat]
    doubted = 0
    while ranks:
        rank = lowest_bit(ranks)
        count = popcount(unseen >> 4 * rank & 15)
        _add(mind, _DECLINED + rank, count / 3)
        doubted += count
        ranks &= ranks - 1
    among, held = float(popcount(unseen)), popcount(table.hands[table.seat])
    scale = among / (among - (1 - _DOUBT) * doubted)

    ranks, open_ranks = able, 0
    best = second = mean = sur_cards = sur_weight = 0.0
    while ranks:
        rank = lowest_bit(ranks)
        ranks &= ranks - 1
        mine, theirs, is_sur = hand & 15 << 4 * rank, unseen & 15 << 4 * rank, sur >> rank & 1
        gain = (
            gains[rank] + worth(mine, ten, club) / max(popcount(mine), 1) + is_sur * my_sur if mine else 0.0
        )
        _add(mind, _MINE + rank, (0.5 + gain / 4) * (mine != 0))
        best, second = max(best, gain), max(second, min(best, gain))
        count = popcount(theirs)
        gains[rank] += worth(theirs, ten, club) / max(count, 1) + is_sur * their_sur
        weight = count * scale * (_DOUBT if declined >> rank & 1 else 1.0)
        _add(mind, _THEIRS + rank, (0.5 + gains[rank] / 4) * min(weight * held / among, 1.0))
        mind.weights[rank] = weight
        mean += count * gains[rank]
        sur_cards, sur_weight = sur_cards + is_sur * count, sur_weight + is_sur * weight
        open_ranks |= (count > 0 and rank != JACK) << rank

    # The next player's best capture short of a jack's, from the richest rank down.
    expected = covered = chance = 0.0
    while open_ranks:
        ranks, richest = open_ranks, lowest_bit(open_ranks)
        while ranks:
            richest = lowest_bit(ranks) if gains[lowest_bit(ranks)] > gains[richest] else richest
            ranks &= ranks - 1
        open_ranks ^= 1 << richest
        covered += mind.weights[richest]
        before, chance = chance, chance_of_any(covered, among, held)
        expected += (chance - before) * gains[richest]

    _add(mind, _SUMS, best / 3)
    _add(mind, _SUMS + 1, second / 2)
    _add(mind, _SUMS + 2, best / 3 * (1 - chance))
    _add(mind, _SUMS + 3, expected)
    _add(mind, _SUMS + 4, 2 * chance)
    _add(mind, _SUMS + 5, 2 * mean / among)
    _add(mind, _SUMS + 6, worth(pool, ten, club) / 2)
    if sur_cards:
        _add(mind, _SUMS + 7, their_sur * chance_of_any(sur_cards, among, held))
        _add(mind, _SUMS + 8, their_sur * chance_of_any(sur_weight, among, held))
