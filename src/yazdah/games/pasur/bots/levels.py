"""`medium`, `hard` and `master`: one search, with more or less care."""

from dataclasses import dataclass
from random import Random

import numpy as np

from yazdah.games.pasur.bots.search import Search
from yazdah.games.pasur.bots.stakes import near_target
from yazdah.games.pasur.consistency import check_view
from yazdah.games.pasur.kernels.state import unpacked
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView
from yazdah.support.jit import Floats

__all__: list[str] = []

_FIRST_WORLDS = 32
_MOST_MOVES = 6
# A move is dropped once it trails by so many standard errors.
_CLEARLY = 2.5


@dataclass(frozen=True, slots=True)
class SearchBot:
    """Tries the moves that look within `breadth` points of the best, on up to `worlds` samples of the hands.

    The network's prior counts as `trust` worlds. Each value is then misjudged by about `blur` points.
    """

    worlds: int
    breadth: float
    trust: float
    blur: float = 0.0
    swaps: int = 3

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        check_view(view)
        for_match = near_target(view)
        search = Search(view, rng, for_match)
        moves = search.choices()
        if len(moves) == 1:
            return unpacked(moves[0])
        if for_match and (winning := [move for move in moves if search.wins_at_once(move)]):
            return unpacked(winning[0])
        if search.exact:
            return unpacked(max(moves, key=search.solve))

        priors = search.priors(moves)
        # The prior knows nothing of the match, nor of stakes beyond those that it was trained on.
        blind = for_match or max(view.options.sur_points, view.options.ten_of_diamonds) > 10
        order = np.argsort(-priors, kind="stable")[: None if blind else _MOST_MOVES]
        if not blind:
            order = order[priors[order] >= priors.max() - self.breadth]
        trust = min(self.trust, 1) if blind else self.trust
        moves, values = self._race(search, [moves[place] for place in order], priors[order], trust)
        # The blur is even and bounded, so that no slip is a howler.
        return unpacked(moves[int(np.argmax([value + self.blur * rng.uniform(-1, 1) for value in values]))])

    def _race(
        self, search: Search, moves: list[int], priors: Floats, trust: float
    ) -> tuple[list[int], Floats]:
        """The moves that stay in the running as the worlds double, and their values."""
        found, values = np.empty((len(moves), 0)), priors
        while len(moves) > 1 and (done := found.shape[1]) < self.worlds:
            worlds = search.sample_worlds(min(max(done, _FIRST_WORLDS), self.worlds - done), self.swaps)
            found = np.hstack([found, search.roll_out(moves, worlds)])
            done = found.shape[1]
            values = (found.sum(axis=1) + trust * priors) / (done + trust)
            if done < self.worlds:
                best = int(np.argmax(values))
                error = (found - found[best]).std(axis=1) / done**0.5
                # A rare sur may not have shown itself yet.
                keep = values[best] - values < _CLEARLY * error + 10 / done
                moves = [move for move, kept in zip(moves, keep, strict=True) if kept]
                found, priors, values = found[keep], priors[keep], values[keep]
        return moves, values


LEVELS = {
    "medium": SearchBot(worlds=2, breadth=3.0, trust=1, blur=1.5),
    "hard": SearchBot(worlds=8, breadth=2.0, trust=8, blur=0.4),
    "master": SearchBot(worlds=512, breadth=2.0, trust=16),
}
