"""What the outcome of a round is worth: its coins, or near the end of a match the chance to win it."""

from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np

from yazdah.games.chorvoli.bots.styles import fitted
from yazdah.games.chorvoli.kernels.arrangements import Seats
from yazdah.games.chorvoli.notation import MOST_GROUPS
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView
from yazdah.support.jit import Floats, Ints

__all__: list[str] = []

_CLOSING_ROUNDS = 3
# In matches: so that a bot whose match is decided still plays for the coins.
_COIN = 0.001
# By the takers of the four coins, then by seat.
_COINS = np.eye(PLAYERS, dtype=np.int64)[np.moveaxis(np.indices((PLAYERS,) * MOST_GROUPS), 0, -1)].sum(-2)


def stakes(view: ChorVoliView) -> Floats:
    """By the takers of the four coins, counted from this seat. The best is 4 above the worst, like coins."""
    assert view.seat is not None
    coins: Floats = _COINS[..., 0].astype(np.float64)
    later = view.options.rounds - view.number
    if later >= _CLOSING_ROUNDS:
        return coins
    worth = winning_chances(np.roll(view.scores, -view.seat) + _COINS, later) + _COIN * coins
    scaled: Floats = worth * MOST_GROUPS / np.ptp(worth)
    return scaled


def worth_of(takers: Seats, stakes: Floats) -> Floats:
    """By arrangement and world."""
    worth: Floats = stakes[tuple(np.moveaxis(takers, -1, 0))]
    return worth


def winning_chances(scores: Ints, rounds: int) -> Floats:
    """The first seat's share of the win after so many more rounds between equals. Seats are the last axis."""
    gains, chances = _futures(rounds)
    finals = scores[..., None, :] + gains
    winners = finals == finals.max(axis=-1, keepdims=True)
    shares: Floats = (winners[..., 0] / winners.sum(axis=-1) * chances).sum(axis=-1)
    return shares


@cache
def _futures(rounds: int) -> tuple[Ints, Floats]:
    """The coins by seat that so many rounds can bring, and their chances."""
    if rounds == 0:
        return np.zeros((1, PLAYERS), np.int64), np.ones(1)
    futures: dict[tuple[int, ...], float] = defaultdict(float)
    splits = fitted()["splits"]
    for (gains, chance), (split, odds) in product(zip(*_futures(rounds - 1), strict=True), splits.items()):
        futures[tuple(gains + list(map(int, split)))] += chance * odds
    return np.array(list(futures)), np.array(list(futures.values()))
