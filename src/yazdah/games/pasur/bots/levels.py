"""`medium`, `hard` and `master`: one search, with more or less care."""

from dataclasses import dataclass
from random import Random

import numpy as np

from yazdah.games.pasur.bots.search import Study, Values
from yazdah.games.pasur.bots.stakes import near_target
from yazdah.games.pasur.kernels.state import unpacked
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView

__all__: list[str] = []

_FIRST_WORLDS = 32
_MOST_MOVES = 6
# A move is dropped once it trails by so many standard errors.
_CLEARLY = 2.5


@dataclass(frozen=True, slots=True)
class SearchBot:
    """Tries the moves that look within `breadth` points of the best, on up to `worlds` guesses at the hands.

    The first look counts as `trust` worlds. Each value is then misjudged by about `blur` points.
    """

    worlds: int
    breadth: float
    trust: float
    blur: float = 0.0
    swaps: int = 3

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        for_match = near_target(view)
        study = Study(view, rng, for_match)
        moves = study.choices()
        if len(moves) == 1:
            return unpacked(moves[0])
        if for_match and (winning := [move for move in moves if study.wins_at_once(move)]):
            return unpacked(winning[0])
        if study.exact:
            return unpacked(max(moves, key=study.solve))

        looks = study.glance(moves)
        # The first look knows nothing of the match, nor of stakes beyond those that it was trained on.
        blind = for_match or max(view.options.sur_points, view.options.ten_of_diamonds) > 10
        order = np.argsort(-looks, kind="stable")[: None if blind else _MOST_MOVES]
        if not blind:
            order = order[looks[order] >= looks.max() - self.breadth]
        trust = min(self.trust, 1) if blind else self.trust
        moves, values = self._search(study, [moves[place] for place in order], looks[order], trust)
        # The blur is even and bounded, so that no slip is a howler.
        return unpacked(moves[int(np.argmax([value + self.blur * rng.uniform(-1, 1) for value in values]))])

    def _search(
        self, study: Study, moves: list[int], looks: Values, trust: float
    ) -> tuple[list[int], Values]:
        """The moves that stay in the running as the worlds double, and their values."""
        found, values = np.empty((len(moves), 0)), looks
        while len(moves) > 1 and (done := found.shape[1]) < self.worlds:
            worlds = study.imagine(min(max(done, _FIRST_WORLDS), self.worlds - done), self.swaps)
            found = np.hstack([found, study.roll_out(moves, worlds)])
            done = found.shape[1]
            values = (found.sum(axis=1) + trust * looks) / (done + trust)
            if done < self.worlds:
                best = int(np.argmax(values))
                error = (found - found[best]).std(axis=1) / done**0.5
                # A rare sur may not have shown itself yet.
                keep = values[best] - values < _CLEARLY * error + 10 / done
                moves = [move for move, kept in zip(moves, keep, strict=True) if kept]
                found, looks, values = found[keep], looks[keep], values[keep]
        return moves, values


LEVELS = {
    "medium": SearchBot(worlds=2, breadth=3.0, trust=1, blur=1.5),
    "hard": SearchBot(worlds=8, breadth=2.0, trust=8, blur=0.4),
    "master": SearchBot(worlds=512, breadth=2.0, trust=16),
}
