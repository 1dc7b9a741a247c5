"""Puzzles and the daily deal on the wire."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal, NotRequired, TypedDict

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter

from yazdah.core.wire import ReviewedMoveJson
from yazdah.server.limits import PUZZLE_MOVES
from yazdah.server.wire.answers import StateJson

__all__: list[str] = []

Outcome = Literal["going_on", "right", "wrong", "shown"]
DailyStatus = Literal["new", "begun", "done"]


class Solution(BaseModel):
    """The solver's own moves so far. None at all asks to be shown the answer."""

    model_config = ConfigDict(strict=True)
    moves: Annotated[list[str], Field(max_length=PUZZLE_MOVES)]
    streak: bool = False


class DailyMove(BaseModel):
    model_config = ConfigDict(strict=True)
    day: Annotated[str, Field(pattern=r"^[0-9]{4}-[0-9]{2}-[0-9]{2}$")]
    turn: int
    move: str


SOLUTION, DAILY_MOVE = TypeAdapter(Solution), TypeAdapter(DailyMove)


class SolverJson(TypedDict):
    rating: int
    provisional: bool
    tried: int
    solved: int
    streak: int
    best_streak: int


class GamePracticeJson(TypedDict):
    solver: SolverJson
    themes: Mapping[str, int]
    mistakes_due: int
    daily: DailyStatus


class PracticeSummaryJson(TypedDict):
    games: Mapping[str, GamePracticeJson]


class PuzzleJson(TypedDict):
    id: str
    state: StateJson
    exact: bool
    own: bool
    rating: int | None
    solver: SolverJson


class GradeJson(TypedDict):
    """`state` is where an exact puzzle has got to. Only `going_on` has no `verdict` and no `themes`."""

    outcome: Outcome
    state: StateJson
    verdict: NotRequired[ReviewedMoveJson]
    themes: NotRequired[Sequence[str]]


class GradedPuzzleJson(GradeJson):
    """`change` is there if the answer moved the rating; `comes_back`, in days, for one's own mistake."""

    solver: NotRequired[SolverJson]
    change: NotRequired[int]
    ended_streak: NotRequired[int]
    comes_back: NotRequired[int | None]


class DailyOutcomeJson(TypedDict):
    points: Sequence[int]
    count: int


class DailyResultJson(TypedDict):
    """Points go by side, and the player's is 0."""

    points: Sequence[int]
    master: Sequence[int]
    others: Sequence[DailyOutcomeJson]


class DailyJson(TypedDict):
    day: str
    ends_at: float
    bot: str
    state: StateJson
    result: DailyResultJson | None
    url: str
