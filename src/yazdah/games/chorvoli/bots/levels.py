"""`medium`, `hard` and `master`: one search, with more worlds and less prejudice at each level."""

from dataclasses import dataclass
from random import Random

import numpy as np

from yazdah.games.chorvoli.bots.sampling import sample_opponents, shortfalls, takers
from yazdah.games.chorvoli.bots.stakes import stakes, worth_of
from yazdah.games.chorvoli.consistency import check_view
from yazdah.games.chorvoli.kernels.layouts import candidates, levels_of
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []

_STANDARD_ERRORS = 3


@dataclass(frozen=True, slots=True)
class SamplingBot:
    """Tries its candidates on `batches` of worlds, and after each drops those that are clearly behind.

    `fondness` is the human weakness: the coins that it would give up to keep its strongest group whole.
    """

    batches: tuple[int, ...]
    fondness: float

    def choose(self, view: ChorVoliView, rng: Random) -> Arrangement:
        check_view(view)
        moves = candidates(view.hand, view.options)
        levels, at_stake = levels_of(moves, view.options), stakes(view)
        liking = self.fondness * (levels[:, :1] == levels[0, 0])
        running, values, best = np.arange(len(moves)), np.empty((len(moves), 0)), 0
        for worlds in self.batches:
            if len(running) == 1:
                break
            found = takers(view, levels[running], sample_opponents(view, rng, worlds))
            values = np.hstack([values, worth_of(found, at_stake) + liking[running]])
            # Rounded, so that the order of adding cannot settle a tie.
            leading = int(values.mean(axis=1).round(9).argmax())
            best = running[leading]
            behind, error = shortfalls(values, leading)
            # One world in which all goes otherwise must not be ruled out by not having come up yet.
            close = behind <= _STANDARD_ERRORS * (error + 1 / values.shape[1])
            running, values = running[close], values[close]
        return moves[best]


LEVELS = {
    "medium": SamplingBot((12,), fondness=0.8),
    "hard": SamplingBot((32,), fondness=0.3),
    "master": SamplingBot((192, 384, 768, 1536, 3072), fondness=0.0),
}
