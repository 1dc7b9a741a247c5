"""Ratings on the wire."""

from collections.abc import Mapping, Sequence
from typing import Literal, TypedDict

__all__: list[str] = []

Unrated = Literal["hint", "fresh_link", "house_rules", "lapsed", "no_pool", "older", "device"]


class RatingJson(TypedDict):
    pool: str
    game: str
    seats: int
    sides: int
    rating: int
    matches: int
    provisional: bool
    level: str


class RatingChangeJson(RatingJson):
    """It is stored, so its keys must keep their meaning."""

    change: int
    gave_up: bool
    next_level: str | None


class RatedMatchJson(TypedDict):
    rating: RatingChangeJson | None
    waiting: bool


class LeaderJson(TypedDict):
    id: str
    name: str | None
    rating: int
    matches: int
    provisional: bool
    own: bool


class LeaderboardJson(TypedDict):
    pool: str
    players: Sequence[LeaderJson]
    bots: Mapping[str, int]
