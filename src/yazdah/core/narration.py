"""What a game's narrator is made of, so that a terminal can tell it and play it. It is all plain text."""

from collections.abc import Iterable, Sequence
from typing import Protocol

from yazdah.cards import Card, plain
from yazdah.errors import MalformedMoveError
from yazdah.support.typevars import TypeVar

__all__: list[str] = []

Names = Sequence[str]
_Move = TypeVar("_Move", default=object, covariant=True)


class Turn(Protocol[_Move]):
    """One person's turn at the prompt."""

    def lines(self) -> list[str]:
        """The position, and the numbered choices."""

    def answer(self, text: str) -> _Move | str | None:
        """The move meant or its text, or None after a mere step towards one. Else a YazdahError."""


def row(cards: Iterable[Card]) -> str:
    return " ".join(card.pretty for card in cards) or "empty"


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def side_names(names: Names, sides: Sequence[int]) -> list[str]:
    return [
        " & ".join(name for name, own in zip(names, sides, strict=True) if own == side)
        for side in sorted(set(sides))
    ]


def numbered(choices: Iterable[str]) -> list[str]:
    return [f"{number:>4}) {choice}" for number, choice in enumerate(choices, 1)]


def chosen_place(text: str, choices: int) -> int | None:
    """Which numbered choice the text names, from 0; None if it is no number."""
    digits = plain(text).strip().removesuffix(")")
    if not digits.isdecimal():
        return None
    if len(digits) > 6 or not 1 <= int(digits) <= choices:
        raise MalformedMoveError(f"choose a number from 1 to {choices}")
    return int(digits) - 1
