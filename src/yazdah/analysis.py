"""What an analyst finds: the worth of each move, and the reasons."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

from yazdah.support.typevars import TypeVar
from yazdah.support.unpickling import restore, unpickled_by

__all__ = ["MoveValue", "Reason"]

_Move = TypeVar("_Move", default=object, covariant=True)


class Line(NamedTuple):
    """A move and what follows it: with the best play if `exact`, and else as is likely."""

    moves: tuple[object, ...]
    seats: tuple[int, ...]
    exact: bool


@unpickled_by(restore)
@dataclass(frozen=True, slots=True)
class Reason:
    """A fact about a position: in English as `text`, and as a `code` with `values` for other languages.

    `notes` are further sentences, which `text` includes. `cause` is the part of the count that it is about.
    """

    code: str
    text: str
    values: Mapping[str, object] = field(default_factory=dict)
    cause: str = field(default="", repr=False)
    notes: tuple["Reason", ...] = field(default=(), repr=False)
    lines: tuple[Line, ...] = field(default=(), repr=False)

    def __str__(self) -> str:
        return self.text


def percent_of(chance: float) -> int:
    """A half goes up, as in the page, so that a sentence agrees with the figure beside it."""
    return int(100 * chance + 0.5 + 1e-9)


def with_notes(reason: Reason, *notes: Reason) -> Reason:
    text = "; ".join(sentence.text for sentence in (reason, *notes))
    return replace(reason, text=text, notes=(*reason.notes, *notes))


@unpickled_by(restore)
@dataclass(frozen=True, slots=True)
class MoveValue(Generic[_Move]):
    """A move's expected `loss` against the best one, and the standard `error` of that: 0 if it is exact.

    In Chor Voli, `chances` holds the chance of each coin. Where the moves are judged by the chance of
    winning the match, `win_loss` is how much of that this one gives away.
    """

    move: _Move
    loss: float
    error: float
    chances: tuple[float, ...] = ()
    win_loss: float | None = field(default=None, repr=False)


def value_of(move: object, values: Sequence[MoveValue[_Move]]) -> MoveValue[_Move]:
    return next(value for value in values if value.move == move)


@dataclass(frozen=True, slots=True)
class Weighing(Generic[_Move]):
    """The moves, best first, and the margin for the round that the best one expects.

    `wins` has their losses in the chance of winning the match, which is at best `win_chance`. Near a match's
    end, `stakes` has them as the strongest bot counts them: mostly that chance, on the scale of a margin.
    """

    values: tuple[MoveValue[_Move], ...]
    expected: float
    win_chance: float
    wins: tuple[MoveValue[_Move], ...]
    stakes: tuple[MoveValue[_Move], ...] = ()

    @property
    def best(self) -> MoveValue[_Move]:
        return self.values[0]

    def of(self, move: object) -> MoveValue[_Move]:
        return value_of(move, self.values)
