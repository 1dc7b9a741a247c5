"""How the rest of a deal tends to go after a move: for reasons that lie further ahead than the next reply."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yazdah.games.pasur.bots.features import Mind
from yazdah.games.pasur.bots.heuristics import between_deals, play_watched
from yazdah.games.pasur.bots.network import Network
from yazdah.games.pasur.bots.opponent_model import favourite
from yazdah.games.pasur.bots.search import Study
from yazdah.games.pasur.kernels.bitsets import CLUBS, card_points
from yazdah.games.pasur.kernels.state import packed, table_of
from yazdah.games.pasur.kernels.turns import Table, points
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.solver.solve import solve_round
from yazdah.support.jit import leaf, popcount

__all__: list[str] = []

_WORLDS, _SWAPS = 192, 4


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
    study = Study(view, rng)
    if study.exact:
        endings = [_best_ending(view, move) for move in moves]
    else:
        worlds = study.imagine(_WORLDS, _SWAPS)
        endings = [worlds.copy() for _ in moves]
        for tables, move in zip(endings, moves, strict=True):
            _finish_deal(tables, packed(move), study.network, study.mind)
    found = np.zeros((len(moves), len(Forecast._fields)))
    for tables, sums in zip(endings, found, strict=True):
        _add_up(tables, study.table, side, sums)
    return [Forecast(*sums) for sums in (found / len(endings[0])).tolist()]


def _best_ending(view: PasurView, move: PasurMove) -> NDArray[Any]:
    state = view.sample(Random(0)).play(move)
    while state.to_act:
        state = state.play(solve_round(state).move)
    return np.array([table_of(state)])


@leaf
def _finish_deal(tables: Any, move: int, network: Network, mind: Mind) -> None:
    for number in range(len(tables)):
        table = tables[number]
        play_watched(table, move)
        while not (table.over or between_deals(table)):
            play_watched(table, favourite(table, network, mind))


@leaf
def _add_up(tables: Any, before: Table, side: int, sums: Any) -> None:
    for number in range(len(tables)):
        table = tables[number]
        for_cards = card_points(table.piles[side], table.ten_of_diamonds)
        # A sur of another side's adds to theirs, or takes one of ours.
        suffered = table.surs[side] < before.surs[side]
        for other in range(table.sides):
            suffered |= other != side and table.surs[other] > before.surs[other]
        sums[0] += points(table, side) > for_cards + table.surs[side] * table.sur_points
        sums[1] += table.last_taker == side
        sums[2] += suffered
        sums[3] += popcount(table.piles[side] & CLUBS)
        sums[4] += for_cards
