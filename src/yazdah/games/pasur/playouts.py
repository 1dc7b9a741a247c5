"""Random play. It counts the moves and builds only the one drawn, with hardly a branch to mispredict."""

from typing import Any

from yazdah.games.pasur.bitsets import CARD_SHIFT, JACK, JACKS, KINGS, NUMBERS, QUEENS
from yazdah.games.pasur.kernels import Table, begin, legal_moves, play, roll, shuffle
from yazdah.jit import leaf, lowest_bit, popcount

__all__: list[str] = []

# With so many number cards no sum has 64 ways, so six bits hold each count.
_COUNTABLE = 7
_NO_CARD = 1 << 52


@leaf
def random_move(table: Table, moves: Any) -> int:
    """One of the legal moves, each as likely as the next. `moves` is scratch space."""
    pool, hand = table.pool, table.hands[table.seat]
    cards = pool & NUMBERS
    size = popcount(cards)
    if size > _COUNTABLE:
        return int(moves[roll(table, legal_moves(table, moves))])

    # Field n of `ways` counts the sets that rank n can take. Each step is kept, to be retraced below.
    ways, steps = 1 << 6 * JACK, max(size, 4)
    for step in range(steps):
        shift = min(6 * (lowest_bit(cards | _NO_CARD) >> 2) + 6, 63)
        moves[3 * step], moves[3 * step + 1], moves[3 * step + 2] = ways, shift, cards & -cards
        ways += ways >> shift
        cards &= cards - 1

    second = hand & hand - 1
    third = second & second - 1
    fourth = third & third - 1
    before_second = _choices(hand, pool, ways)
    before_third = before_second + _choices(second, pool, ways)
    before_fourth = before_third + _choices(third, pool, ways)
    drawn = roll(table, before_fourth + _choices(fourth, pool, ways))
    rest, before = (second, before_second) if drawn >= before_second else (hand, 0)
    rest, before = (third, before_third) if drawn >= before_third else (rest, before)
    rest, before = (fourth, before_fourth) if drawn >= before_fourth else (rest, before)
    card, drawn = lowest_bit(rest), drawn - before

    field, taken = 6 * min(card >> 2, JACK), 0
    possible = -int(ways >> field & 63 != 0)
    pictures = pool & 15 << (card & ~3)
    for skipped in range(3):
        pictures &= pictures - (drawn > skipped)
    pictures = pool & (NUMBERS | JACKS) if card >> 2 == JACK else pictures & -pictures
    for step in range(steps - 1, -1, -1):
        without = moves[3 * step] >> (field & 63) & 63
        takes = -int(drawn >= without)
        drawn -= without & takes
        field += moves[3 * step + 1] & takes
        taken |= moves[3 * step + 2] & takes
    return int(card << CARD_SHIFT | taken & possible & -int(card < 40) | pictures & -int(card >= 40))


@leaf
def _choices(cards: int, pool: int, ways: int) -> int:
    """How many moves the lowest of these cards has; without a card, none."""
    card = lowest_bit(cards | _NO_CARD)
    sums = ways >> 6 * min(card >> 2, JACK) & 63
    return max(sums, popcount(pool & (QUEENS | KINGS) & 15 << (card & ~3)), 1) & -int(cards != 0)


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
