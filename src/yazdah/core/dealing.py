"""Shuffling a deck and dealing hands from it."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from yazdah.cards import DECK, Card, deck_without, repeated
from yazdah.errors import DealError
from yazdah.faults import coded

__all__: list[str] = []

Deck = tuple[Card, ...]


class Dice(Protocol):
    """All that a shuffle needs of randomness. `random.Random` fits, and so does the server's hash stream."""

    def randrange(self, stop: int, /) -> int: ...


def shuffled(cards: Iterable[Card], dice: Dice) -> list[Card]:
    """Fisher and Yates's shuffle, spelled out because docs/fairness.md promises these very draws."""
    order = list(cards)
    for last in range(len(order) - 1, 0, -1):
        other = dice.randrange(last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def check_deck(deck: Sequence[Card]) -> None:
    if (twice := repeated(deck)) is not None:
        raise coded(DealError, "deck_repeats", card=twice)
    if len(deck) != len(DECK):
        missing = deck_without(deck)
        if len(missing) <= 4:
            raise coded(DealError, "deck_lacks", count=len(deck), cards=missing)
        raise coded(DealError, "deck_size", count=len(deck))


def hands_from(cards: Sequence[Card], size: int, players: int, leader: int) -> tuple[tuple[Card, ...], ...]:
    """Sorted hands by seat, dealt a packet at a time from the leader on."""
    starts = ((seat - leader) % players * size for seat in range(players))
    return tuple(tuple(sorted(cards[start : start + size])) for start in starts)
