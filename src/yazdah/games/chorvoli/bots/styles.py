"""How sampled opponents arrange. A *style* gives the worth of each level in each showdown."""

import json
from functools import cache
from importlib.resources import files
from typing import TypedDict

import numpy as np
from numpy.typing import ArrayLike

from yazdah.games.chorvoli.kernels.layouts import level_lookup
from yazdah.games.chorvoli.notation import MOST_GROUPS
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.support.jit import Ints

__all__: list[str] = []

_LEVEL_BITS = 10
# More than four levels can be worth together.
_DUTY_TO_LAY = 1 << 50


class Fitted(TypedDict):
    """What benchmarks/chorvoli_fit.py found by self-play."""

    splits: dict[str, float]  # by the coins that each seat takes in a round, a digit a seat
    chances: dict[str, list[list[int]]]  # by `fit_name`, showdown and level


@cache
def fitted() -> Fitted:
    found: Fitted = json.loads(files(__package__).joinpath("fitted.json").read_bytes())
    return found


def fit_name(options: ChorVoliOptions) -> str:
    """The other options hardly change what a level is worth."""
    return f"kickers={options.kickers} fewer_groups={options.fewer_groups}".lower()


def style_of(worth: ArrayLike, options: ChorVoliOptions) -> Ints:
    """Whole-number worths as a style that keeps the rules and, among equals, prefers the stronger group."""
    style = np.array(worth, np.int64) << _LEVEL_BITS
    style += np.arange(style.shape[1])
    if not options.fewer_groups:
        style[:, 1:] += _DUTY_TO_LAY
    return style


def strongest_first(options: ChorVoliOptions) -> Ints:
    """The style of `easy`, and of most beginners."""
    levels = np.arange(int(level_lookup(options).max()) + 1, dtype=np.int64)
    return style_of([levels << _LEVEL_BITS * later for later in reversed(range(MOST_GROUPS))], options)


def skilled(options: ChorVoliOptions) -> Ints:
    """The style that is its own best answer: a level is worth its chance of the coin at such a table."""
    return style_of(fitted()["chances"][fit_name(options)], options)


def opponent_styles(options: ChorVoliOptions) -> Ints:
    """The beginners' style, then the skilled one."""
    return _opponent_styles(options.kickers, options.fewer_groups)


@cache
def _opponent_styles(kickers: bool, fewer_groups: bool) -> Ints:
    options = ChorVoliOptions(kickers=kickers, fewer_groups=fewer_groups)
    return np.stack([strongest_first(options), skilled(options)])
