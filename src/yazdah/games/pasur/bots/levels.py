"""`medium`, `hard` and `master`: one search, with more or less care."""

from dataclasses import dataclass, replace
from math import ceil, inf
from random import Random
from typing import ClassVar, Self

import numpy as np

from yazdah.core.protocols import checked_share
from yazdah.games.pasur.bots.search.decision import LEVEL
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import near_target
from yazdah.games.pasur.consistency import check_view
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView

__all__: list[str] = []

_FIXED_SEED = 0x9E3779B97F4A7C15


@dataclass(frozen=True, slots=True)
class SearchBot:
    """Tries the moves that look within `breadth` points of the best, on up to `worlds` samples of the hands.

    The network's prior counts as `trust` worlds. Each value is then misjudged by up to `blur` points.
    """

    worlds: int
    breadth: float
    trust: float
    blur: float = 0.0
    temperature: ClassVar[float] = 0.0

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        return _drawn(self._chances(view, rng.getrandbits(64)), rng)

    def _chances(self, view: PasurView, seed: int) -> dict[PasurMove, float]:
        check_view(view)
        own = self._at_table(view.players)
        level = np.array([(own.breadth, own.trust, own.blur, own.temperature)], LEVEL)[0]
        return Search(view, seed, self._plays_for_match(view)).chances(level, own.worlds)

    def _at_table(self, players: int) -> Self:
        return self

    _plays_for_match = staticmethod(near_target)


@dataclass(frozen=True, slots=True)
class MixingBot(SearchBot):
    """Mixes the moves that are nearly as good as the best, so that its hand is harder to read.

    Its search has a fixed seed, so its policy is known exactly, as a best responder needs.
    """

    temperature: ClassVar[float] = 0.04

    def chances(self, view: PasurView) -> dict[PasurMove, float]:
        """The chance of each move that `choose` may give."""
        return self._chances(view, _FIXED_SEED)

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        return _drawn(self.chances(view), rng)

    def hurried(self, share: float) -> Self:
        return replace(self, worlds=ceil(self.worlds * checked_share(share)))

    def _at_table(self, players: int) -> Self:
        """With more hidden hands a world is noisier, and the prior errs too much to rule a move out."""
        return self if players == 2 else replace(self, worlds=2 * self.worlds, breadth=inf, trust=8)


def _drawn(chances: dict[PasurMove, float], rng: Random) -> PasurMove:
    return rng.choices(list(chances), list(chances.values()))[0]


LEVELS = {
    "medium": SearchBot(worlds=2, breadth=3.0, trust=1, blur=1.5),
    "hard": SearchBot(worlds=8, breadth=2.0, trust=8, blur=0.4),
    "master": MixingBot(worlds=1024, breadth=2.0, trust=32),
}
