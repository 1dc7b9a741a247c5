"""Chor Voli's arrangements, valued for a review."""

from random import Random

import numpy as np

from yazdah.analysis import MoveValue, Reason, Weighing
from yazdah.games.chorvoli.bots.sampling import sample_opponents, shortfalls, takers
from yazdah.games.chorvoli.kernels.layouts import candidates, levels_of
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.review import reasons
from yazdah.games.chorvoli.rules import ChorVoliRound, ChorVoliView

__all__: list[str] = []

_WORLDS = 2400


class ChorVoliAnalyst:
    engine = "chorvoli-1"
    unit = "coins"
    least_mistake = 0.15

    why_worse = staticmethod(reasons.why_worse)

    def weigh(self, view: ChorVoliView, played: Arrangement, rng: Random) -> Weighing[Arrangement]:
        """Only `played`, and the arrangements that no other betters in every showdown."""
        moves = list(dict.fromkeys([*candidates(view.hand, view.options), played]))
        # By move, world and showdown.
        won = takers(view, levels_of(moves, view.options), sample_opponents(view, rng, _WORLDS)) == 0
        coins = won.sum(axis=2, dtype=np.float64)
        best = int(np.argmax(coins.mean(axis=1)))
        rows = zip(moves, *shortfalls(coins, best), won.mean(axis=1).tolist(), strict=True)
        values = (
            MoveValue(move, float(loss), float(error), tuple(chances)) for move, loss, error, chances in rows
        )
        return Weighing(tuple(sorted(values, key=lambda value: value.loss)), float(coins[best].mean()) - 1)

    def why_good(self, view: ChorVoliView, move: Arrangement, rng: Random) -> Reason:
        return reasons.why_good(self.weigh(view, move, rng).of(move))

    def luck(self, state: ChorVoliRound) -> None:
        return None
