"""How the rest of a deal tends to go after a move: for reasons that lie further ahead than the next reply."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.search.rollouts import finish_deal
from yazdah.games.pasur.kernels.bitsets import CLUBS, card_points
from yazdah.games.pasur.kernels.state import KernelState, packed, state_of
from yazdah.games.pasur.kernels.turns import points
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.solver.solve import solve_round
from yazdah.support.jit import Floats, Records, leaf, popcount

__all__: list[str] = []

_WORLDS = 128


class Forecast(NamedTuple):
    """For the mover's side as the deal ends. The first three are chances, and the others means."""

    seven_for_clubs: float
    last_capture: float
    sur_against: float
    clubs: float
    card_points: float


def whole_round(view: PasurView) -> PasurView:
    """A margin that `early_finish` cut short would compare with nothing, so analysis sets it aside."""
    return replace(view, options=replace(view.options, early_finish=False))


def forecasts(view: PasurView, moves: Sequence[PasurMove], rng: Random) -> list[Forecast]:
    """On the same worlds; along a line of best play, if nothing is hidden."""
    view, side = whole_round(view), view.sides[view.to_act[0]]
    search = Search(view, rng.getrandbits(64))
    if search.exact:
        endings = [_best_ending(view, move) for move in moves]
    else:
        worlds = search.sample_worlds(_WORLDS)
        endings = [worlds.copy() for _ in moves]
        for states, move in zip(endings, moves, strict=True):
            _finish_deals(states, packed(move), search.network, search.work)
    found = np.zeros((len(moves), len(Forecast._fields)))
    for states, sums in zip(endings, found, strict=True):
        _add_up(states, search.state, side, sums)
    return [Forecast(*sums) for sums in (found / len(endings[0])).tolist()]


def _best_ending(view: PasurView, move: PasurMove) -> Records:
    state = view.sample(Random(0)).play(move)
    while state.to_act:
        state = state.play(solve_round(state).move)
    return np.array([state_of(state)])


@leaf
def _finish_deals(states: Records, move: int, network: Network, work: Workspace) -> None:
    for number in range(len(states)):
        finish_deal(states[number], move, network, work)


@leaf
def _add_up(states: Records, before: KernelState, side: int, sums: Floats) -> None:
    for number in range(len(states)):
        state = states[number]
        for_cards = card_points(state.piles[side], state.ten_of_diamonds)
        # A sur of another side's adds to theirs, or takes one of ours.
        suffered = state.surs[side] < before.surs[side]
        for other in range(state.sides):
            suffered |= other != side and state.surs[other] > before.surs[other]
        sums[0] += points(state, side) > for_cards + state.surs[side] * state.sur_points
        sums[1] += state.last_taker == side
        sums[2] += suffered
        sums[3] += popcount(state.piles[side] & CLUBS)
        sums[4] += for_cards
