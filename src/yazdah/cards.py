"""The 52 cards: parsing and printing."""

import re
from collections.abc import Iterable

from yazdah.errors import YazdahError
from yazdah.faults import coded
from yazdah.support.text import listed, normalised

__all__ = ["DECK", "Card"]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
ACE, JACK, QUEEN, KING = 1, 11, 12, 13

_NAMES = tuple(rank + suit for rank in RANKS for suit in SUITS)
_SIGNS = str.maketrans("♣♦♥♠♧♢♡♤❤×✖", "CDHSCDHSHXX")
_WORD = re.compile(r"(?:1\s*0|[A2-9TJQK])\s*[CDHS](?![^\s,])|[^\s,]+")


class Card(int):
    """One card. As a number it runs from 0 (AC) to 51 (KS), by rank and then by suit."""

    __slots__ = ()

    @staticmethod
    def parse(text: str) -> "Card":
        """Read a card as people type it: `TD`, `10d`, `۱۰♦`."""
        card = _BY_NAME.get(text)
        if card is None:
            card = _BY_NAME.get("".join(plain(text).split()).replace("10", "T"))
        if card is None:
            raise coded(YazdahError, "not_a_card", given=text.strip(), examples=("7H", "TD", "QS"))
        return card

    @property
    def rank(self) -> int:
        """1 for an ace, up to 13 for a king."""
        return self // 4 + 1

    @property
    def suit(self) -> str:
        """One of `C`, `D`, `H` and `S`."""
        return SUITS[self % 4]

    @property
    def pretty(self) -> str:
        """The card for people to read: `10♦`."""
        return RANKS[self // 4].replace("T", "10") + "♣♦♥♠"[self % 4]

    def __bool__(self) -> bool:
        # The ace of clubs is 0, yet as much a card as any other.
        return True

    def __format__(self, spec: str) -> str:
        # Padding a card must not turn it into its number.
        return format(repr(self), spec)

    def __repr__(self) -> str:
        return _NAMES[self]


DECK: tuple[Card, ...] = tuple(Card(index) for index in range(52))
_BY_NAME = dict(zip(_NAMES, DECK, strict=True))


def plain(text: str) -> str:
    """Typed text in the letters and digits of the notation."""
    return normalised(text).translate(_SIGNS).upper()


def parse_cards(text: str) -> tuple[Card, ...]:
    """Cards with spaces or commas between them."""
    return tuple(Card.parse(word) for word in _WORD.findall(plain(text)))


def repeated(cards: Iterable[Card]) -> Card | None:
    """The first card that comes a second time."""
    seen: set[Card] = set()
    for card in cards:
        if card in seen:
            return card
        seen.add(card)
    return None


def deck_without(*held: Iterable[Card]) -> tuple[Card, ...]:
    """The other cards, in order."""
    return tuple(sorted(set(DECK).difference(*held)))


def names_of(cards: Iterable[Card]) -> list[str]:
    """As `str` gives them, several times as fast."""
    return [_NAMES[card] for card in cards]


def bits_of(cards: Iterable[Card]) -> int:
    """Cards as a bit set, in which bit n is `Card(n)`."""
    return sum([1 << card for card in cards])


def spoken(cards: Iterable[Card]) -> str:
    """Cards as a phrase: "A♣ and 4♦"."""
    return listed(card.pretty for card in cards)
