"""What an analyst finds: the worth of each move, and the reasons."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Generic

from yazdah.support.typevars import TypeVar

__all__ = ["MoveValue", "Reason"]

_Move = TypeVar("_Move", default=object, covariant=True)


@dataclass(frozen=True, slots=True)
class Reason:
    """A fact about a position: in English as `text`, and as a `code` with `values` for other languages."""

    code: str
    text: str
    values: Mapping[str, object] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class MoveValue(Generic[_Move]):
    """A move's expected `loss` against the best one, and the standard `error` of that: 0 if it is exact.

    In Chor Voli, `chances` holds the chance of each coin.
    """

    move: _Move
    loss: float
    error: float
    chances: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Weighing(Generic[_Move]):
    """The moves, best first, and the margin for the round that the best one expects."""

    values: tuple[MoveValue[_Move], ...]
    expected: float

    @property
    def best(self) -> MoveValue[_Move]:
        return self.values[0]

    def of(self, move: object) -> MoveValue[_Move]:
        return next(value for value in self.values if value.move == move)
