"""Kernels on sets of cards, where bit n is `Card(n)`, and on moves: the card played above those taken."""

from yazdah.support.jit import Ints, highest_bit, leaf, lowest_bit, popcount

__all__: list[str] = []

EVERY_CARD = (1 << 52) - 1
CLUBS = EVERY_CARD // 15
ACES = 15
NUMBERS = (1 << 40) - 1
JACKS = 15 << 40
QUEENS = 15 << 44
KINGS = 15 << 48
TWO_OF_CLUBS = 1 << 4
TEN_OF_DIAMONDS = 1 << 37
# Ranks count from 0 here: a card's rank is `card >> 2`.
JACK = 10
CARD_SHIFT = 52
# No pool that can arise offers one card as many as 256 captures.
MOST_MOVES = 1024


@leaf
def card_points(cards: int, ten_of_diamonds: int) -> int:
    return (
        popcount(cards & (ACES | JACKS))
        + (2 if cards & TWO_OF_CLUBS else 0)
        + (ten_of_diamonds if cards & TEN_OF_DIAMONDS else 0)
    )


@leaf
def takers(pool: int) -> int:
    """The ranks that can capture from this pool, a bit for each."""
    # Bit n says that some cards add up to 10 - n, which is what rank n needs. The empty sum is bit 10.
    sums, cards = 1 << JACK, pool & NUMBERS
    while cards:
        sums |= sums >> ((lowest_bit(cards) >> 2) + 1)
        cards &= cards - 1
    return (
        (sums if pool & (NUMBERS | JACKS) else 0)
        | (2 << JACK if pool & QUEENS else 0)
        | (4 << JACK if pool & KINGS else 0)
    )


@leaf
def add_moves(card: int, pool: int, moves: Ints, count: int) -> int:
    """Append every legal way to play this card to `moves[:count]`, and return the new count."""
    rank, played, before = card >> 2, card << CARD_SHIFT, count
    if rank == JACK:
        moves[count] = played | pool & (NUMBERS | JACKS)
        return count + 1
    if rank > JACK:
        same = pool & 15 << 4 * rank
        while same:
            moves[count] = played | same & -same
            count += 1
            same &= same - 1
    else:
        # A search from high cards to low, in which `taken` is its own stack.
        missing, taken = JACK - rank, 0
        options = pool & (1 << 4 * missing) - 1
        while options or taken:
            if options:
                other = highest_bit(options)
                taken |= 1 << other
                missing -= (other >> 2) + 1
                if missing == 0:
                    moves[count] = played | taken
                    count += 1
            else:
                other = lowest_bit(taken)
                taken &= taken - 1
                missing += (other >> 2) + 1
            options = pool & (1 << min(other, 4 * missing)) - 1
    if count == before:
        moves[count] = played
        count += 1
    return count


@leaf
def counts_by_rank(cards: int) -> int:
    """How many cards each rank has, in that rank's four bits."""
    pairs = (cards & CLUBS * 5) + (cards >> 1 & CLUBS * 5)
    return (pairs & CLUBS * 3) + (pairs >> 2 & CLUBS * 3)


@leaf
def likeness(cards: int, special: int) -> int:
    """Equal for sets that differ only in the suits of cards that are not `special`: clubs and the 10♦."""
    counts = counts_by_rank(cards & ~special)
    return counts << 1 | cards & special & CLUBS | (cards & special & TEN_OF_DIAMONDS) << 15


@leaf
def list_distinct_moves(hand: int, pool: int, special: int, moves: Ints) -> int:
    """Write and count the legal moves, but just one of any that differ only in the suits of plain cards."""
    count = 0
    cards = hand & (special | ~_above_their_like(hand & ~special))
    while cards:
        first = count
        end = add_moves(lowest_bit(cards), pool, moves, count)
        for place in range(first, end):
            move = moves[place]
            moves[count] = move
            count += not move & ~special & _above_their_like(pool & ~special & ~move)
        cards &= cards - 1
    return count


@leaf
def _above_their_like(cards: int) -> int:
    """Every card that has one of these of its own rank below it."""
    return (cards & CLUBS * 7) << 1 | (cards & CLUBS * 3) << 2 | (cards & CLUBS) << 3


@leaf
def clears(move: int, pool: int) -> bool:
    """Whether the move is a sur, be it one that counts or not."""
    return move & EVERY_CARD == (pool or -1) and move >> CARD_SHIFT + 2 != JACK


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
