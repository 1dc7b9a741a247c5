"""Two-sided Pasur with every card known."""

from typing import NamedTuple

import numpy as np

from yazdah.errors import YazdahError
from yazdah.games.pasur.consistency import check_round
from yazdah.games.pasur.kernels.state import state_of, unpacked
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurRound
from yazdah.games.pasur.scoring import count_so_far
from yazdah.games.pasur.solver.alpha_beta import best_gain
from yazdah.games.pasur.solver.children import TREE
from yazdah.games.pasur.solver.layout import WORKSPACE
from yazdah.games.pasur.solver.transpositions import TABLE

__all__: list[str] = []


class Solved(NamedTuple):
    value: int
    move: PasurMove
    nodes: int


def solve_round(state: PasurRound) -> Solved:
    """The whole round's margin for the side to act, `early_finish` aside, and a move that gains it."""
    if len(state.scores) != 2:
        raise YazdahError(
            "only two sides can be solved (two players, or four in teams), "
            f"and this match has {len(state.scores)}"
        )
    if not state.to_act:
        raise YazdahError("nobody is to act: the round is over")
    check_round(state)
    work, side = np.zeros(1, WORKSPACE)[0], state.sides[state.to_act[0]]
    ours, theirs = (
        count_so_far(state.options, state.piles[at], state.surs[at]).total for at in (side, 1 - side)
    )
    gain, move = best_gain(work, np.empty(1, TABLE)[0], np.empty(1, TREE)[0], state_of(state))
    return Solved(ours - theirs + gain, unpacked(move), int(work["nodes"]))
