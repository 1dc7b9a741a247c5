"""The chance of winning the match, were the later rounds played between equals."""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from yazdah.core.protocols import Seen
from yazdah.core.scores import scores_after
from yazdah.games.chorvoli.bots.stakes import futures
from yazdah.games.chorvoli.kernels.closing import winning_chance
from yazdah.games.chorvoli.notation import MOST_GROUPS
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView
from yazdah.support.jit import Floats, Ints

__all__: list[str] = []

# More rounds than this have too many outcomes to list, so that many are drawn.
_LISTED_ROUNDS, _DRAWS = 3, 8000


def chances_by_takers(view: ChorVoliView) -> Floats:
    """This seat's, by the takers of the four coins, counted from this seat."""
    assert view.seat is not None
    scores, later = np.roll(view.scores, -view.seat), view.options.rounds - view.number
    splits, places = _splits()
    return np.array([_chance((scores + coins).tolist(), later) for coins in splits])[places]


def chances_after(counted: Seen, players: int) -> tuple[float, ...]:
    assert isinstance(counted.options, ChorVoliOptions)
    scores, later = scores_after(counted), counted.options.rounds - counted.number
    chances = [_chance((*scores[seat:], *scores[:seat]), later) for seat in range(players)]
    return tuple(chance / sum(chances) for chance in chances)


def _chance(scores: Sequence[int], later: int) -> float:
    own, second, third, fourth = scores
    return winning_chance((own, second, third, fourth), *_futures(later))


@cache
def _splits() -> tuple[Ints, Ints]:
    """The ways to share four coins, and which of them each run of takers gives."""
    takers = np.indices((PLAYERS,) * MOST_GROUPS)
    coins = (takers[..., None] == np.arange(PLAYERS)).sum(axis=0)
    splits, places = np.unique(coins.reshape(-1, PLAYERS), axis=0, return_inverse=True)
    return splits, places.reshape(takers.shape[1:])


@lru_cache(maxsize=16)
def _futures(rounds: int) -> tuple[Ints, Floats]:
    if rounds < _LISTED_ROUNDS:
        return futures(rounds)
    gains, chances = futures(1)
    counts = np.random.default_rng(0).multinomial(rounds, chances / chances.sum(), _DRAWS)
    return counts @ gains, np.full(_DRAWS, 1 / _DRAWS)
