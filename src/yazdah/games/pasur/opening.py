"""Where a round's deck comes from: a shuffle with its opening procedure."""

from collections.abc import Sequence
from math import perm

from yazdah.cards import DECK, JACK, KING, QUEEN, Card
from yazdah.core.dealing import Deck, Dice, shuffled
from yazdah.games.pasur.options import FULL, PasurOptions

__all__: list[str] = []

HAND_SIZE, PLAYS_A_ROUND = FULL.hand_size, FULL.plays
POOL_SIZE = len(DECK) - PLAYS_A_ROUND


def pool_fault(options: PasurOptions, pool: Sequence[Card]) -> str | None:
    """What makes this no opening pool, if anything, as an error's code."""
    ranks = [card.rank for card in pool]
    if JACK in ranks:
        return "pasur.pool_has_jack"
    if options.opening == "redeal":
        for rank, code in ((QUEEN, "pasur.pool_has_queens"), (KING, "pasur.pool_has_kings")):
            if ranks.count(rank) >= 3:
                return code
    return None


def shuffle(options: PasurOptions, players: int, dice: Dice) -> Deck:
    """The draws made here are part of docs/fairness.md: changing them would fail old records."""
    dealt = HAND_SIZE * players
    while True:
        order = shuffled(DECK, dice)
        hands, pool, stock = order[:dealt], order[dealt : dealt + POOL_SIZE], order[dealt + POOL_SIZE :]
        if options.opening == "replace":
            for place in range(POOL_SIZE):
                while pool[place].rank == JACK:
                    pool[place], *stock = shuffled([pool[place], *stock], dice)
        elif len(jacks := [card for card in pool if card.rank == JACK]) == 1:
            pool[pool.index(jacks[0])] = stock.pop(0)
            stock.insert(dice.randrange(len(stock) + 1), jacks[0])
        if pool_fault(options, pool) is None:
            return (*hands, *pool, *stock)


def deck_weight(opening: str, dealt: int, jacks: int) -> float:
    """How likely one deck is, up to a constant, if its pool is good and its first hands hold these jacks."""
    stock = PLAYS_A_ROUND - dealt
    if opening == "replace":
        # The hands are a plain shuffle's, and the pool is any four of the other cards but the jacks.
        return 1 / perm(stock + jacks, POOL_SIZE)
    # The pool came up as it is, or else any of the stock's jacks lay in any of its places and was buried.
    return 1 + POOL_SIZE * (4 - jacks) / stock
