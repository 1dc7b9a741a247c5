"""What a game provides so that its moves can be judged and explained from one seat's view."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

__all__ = ["MoveValue", "Reason"]


@dataclass(frozen=True, slots=True)
class Reason:
    """A fact about a position: in English as `text`, and as a `code` with `values` for other languages."""

    code: str
    text: str
    values: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        return self.text


@dataclass(frozen=True, slots=True)
class MoveValue:
    """A move's expected `loss` against the best one, and the standard `error` of that: 0 if it is exact.

    In Chor Voli, `chances` holds the chance of each coin.
    """

    move: Any
    loss: float
    error: float
    chances: tuple[float, ...] = ()


@dataclass(frozen=True, slots=True)
class Weighing:
    """The moves, best first, and the margin for the round that the best one expects."""

    values: tuple[MoveValue, ...]
    expected: float

    @property
    def best(self) -> MoveValue:
        return self.values[0]

    def of(self, move: Any) -> MoveValue:
        return next(value for value in self.values if value.move == move)


class Analyst(Protocol):
    unit: str
    """What a loss is counted in."""
    least_mistake: float
    """The smallest loss that is worth a player's attention."""

    def weigh(self, view: Any, played: Any, rng: Random) -> Weighing:
        """The view's moves on the same sampled worlds, with the most care spent on the one played."""

    def why_worse(self, view: Any, played: MoveValue, best: MoveValue, rng: Random) -> Reason: ...

    def why_good(self, view: Any, move: Any, rng: Random) -> Reason:
        """What to say with a hint."""

    def luck(self, state: Any) -> int | None:
        """If cards have just been dealt and the round can be solved: side 0's margin with the best play.

        This alone sees every card, and no move is judged by it.
        """
