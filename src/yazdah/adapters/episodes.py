"""The settings that all environments share, and their rewards."""

from collections.abc import Sequence
from numbers import Integral

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yazdah.errors import SetupError
from yazdah.support.text import listed, quoted

__all__: list[str] = []

EPISODES = ("round", "match")
RENDER_MODES = ("ansi", "human")
REWARDS = ("margin", "points", "win")


def one_of(name: str, value: object, choices: Sequence[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise SetupError(f"{name} must be {listed(map(quoted, choices), 'or')}, not {quoted(value)}")
    return value


def at_least(name: str, value: object, lowest: int) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or int(value) < lowest:
        raise SetupError(f"{name} must be a whole number, {lowest} or more, not {quoted(value)}")
    return int(value)


def rewards_of(
    reward: str, sides: Sequence[int], gained: ArrayLike, totals: ArrayLike, done: ArrayLike
) -> NDArray[np.float64]:
    """By seat. The points just `gained` and the episode's `totals` go by side, along the last axis."""
    by_side = np.asarray(gained, np.float64)
    if reward == "margin":
        by_side = by_side - (by_side.sum(-1, keepdims=True) - by_side) / (by_side.shape[-1] - 1)
    elif reward == "win":
        best = np.asarray(totals) == np.max(totals, -1, keepdims=True)
        by_side = best / best.sum(-1, keepdims=True) * np.expand_dims(done, -1)
    return by_side[..., list(sides)]


def missing_extra(title: str, extra: str) -> ModuleNotFoundError:
    return ModuleNotFoundError(f"{title} is not installed; in Yazdah's folder, run: pip install '.[{extra}]'")
