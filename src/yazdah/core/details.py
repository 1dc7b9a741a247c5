"""What may be known of a position, declared once. The library, the command and the route derive from this."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import Literal, TypeVar

from yazdah.cards import DECK, Card, parse_cards, plain, repeated
from yazdah.core.dealing import Deck
from yazdah.errors import SetupError, YazdahError
from yazdah.faults import coded
from yazdah.support.text import unboxed

__all__: list[str] = []

_TEXT_LENGTH = 1000
_MOST = 10**6
_Item = TypeVar("_Item")
_RUN_TOGETHER = re.compile(r"(?:(?<=[\dATJQK][CDHS])(?=(?:10|[A2-9TJQK])[CDHS]))|\+")


@dataclass(frozen=True, slots=True)
class Detail:
    """`piles` are cards by side, and `numbers` go by side too."""

    name: str
    kind: Literal["cards", "piles", "number", "numbers", "moves"]
    example: str
    label: str


HAND = Detail("hand", "cards", "7H TD QS", "Your cards")


@dataclass(slots=True)
class Details:
    """Those that were given, by kind and name."""

    cards: dict[str, Deck] = field(default_factory=dict)
    piles: dict[str, tuple[Deck, ...]] = field(default_factory=dict)
    number: dict[str, int] = field(default_factory=dict)
    numbers: dict[str, tuple[int, ...]] = field(default_factory=dict)
    moves: dict[str, tuple[str, ...]] = field(default_factory=dict)

    @staticmethod
    def read(declared: Sequence[Detail], given: Mapping[str, object], sides: int) -> "Details":
        """From values, or from text as people type it. None is the same as not given."""
        check_names(declared, given)
        found, known = Details(), {detail.name: detail for detail in declared}
        for name, value in given.items():
            if value is not None:
                found._add(known[name], unboxed(value), sides)
        piles = (pile for piles in found.piles.values() for pile in piles)
        check_once(card for cards in (*found.cards.values(), *piles) for card in cards)
        return found

    def by_name(self) -> dict[str, object]:
        return {**self.cards, **self.piles, **self.number, **self.numbers, **self.moves}

    def within(self, name: str, low: int, high: int) -> int | None:
        """A number, if it was given."""
        if (number := self.number.get(name)) is not None and not low <= number <= high:
            raise coded(SetupError, "option_range", option=name, low=low, high=high, given=number)
        return number

    def _add(self, detail: Detail, value: object, sides: int) -> None:
        name = detail.name
        if isinstance(value, str) and len(value) > _TEXT_LENGTH:
            raise malformed(detail, value)
        match detail.kind:
            case "cards":
                self.cards[name] = _cards(detail, value)
            case "piles":
                piles = value.split("/") if isinstance(value, str) else _items(detail, value)
                self.piles[name] = tuple(_cards(detail, pile) for pile in _by_side(detail, piles, sides))
            case "number":
                self.number[name] = _number(detail, value)
            case "numbers":
                typed = re.findall(r"[^\s,/:]+", plain(value)) if isinstance(value, str) else None
                numbers = [_number(detail, each) for each in typed or _items(detail, value)]
                self.numbers[name] = tuple(_by_side(detail, numbers, sides))
            case "moves":
                moves = plain(value).split(",") if isinstance(value, str) else _items(detail, value)
                self.moves[name] = tuple(text for move in moves if (text := str(move).strip()))


def check_names(declared: Sequence[Detail], names: Iterable[str]) -> None:
    known = [detail.name for detail in declared]
    for name in names:
        if name not in known:
            raise coded(SetupError, "unknown_detail", given=name, keys=known)


def check_once(cards: Iterable[Card]) -> None:
    if (twice := repeated(cards)) is not None:
        raise coded(YazdahError, "given_twice", card=twice)


def malformed(detail: Detail, value: object) -> YazdahError:
    return coded(SetupError, "detail_form", key=detail.name, example=detail.example, given=value)


def _items(detail: Detail, value: object) -> list[object]:
    if isinstance(value, Iterable) and not isinstance(value, str | Mapping):
        items = list(map(unboxed, islice(value, len(DECK) + 1)))
        if len(items) <= len(DECK):
            return items
    raise malformed(detail, value)


def _by_side(detail: Detail, items: Sequence[_Item], sides: int) -> Sequence[_Item]:
    if len(items) != sides:
        raise coded(SetupError, "detail_sides", key=detail.name, count=len(items), sides=sides)
    return items


def _cards(detail: Detail, value: object) -> Deck:
    """In order, since the order in which they are named means nothing."""
    cards: list[Card] = []
    for item in [value] if isinstance(value, str) else _items(detail, value):
        if isinstance(item, Card) and item in DECK:
            cards.append(item)
        elif not isinstance(item, str) or len(item) > _TEXT_LENGTH:
            raise malformed(detail, item)
        elif (text := plain(item).strip()) != "-":
            cards += parse_cards(_RUN_TOGETHER.sub(" ", text))
    return tuple(sorted(cards))


def _number(detail: Detail, value: object) -> int:
    if isinstance(value, str) and re.fullmatch(r"[+-]?[0-9]{1,7}", text := plain(value).strip()):
        value = int(text)
    if type(value) is not int or abs(value) > _MOST:
        raise malformed(detail, value)
    return value
