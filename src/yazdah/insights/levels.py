"""The level whose losses a player's are most like, by the figures that training/insights measures."""

import json
from collections.abc import Mapping, Sequence
from functools import cache
from math import ceil
from operator import mul
from pathlib import Path
from typing import NamedTuple

from yazdah import games

__all__: list[str] = []

Bands = Mapping[str, Sequence[int]]


class Scale(NamedTuple):
    """For one seating. From so many moves on there are `enough` to tell.

    By level and band, `weights` is what one move adds to the level's log-likelihood.
    """

    enough: int
    weights: Mapping[str, Sequence[float]]


class Calibration(NamedTuple):
    engine: str
    scales: Mapping[str, Scale]


def calibration_path(game: str) -> Path:
    return Path(games.__file__).parent / game / "review" / "levels.json"


@cache
def calibration_of(game: str) -> Calibration:
    """With no scales, if the game has not been measured."""
    if not (path := calibration_path(game)).exists():
        return Calibration("", {})
    keys = json.loads(path.read_bytes())
    return Calibration(keys["engine"], {seating: Scale(**each) for seating, each in keys["scales"].items()})


def likeliest(scales: Mapping[str, Scale], bands: Bands) -> str | None:
    """None without a move to go by."""
    fits: dict[str, float] = {}
    for scale, counts in _measured(scales, bands):
        for level, weights in scale.weights.items():
            fits[level] = fits.get(level, 0.0) + sum(map(mul, counts, weights))
    return max(fits, key=fits.__getitem__, default=None)


def moves_needed(scales: Mapping[str, Scale], bands: Bands) -> int:
    """How many more would be enough, at the seating that is played most."""
    played = [(sum(counts), scale.enough) for scale, counts in _measured(scales, bands)]
    if not played:
        return min((scale.enough for scale in scales.values()), default=0)
    _, usual = max(played)
    return max(0, ceil(usual - sum(moves * usual / enough for moves, enough in played)))


def _measured(scales: Mapping[str, Scale], bands: Bands) -> list[tuple[Scale, Sequence[int]]]:
    return [
        (scales[seating], counts) for seating, counts in bands.items() if seating in scales and any(counts)
    ]
