"""What a game provides so that a terminal can tell it and play it. It is all plain text, made from views."""

from collections.abc import Iterable, Sequence
from typing import Any, Protocol

from yazdah.cards import Card, plain
from yazdah.errors import MalformedMoveError

__all__: list[str] = []

Names = Sequence[str]


class Turn(Protocol):
    """One person's turn at the prompt."""

    def lines(self) -> list[str]:
        """The position, and the numbered choices."""

    def answer(self, text: str) -> Any | None:
        """The move meant, or None if the answer was only a step towards one. Else a YazdahError."""


class Narrator(Protocol):
    """`names` go by seat. The first three methods get a watcher's view, so anyone may read their lines."""

    help: str

    def opening(self, view: Any, names: Names) -> list[str]:
        """A round that has just been dealt."""

    def move(self, view: Any, names: Names, seat: int) -> list[str]:
        """The move that `seat` has just made."""

    def ending(self, view: Any, names: Names) -> list[str]:
        """How a counted round came to its points."""

    def describe(self, move: Any) -> str:
        """A move in words."""

    def turn(self, view: Any, names: Names) -> Turn: ...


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
