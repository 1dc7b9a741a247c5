"""What a position is worth: its margin, or near the target the chance of winning the match."""

from math import exp, sqrt

from yazdah.games.pasur.bots.features import Workspace
from yazdah.games.pasur.bots.network import Network, evaluate
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import POINTS_A_ROUND, points, side_of
from yazdah.games.pasur.rules import PasurView
from yazdah.support.jit import leaf

__all__: list[str] = []

# A lead's variance grows by about this much for each point played for.
_VARIANCE = 5.0
# The logistic curve with this slope is nearest to the normal one.
_SLOPE = 1.7
# A match, in points, so that the same tolerances serve for both. The margin adds less than one.
_MATCH = 30.0
_HALF_ASIDE = 20.0


def near_target(view: PasurView) -> bool:
    """Whether this round may well end the match."""
    options = view.options
    most = max(score + surs * options.sur_points for score, surs in zip(view.scores, view.surs, strict=True))
    return most + POINTS_A_ROUND + options.ten_of_diamonds >= options.target


@leaf
def stake(state: KernelState, seat: int, for_match: bool, network: Network, work: Workspace) -> float:
    """The worth to this seat of a position at the end of a deal or of the round."""
    expected = evaluate(state, seat, network, work)
    if not for_match:
        return expected
    sides, side, totals = state.sides, side_of(state, seat), work.totals
    pot = POINTS_A_ROUND + state.ten_of_diamonds
    left, banked, top, begun = pot, 0, 0, 0
    for other in range(sides):
        banked += points(state, other)
        left -= points(state, other) - state.surs[other] * state.sur_points
        top, begun = max(top, state.scores[other] + points(state, other)), max(begun, state.scores[other])
    left = 0 if state.over else max(left, 1)
    # A race may be over before the rest of the round is played.
    racing = state.early_finish and begun < state.target and not state.over
    ahead = min(left, sides * (state.target - top)) if racing else left

    most, holders = -1e9, 0
    for other in range(sides):
        lead = expected if other == side else evaluate(state, other, network, work)
        to_come = (banked + left + lead * (sides - 1)) / sides - points(state, other)
        totals[other] = state.scores[other] + points(state, other) + (to_come * ahead / left if left else 0.0)
        holders = 1 if totals[other] > most else holders + (totals[other] == most)
        most = max(most, totals[other])

    aside = expected / (abs(expected) + _HALF_ASIDE)
    still = ahead + sides * max(state.target - most, 0.0)
    if state.over:
        if most >= state.target and holders == 1:
            return _MATCH * int(totals[side] == most) + aside
        still = max(still, pot / 2)
    slope, odds = _SLOPE / sqrt(_VARIANCE * still), 0.0
    for other in range(sides):
        odds += exp(slope * (totals[other] - most))
    return _MATCH * exp(slope * (totals[side] - most)) / odds + aside
