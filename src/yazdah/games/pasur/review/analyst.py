"""Pasur's moves, valued for a review."""

from random import Random

from yazdah.analysis import MoveValue, Weighing
from yazdah.games.pasur.bots.network.weights import VERSION
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE
from yazdah.games.pasur.review import reasons
from yazdah.games.pasur.review.forecasts import whole_round
from yazdah.games.pasur.review.outcomes import wins_match
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.solver.solve import solve_round

__all__: list[str] = []

ENGINE = f"pasur-{VERSION}"
_WORLDS = 1536


class PasurAnalyst:
    engine = ENGINE
    unit = "points"
    least_mistake = 1.0

    why_worse = staticmethod(reasons.why_worse)
    why_good = staticmethod(reasons.why_good)

    def weigh(self, view: PasurView, played: PasurMove, rng: Random) -> Weighing[PasurMove]:
        moves = view.legal_moves()
        runners = Search(whole_round(view), rng.getrandbits(64)).weigh(
            list(map(packed, moves)), _WORLDS, packed(played)
        )
        values = [
            MoveValue(move, *((0.0, 0.0) if wins_match(view, move) else figures))
            for move, figures in zip(moves, runners[["loss", "error"]].tolist(), strict=True)
        ]
        values.sort(key=lambda value: (value.loss, value.error))
        return Weighing(tuple(values), float(runners["value"][runners["running"]].max()))

    def luck(self, state: PasurRound) -> int | None:
        if len(state.scores) != 2 or not state.to_act or len(state.plays) % (HAND_SIZE * state.players):
            return None
        value = solve_round(state).value
        return -value if state.sides[state.to_act[0]] else value
