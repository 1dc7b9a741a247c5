"""The JSON that every game shares. A game's own `wire.py` extends it, and the page's types come from both."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

__all__: list[str] = []


class RoundJson(TypedDict):
    number: int
    leader: int
    scores: Sequence[int]
    points: Sequence[int] | None


class SeatViewJson(TypedDict):
    """The part of a state that is one seat's alone."""

    hand: Sequence[str]


class ReasonJson(TypedDict):
    code: str
    text: str
    values: Mapping[str, object]


class MoveValueJson(TypedDict):
    move: str
    loss: float
    error: float
    chances: NotRequired[Sequence[float]]


class ReviewedMoveJson(TypedDict):
    round: int
    number: int
    seat: int
    move: str
    best: str
    loss: float
    error: float
    expected: float
    mistake: bool
    reason: ReasonJson | None
    values: Sequence[MoveValueJson]
    # A stored review may lack it.
    # A review that an older release stored has none, and judged every move.
    judged: NotRequired[bool]
    covered: NotRequired[bool]
