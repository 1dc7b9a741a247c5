"""Pasur's moves, valued for a review."""

from random import Random

import numpy as np

from yazdah.analysis import MoveValue, Weighing
from yazdah.games.pasur.bots.search import Search
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE
from yazdah.games.pasur.review import reasons
from yazdah.games.pasur.review.forecasts import whole_round
from yazdah.games.pasur.review.outcomes import wins_match
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.solver.solve import solve_round
from yazdah.support.jit import Floats

__all__: list[str] = []

ENGINE = "pasur-1"
_BATCHES = (48, 48, 96, 128, 192, 256, 256, 512)
_SWAPS = 5
# A move stays a candidate for the best until it trails by so many standard errors.
_CLEARLY = 2.5


class PasurAnalyst:
    engine = ENGINE
    unit = "points"
    least_mistake = 1.0

    why_worse = staticmethod(reasons.why_worse)
    why_good = staticmethod(reasons.why_good)

    def weigh(self, view: PasurView, played: PasurMove, rng: Random) -> Weighing[PasurMove]:
        moves = view.legal_moves()
        search = Search(whole_round(view), rng)
        if search.exact:
            found = [np.array(search.solve(packed(move))[:1]) for move in moves]
        elif len(moves) == 1:
            found = [search.priors([packed(played)])]
        else:
            found = _sampled(search, list(map(packed, moves)), moves.index(played))
        most_tried = max(map(len, found))
        best = max((values for values in found if len(values) == most_tried), key=np.mean)
        values = [
            MoveValue(move, *((0.0, 0.0) if wins_match(view, move) else _shortfall(own, best)))
            for move, own in zip(moves, found, strict=True)
        ]
        values.sort(key=lambda value: (value.loss, value.error))
        return Weighing(tuple(values), float(best.mean()))

    def luck(self, state: PasurRound) -> int | None:
        if len(state.scores) != 2 or not state.to_act or len(state.plays) % (HAND_SIZE * state.players):
            return None
        value = solve_round(state).value
        return -value if state.sides[state.to_act[0]] else value


def _shortfall(values: Floats, best: Floats) -> tuple[float, float]:
    """The loss and its standard error, on the worlds in which both were tried."""
    gaps = best[: len(values)] - values
    error = gaps.std(ddof=1) / len(gaps) ** 0.5 if len(gaps) > 1 else 0.0
    return max(0.0, float(gaps.mean())), float(error)


def _sampled(search: Search, moves: list[int], played: int) -> list[Floats]:
    """Each move's value by world. All start on the same worlds, and those out of the running stop early."""
    found: list[Floats] = [np.empty(0)] * len(moves)
    running = list(range(len(moves)))
    for count in _BATCHES:
        batch = search.roll_out([moves[place] for place in running], search.sample_worlds(count, _SWAPS))
        for place, values in zip(running, batch, strict=True):
            found[place] = np.concatenate([found[place], values])
        best = max(running, key=lambda place: found[place].mean())
        # A rare sur may not have shown itself yet.
        doubt = 8 / len(found[best])
        behind = {place: _shortfall(found[place], found[best]) for place in running}
        rivals = [place for place, (loss, error) in behind.items() if loss < _CLEARLY * error + doubt]
        running = sorted({*rivals, played})
        against = [found[place] for place in rivals if place != played]
        if all(_is_settled(found[played], values, doubt) for values in against):
            break
    return found


def _is_settled(played: Floats, rival: Floats, doubt: float) -> bool:
    """Whether more worlds could no longer change what is said of the played move."""
    gap, (_, error) = float(rival.mean() - played.mean()), _shortfall(played, rival)
    if gap + 2 * error + doubt < 0.5:
        return True
    return error + doubt / 4 < (0.25 if gap - _CLEARLY * error > 2 else 0.1)
