"""Chor Voli's arrangements, valued for a review."""

from collections.abc import Sequence
from random import Random

import numpy as np

from yazdah.analysis import MoveValue, Reason, Weighing
from yazdah.games.chorvoli.bots.sampling import sample_opponents, shortfalls, takers
from yazdah.games.chorvoli.bots.stakes import is_closing, stakes
from yazdah.games.chorvoli.kernels.layouts import candidates, levels_of
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.review import reasons, winning
from yazdah.games.chorvoli.rules import ChorVoliRound, ChorVoliView
from yazdah.support.jit import Floats

__all__: list[str] = []

_WORLDS = 2400


class ChorVoliAnalyst:
    engine = "chorvoli-2"
    unit = "coins"
    least_mistake = 0.15

    why_worse = staticmethod(reasons.why_worse)
    win_chances = staticmethod(winning.chances_after)

    def weigh(self, view: ChorVoliView, played: Arrangement, rng: Random) -> Weighing[Arrangement]:
        """Only `played`, and the arrangements that no other betters in every showdown."""
        moves = list(dict.fromkeys([*candidates(view.hand, view.options), played]))
        # By move, world and showdown.
        taken_by = takers(view, levels_of(moves, view.options), sample_opponents(view, rng, _WORLDS))
        won, outcomes = taken_by == 0, tuple(np.moveaxis(taken_by, 2, 0))
        chances = won.mean(axis=1).tolist()

        def ranked(worth: Floats, best: int) -> tuple[MoveValue[Arrangement], ...]:
            rows = zip(moves, *shortfalls(worth, best), chances, strict=True)
            values = (
                MoveValue(m, max(0.0, float(loss)), float(error), tuple(c)) for m, loss, error, c in rows
            )
            return tuple(sorted(values, key=lambda value: value.loss))

        coins, wins = won.sum(axis=2, dtype=np.float64), winning.chances_by_takers(view)[outcomes]
        at_stake = stakes(view)[outcomes]
        best, advised = (int(np.argmax(worth.mean(axis=1))) for worth in (coins, at_stake))
        return Weighing(
            ranked(coins, best),
            float(coins[best].mean()) - 1,
            float(wins[advised].mean()),
            ranked(wins, advised),
            ranked(at_stake, advised) if is_closing(view) else (),
        )

    def why_good(
        self,
        view: ChorVoliView,
        value: MoveValue[Arrangement],
        rng: Random,
        rivals: Sequence[MoveValue[Arrangement]] = (),
    ) -> Reason:
        return reasons.why_good(view, value, rivals)

    def luck(self, state: ChorVoliRound) -> None:
        return None

    def final_value(self, state: ChorVoliRound, move: Arrangement) -> None:
        return None
