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

    By level, weakest first: `means` is its loss a move, and `weights` what a move of each band adds to its
    log-likelihood.
    """

    enough: int
    means: Mapping[str, float]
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


def likeliest(scales: Mapping[str, Scale], bands: Bands, loss: float) -> str | None:
    """For moves that lost so much in all. None without a move to go by."""
    if not (measured := _measured(scales, bands)):
        return None
    levels = list(measured[0][0].means)
    fits = [
        sum(sum(map(mul, counts, scale.weights[level])) for scale, counts in measured) for level in levels
    ]
    usual = [sum(sum(counts) * scale.means[level] for scale, counts in measured) for level in levels]
    return levels[chosen(fits, usual, loss)]


def chosen(fits: Sequence[float], usual: Sequence[float], loss: float) -> int:
    """The likelier of the two levels between whose `usual` losses this one lies.

    Likelihood alone could take rare huge blunders for mastery, and many tiny slips for random play.
    """
    worse = sum(each >= loss for each in usual)
    return max(range(max(worse - 1, 0), min(worse + 1, len(fits))), key=fits.__getitem__)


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
