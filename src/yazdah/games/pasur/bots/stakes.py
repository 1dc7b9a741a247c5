"""What a position is worth: its margin, or near the target the chance of winning the match.

As in backgammon, the chance comes from a match equity table: `equity[a, b]` is how often a side that lacks
`a` points and leads the next round beats one that lacks `b`. `training.pasur.equity` measures one for each
seating and preset.
"""

from functools import cache
from importlib.resources import files
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from yazdah.games.pasur.bots.heuristics import margin
from yazdah.games.pasur.bots.network.values import evaluate
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import MOST_AWAY, Workspace
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import POINTS_A_ROUND, points, seat_after, side_of
from yazdah.games.pasur.options import PRESETS, PasurOptions
from yazdah.games.pasur.rules import PasurView
from yazdah.support.jit import inlined, leaf

__all__: list[str] = []

# A lead's variance grows by about this much for each point played for.
_VARIANCE = 4.0
# The rest of a round is averaged over these many standard deviations.
_SWINGS = np.linspace(-2.4, 2.4, 13)
_SWING_CHANCES = np.exp(-(_SWINGS**2) / 2) / np.exp(-(_SWINGS**2) / 2).sum()
# A match, in points, so that the same tolerances serve for both. The margin adds less than `_ASIDE`.
_MATCH = 30.0
_ASIDE, _HALF_ASIDE = 2.0, 20.0
_SURS_A_ROUND = 0.6


def near_target(view: PasurView) -> bool:
    """Whether this round may well end the match. Until then the chance grows evenly with the margin."""
    options = view.options
    most = max(score + surs * options.sur_points for score, surs in zip(view.scores, view.surs, strict=True))
    return most + _round_worth(options) >= options.target


def set_stakes(work: Workspace, options: PasurOptions, seating: str) -> None:
    """Play for the match, by the nearest preset's table, in rounds as rich as these."""
    preset = "traditional" if options.early_finish else "basic"
    work["for_match"], work["equity"] = True, equity_table(seating, preset)
    work["away_scale"] = _round_worth(PRESETS[preset]) / _round_worth(options)


def chance_in(stake: float, expected: float) -> float:
    """Of winning the match, from a move's stake in a search for it, and the margin that the move expects."""
    return min(1.0, max(0.0, (stake - _ASIDE * expected / (abs(expected) + _HALF_ASIDE)) / _MATCH))


@cache
def equity_table(seating: str, preset: str) -> NDArray[np.float16]:
    with (files(__package__) / "equity.npz").open("rb") as file, np.load(file) as stored:
        return np.asarray(stored[f"{seating} {preset}"])


def _round_worth(options: PasurOptions) -> float:
    return POINTS_A_ROUND + options.ten_of_diamonds + _SURS_A_ROUND * options.sur_points


@leaf
def final_stake(state: KernelState, seat: int, work: Workspace) -> float:
    """The worth to this seat of a round that is over."""
    side = side_of(state, seat)
    if not work.for_match:
        return margin(state, side)
    for other in range(state.sides):
        work.gains_to_come[other] = 0
    return match_stake(state, side, margin(state, side), 0, work)


@leaf
def stake(state: KernelState, seat: int, network: Network, work: Workspace) -> float:
    """The worth to this seat of a position at the end of a deal or of the round."""
    if state.over:
        return final_stake(state, seat, work)
    expected, sides = evaluate(state, seat, network, work), state.sides
    if not work.for_match:
        return expected
    left = POINTS_A_ROUND + state.ten_of_diamonds
    for other in range(sides):
        left -= points(state, other) - state.surs[other] * state.sur_points
    for other in range(sides):
        lead = evaluate(state, other, network, work) - margin(state, other)
        work.gains_to_come[other] = (left + lead * (sides - 1)) / sides
    return match_stake(state, side_of(state, seat), expected, max(left, 1), work)


@leaf
def match_stake(state: KernelState, side: int, expected: float, left: int, work: Workspace) -> float:
    """With more than two sides, the odds against each of the others add up."""
    odds = 1.0
    for other in range(state.sides):
        if other != side:
            chance = _chance_against(state, side, other, left, work)
            odds += (1 - chance) / max(chance, 1e-9)
    return _MATCH / odds + _ASIDE * expected / (abs(expected) + _HALF_ASIDE)


@inlined
def _chance_against(state: KernelState, side: int, other: int, left: int, work: Workspace) -> float:
    """That `side` finishes ahead of `other`, with `left` points of this round still to be won."""
    ours = state.target - state.scores[side] - points(state, side)
    theirs = state.target - state.scores[other] - points(state, other)
    top = max(state.scores[0], state.scores[1], state.scores[2], state.scores[3])
    racing = state.early_finish and top < state.target and left > 0
    we_lead = side_of(state, seat_after(state, state.leader)) == side
    spread, chance = sqrt(_VARIANCE * left * 2 / state.sides) / 2, 0.0
    for place in range(len(_SWINGS) if left else 1):
        our_gain = work.gains_to_come[side] + spread * _SWINGS[place]
        their_gain = work.gains_to_come[other] - spread * _SWINGS[place]
        we_lack, they_lack = ours - our_gain, theirs - their_gain
        if max(we_lack, they_lack) >= 0.5:
            # The side that lacks more has not got there.
            we_lack, they_lack = (
                (max(we_lack, 1.0), they_lack) if we_lack > they_lack else (we_lack, max(they_lack, 1.0))
            )
            found = _equity(we_lack, they_lack, work) if we_lead else 1 - _equity(they_lack, we_lack, work)
        elif racing:
            # Both get there: the one that needs the smaller share of its gain is likely to be first.
            found = (theirs * our_gain) ** 2 / ((theirs * our_gain) ** 2 + (ours * their_gain) ** 2 + 1e-9)
        else:
            found = max(0.0, min(0.5 + (they_lack - we_lack) / 2, 1.0))
        chance += found * (_SWING_CHANCES[place] if left else 1.0)
    return chance


@inlined
def _equity(leader_lacks: float, other_lacks: float, work: Workspace) -> float:
    """From the table, between whole points too."""
    row, column = _place(leader_lacks, work), _place(other_lacks, work)
    top, left = int(row), int(column)
    down, across, table = row - top, column - left, work.equity
    upper = table[top, left] + across * (table[top, left + 1] - table[top, left])
    lower = table[top + 1, left] + across * (table[top + 1, left + 1] - table[top + 1, left])
    return float(upper + down * (lower - upper))


@inlined
def _place(lacks: float, work: Workspace) -> float:
    """The last point is not scaled, so that only a side which has reached the target has won."""
    return float(max(0.0, min(lacks if lacks < 1 else 1 + (lacks - 1) * work.away_scale, MOST_AWAY - 1e-6)))
