"""Chor Voli's arrangements, valued for a review."""

from random import Random

import numpy as np

from yazdah.analysis import MoveValue, Reason, Weighing
from yazdah.games.chorvoli.bots.sampling import appraise, shortfalls
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.review import reasons
from yazdah.games.chorvoli.rules import ChorVoliRound, ChorVoliView

__all__: list[str] = []

_WORLDS = 2400


class ChorVoliAnalyst:
    unit = "coins"
    least_mistake = 0.15

    why_worse = staticmethod(reasons.why_worse)

    def weigh(self, view: ChorVoliView, played: Arrangement, rng: Random) -> Weighing[Arrangement]:
        """Only `played`, and the arrangements that no other betters in every showdown."""
        found = appraise(view, rng, _WORLDS, also=[played])
        coins = found.coins
        best = int(np.argmax(coins.mean(axis=1)))
        rows = zip(found.arrangements, *shortfalls(coins, best), found.chances.tolist(), strict=True)
        values = (
            MoveValue(move, float(loss), float(error), tuple(chances)) for move, loss, error, chances in rows
        )
        return Weighing(tuple(sorted(values, key=lambda value: value.loss)), float(coins[best].mean()) - 1)

    def why_good(self, view: ChorVoliView, move: Arrangement, rng: Random) -> Reason:
        return reasons.why_good(self.weigh(view, move, rng).of(move))

    def luck(self, state: ChorVoliRound) -> None:
        return None
