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


class LineJson(TypedDict):
    moves: Sequence[str]
    seats: Sequence[int]
    exact: bool


class SentenceJson(TypedDict):
    code: str
    text: str
    values: Mapping[str, object]


class ReasonJson(SentenceJson):
    # A stored review may lack these.
    cause: NotRequired[str]
    notes: NotRequired[Sequence[SentenceJson]]
    lines: NotRequired[Sequence[LineJson]]


class MoveValueJson(TypedDict):
    move: str
    loss: float
    error: float
    chances: NotRequired[Sequence[float]]
    win_loss: NotRequired[float]


class AdvisedMoveJson(MoveValueJson):
    reason: ReasonJson | None
    winning: NotRequired[float]


class RankingJson(TypedDict):
    moves: Sequence[AdvisedMoveJson]
    best: str
    expected: float
    exact: bool
    assumed: Sequence[ReasonJson]
    engine: str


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
    # A review that an older release stored has none, and judged every move.
    judged: NotRequired[bool]
    # A stored review may lack these.
    covered: NotRequired[bool]
    hinted: NotRequired[bool]
    advised: NotRequired[str]
    for_match: NotRequired[bool]
    win_chance: NotRequired[float]
    win_loss: NotRequired[float]
    win_error: NotRequired[float]
    cost: NotRequired[float]
    cost_error: NotRequired[float]
    praise: NotRequired[ReasonJson | None]


class ExampleJson(TypedDict):
    source: str
    round: int
    number: int
    move: str
    best: str
    loss: float
    reason: ReasonJson


class HabitJson(TypedDict):
    code: str
    count: int
    loss: float
    example: ExampleJson


class LuckJson(TypedDict):
    """Means a round: `margin` is `cards`, less `mistakes`, plus `others`."""

    rounds: int
    cards: float
    mistakes: float
    others: float
    margin: float


class InsightsJson(TypedDict):
    game: str
    matches: int
    moves: int
    mean_loss: float | None
    plays_like: str | None
    enough_moves: bool
    moves_needed: int
    luck: LuckJson | None
    rounds_without_cards: int
    habits: Sequence[HabitJson]
