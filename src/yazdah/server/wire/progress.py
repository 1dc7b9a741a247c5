"""A player's progress on the wire."""

from collections.abc import Sequence
from typing import TypedDict

from yazdah.core.wire import InsightsJson

__all__: list[str] = []


class StretchJson(TypedDict):
    """One match or several in a row, from the time `at`, and the total `loss` of their moves."""

    at: float
    matches: int
    moves: int
    loss: float


class GameProgressJson(InsightsJson):
    trend: Sequence[StretchJson]


class PlayerProgressJson(TypedDict):
    games: Sequence[GameProgressJson]
    unreviewed: int
