"""The chance of winning the match, by the bots' match equity table."""

from collections.abc import Sequence
from math import sqrt

import numpy as np

from yazdah.core.protocols import Seen
from yazdah.core.scores import scores_after
from yazdah.games.pasur.bots.heuristics import margin
from yazdah.games.pasur.bots.network.weights import seating_name
from yazdah.games.pasur.bots.network.workspace import MOST_AWAY, WORKSPACE, aligned_zeros
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import chance_in, match_stake, set_stakes
from yazdah.games.pasur.kernels.state import KernelState, new_states
from yazdah.games.pasur.kernels.turns import POINTS_A_ROUND
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import count_so_far

__all__: list[str] = []

_LONGEST = MOST_AWAY - 2


def chances_by_margin(view: PasurView, search: Search, margins: Sequence[float]) -> list[float]:
    """The mover's, were the round expected to end with each of these margins."""
    options, sides, side = view.options, len(view.scores), view.sides[view.to_act[0]]
    left = (
        POINTS_A_ROUND + options.ten_of_diamonds - sum(count_so_far(options, p, 0).total for p in view.piles)
    )
    table, so_far = _Table(options, search.state), margin(search.state, side)

    def chance(expected: float) -> float:
        lead = expected - so_far
        gains = [(left + (lead * (sides - 1) if other == side else -lead)) / sides for other in range(sides)]
        return table.chance(side, gains, 0 if search.exact else max(left, 1))

    return list(map(chance, margins))


def chances_after(counted: Seen, players: int) -> tuple[float, ...]:
    options, scores = counted.options, scores_after(counted)
    assert isinstance(options, PasurOptions)
    state = new_states(options, players)[0]
    state["scores"][: len(scores)], state["leader"] = scores, counted.leader
    table = _Table(options, state)
    chances = [table.chance(side, [0] * len(scores), 0) + 1e-9 for side in range(len(scores))]
    return tuple(chance / sum(chances) for chance in chances)


class _Table:
    """A race longer than the table is shortened to fit, and leads shrink by the root of that."""

    def __init__(self, options: PasurOptions, state: KernelState) -> None:
        self._state, self._work, sides = np.array([state])[0], aligned_zeros(WORKSPACE), int(state["sides"])
        self._state["early_finish"] = options.early_finish
        set_stakes(self._work, options, seating_name(int(state["players"]), sides))
        last = int(state["scores"][:sides].min())
        if (longest := (options.target - last) * self._work["away_scale"]) > _LONGEST:
            self._work["away_scale"] *= sqrt(_LONGEST / longest)
            self._state["target"] = last + round(_LONGEST / self._work["away_scale"])

    def chance(self, side: int, gains: Sequence[float], unsure: int) -> float:
        """With these `gains` to come in the round, by side, and so many points still open to luck."""
        self._work["gains_to_come"][: len(gains)] = gains
        return chance_in(match_stake(self._state, side, 0.0, unsure, self._work), 0.0)
