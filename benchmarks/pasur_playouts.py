"""Random play. It counts the moves and builds only the one drawn, with few branches to mispredict."""

from typing import Any

import numpy as np

from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    JACK,
    JACKS,
    KINGS,
    NUMBERS,
    QUEENS,
)
from yazdah.games.pasur.kernels.turns import Table, begin, legal_moves, play, roll, shuffle
from yazdah.support.jit import inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

# With so many number cards no sum has 16 ways, so a rank's four bits hold its count.
COUNTABLE = 6
_NO_CARD = 1 << 52
_BYTES = 0x01010101
# By card: the cards that it can take alone, or for a jack all together.
_PARTNERS = np.repeat([*(15 << 36 - 4 * rank for rank in range(JACK)), NUMBERS | JACKS, QUEENS, KINGS], 4)


@inlined
def _shift(cards: int) -> int:
    """Four times the value of the lowest card; with none, enough to shift every count away."""
    return (lowest_bit(cards | _NO_CARD) | 3) + 1


@inlined
def random_move(table: Table, moves: Any) -> int:
    """One of the legal moves, each as likely as the next. `moves` is scratch space."""
    pool, hand = table.pool, table.hands[table.seat & 3]
    cards = pool & NUMBERS
    if popcount(cards) > COUNTABLE:
        return int(moves[roll(table, legal_moves(table, moves))])

    # As in `takers`, but counting. The empty sum stands for the jack's one move.
    ways = 1 << 4 * JACK
    for _ in range(COUNTABLE):
        ways += ways >> _shift(cards)
        cards &= cards - 1
    # Queens never lie together but in an opening pool, nor do kings.
    if popcount(pool & QUEENS) | popcount(pool & KINGS) > 1:
        return int(moves[roll(table, legal_moves(table, moves))])

    several = (ways >> 1 | ways >> 2 | ways >> 3) & CLUBS
    if hand & several * 15:
        card, drawn = _draw_by_count(table, hand, ways)
        if several >> (card & ~3) & 1:
            return _nth_sum(card, pool, drawn, moves)
    else:
        drawn = roll(table, popcount(hand))
        for skipped in range(3):
            hand &= hand + (skipped - drawn >> 63)
        card = lowest_bit(hand)
    taken = pool & _PARTNERS[card & 63]
    if (ways & NUMBERS) >> (card & ~3) & (taken == 0):
        return _nth_sum(card, pool, 0, moves)
    return int(card << CARD_SHIFT | taken)


@inlined
def _draw_by_count(table: Table, hand: int, ways: int) -> tuple[int, int]:
    """A card, as likely as it has moves, and the number of one of them."""
    choices = ways | ~(ways | ways >> 1 | ways >> 2 | ways >> 3) & CLUBS
    # A byte for each card: in `held` the card, and in `ends` the moves up to and with its own.
    counts = held = 0
    for _ in range(4):
        card = lowest_bit(hand | _NO_CARD)
        counts, held = counts << 8 | choices >> (card & ~3) & 15, held << 8 | card
        hand &= hand - 1
    ends = counts * _BYTES
    drawn = roll(table, ends >> 24 & 255)
    passed = 8 * popcount((drawn + 128) * _BYTES - ends & 128 * _BYTES)
    return held >> passed & 63, drawn - (ends << 8 >> passed & 255)


@inlined
def _nth_sum(card: int, pool: int, drawn: int, moves: Any) -> int:
    """Capture number `drawn` of a number card, found by retracing the count."""
    ways, cards = 1 << 4 * JACK, pool & NUMBERS
    for step in range(COUNTABLE):
        moves[step], moves[COUNTABLE + step] = ways, cards & -cards
        ways += ways >> _shift(cards)
        cards &= cards - 1
    field, taken = card & ~3, 0
    for step in range(COUNTABLE - 1, -1, -1):
        without, other = moves[step] >> field & 15, moves[COUNTABLE + step]
        takes = without - drawn - 1 >> 63
        drawn -= without & takes
        field += _shift(other) & takes
        taken |= other & takes
    return card << CARD_SHIFT | taken


@leaf
def play_random_rounds(table: Table, rounds: int, moves: Any) -> int:
    """Shuffle and play so many rounds, and return the number of moves made."""
    made = 0
    for _ in range(rounds):
        shuffle(table)
        begin(table)
        while not table.over:
            play(table, random_move(table, moves))
        made += table.played
    return made
