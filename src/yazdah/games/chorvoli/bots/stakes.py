"""What the outcome of a round is worth: its coins, or near the end of a match the chance to win it."""

from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np

from yazdah.games.chorvoli.bots.styles import fitted
from yazdah.games.chorvoli.kernels.closing import fill_closing_stakes
from yazdah.games.chorvoli.notation import MOST_GROUPS
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView
from yazdah.support.jit import Floats, Ints

__all__: list[str] = []

_CLOSING_ROUNDS = 3
# By the takers of the four coins, how many this seat takes.
_COINS = (np.indices((PLAYERS,) * MOST_GROUPS) == 0).sum(axis=0, dtype=np.float64)


def is_closing(view: ChorVoliView) -> bool:
    return view.options.rounds - view.number < _CLOSING_ROUNDS


def stakes(view: ChorVoliView) -> Floats:
    """By the takers of the four coins, counted from this seat. The best is 4 above the worst, like coins."""
    assert view.seat is not None
    worth: Floats = _COINS.copy()
    if is_closing(view):
        scores = np.roll(np.array(view.scores, np.int64), -view.seat)
        fill_closing_stakes(scores, *futures(view.options.rounds - view.number), worth.reshape(-1))
    return worth


@cache
def futures(rounds: int) -> tuple[Ints, Floats]:
    """The coins by seat that so many rounds between equals can bring, and their chances."""
    if rounds == 0:
        return np.zeros((1, PLAYERS), np.int64), np.ones(1)
    reached: dict[tuple[int, ...], float] = defaultdict(float)
    splits = fitted()["splits"]
    for (gains, chance), (split, odds) in product(zip(*futures(rounds - 1), strict=True), splits.items()):
        reached[tuple(gains + list(map(int, split)))] += chance * odds
    return np.array(list(reached), np.int64), np.array(list(reached.values()))
