"""Random play. It counts the moves and builds only the one drawn, with few branches to mispredict."""

import numpy as np

from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    JACK,
    JACKS,
    KINGS,
    NUMBERS,
    QUEENS,
    add_moves,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import begin, play, roll, shuffle
from yazdah.support.jit import Ints, inlined, leaf, lowest_bit, popcount

# With so many number cards no sum has 16 ways, so a rank's four bits hold its count.
COUNTABLE = 6
_NO_CARD = 1 << 52
_BYTES = 0x01010101
# By card: the cards that it can take alone, or for a jack all together.
_PARTNERS = np.repeat([*(15 << 36 - 4 * rank for rank in range(JACK)), NUMBERS | JACKS, QUEENS, KINGS], 4)


@leaf
def legal_moves(state: KernelState, moves: Ints) -> int:
    """Write the moves of the seat to act to `moves`, and return how many there are."""
    hand, count = 0 if state.over else state.hands[state.seat], 0
    while hand:
        count = add_moves(lowest_bit(hand), state.pool, moves, count)
        hand &= hand - 1
    return count


@inlined
def _shift(cards: int) -> int:
    """Four times the value of the lowest card; with none, enough to shift every count away."""
    return (lowest_bit(cards | _NO_CARD) | 3) + 1


@inlined
def random_move(state: KernelState, moves: Ints) -> int:
    """One of the legal moves, each as likely as the next. `moves` is scratch space."""
    pool, hand = state.pool, state.hands[state.seat & 3]
    cards = pool & NUMBERS
    if popcount(cards) > COUNTABLE:
        return int(moves[roll(state, legal_moves(state, moves))])

    # As in `takers`, but counting. The empty sum stands for the jack's one move.
    ways = 1 << 4 * JACK
    for _ in range(COUNTABLE):
        ways += ways >> _shift(cards)
        cards &= cards - 1
    # Queens never lie together but in an opening pool, nor do kings.
    if popcount(pool & QUEENS) | popcount(pool & KINGS) > 1:
        return int(moves[roll(state, legal_moves(state, moves))])

    several = (ways >> 1 | ways >> 2 | ways >> 3) & CLUBS
    if hand & several * 15:
        card, drawn = _draw_by_count(state, hand, ways)
        if several >> (card & ~3) & 1:
            return _nth_sum(card, pool, drawn, moves)
    else:
        drawn = roll(state, popcount(hand))
        for skipped in range(3):
            hand &= hand + (skipped - drawn >> 63)
        card = lowest_bit(hand)
    taken = pool & _PARTNERS[card & 63]
    if (ways & NUMBERS) >> (card & ~3) & (taken == 0):
        return _nth_sum(card, pool, 0, moves)
    return int(card << CARD_SHIFT | taken)


@inlined
def _draw_by_count(state: KernelState, hand: int, ways: int) -> tuple[int, int]:
    """A card, as likely as it has moves, and the number of one of them."""
    choices = ways | ~(ways | ways >> 1 | ways >> 2 | ways >> 3) & CLUBS
    # A byte for each card: in `held` the card, and in `ends` the moves up to and with its own.
    counts = held = 0
    for _ in range(4):
        card = lowest_bit(hand | _NO_CARD)
        counts, held = counts << 8 | choices >> (card & ~3) & 15, held << 8 | card
        hand &= hand - 1
    ends = counts * _BYTES
    drawn = roll(state, ends >> 24 & 255)
    passed = 8 * popcount((drawn + 128) * _BYTES - ends & 128 * _BYTES)
    return held >> passed & 63, drawn - (ends << 8 >> passed & 255)


@inlined
def _nth_sum(card: int, pool: int, drawn: int, moves: Ints) -> int:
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
def play_random_rounds(state: KernelState, rounds: int, moves: Ints) -> int:
    """Shuffle and play so many rounds, and return the number of moves made."""
    made = 0
    for _ in range(rounds):
        shuffle(state)
        begin(state)
        while not state.over:
            play(state, random_move(state, moves))
        made += state.played
    return made
