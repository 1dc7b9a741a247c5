"""Measure the match equity tables: python -m training.pasur.equity

The networks play many rounds to the end. Each round then counts for every score at once, since its course
tells who would have got there first. Scores are worked back from the end of the match.
"""

import argparse
import shlex
import sys
from dataclasses import replace
from pathlib import Path

import numpy as np

from training.pasur.networks import SEATINGS
from yazdah.games.pasur import bots
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import VERSION, trained
from yazdah.games.pasur.bots.network.workspace import MOST_AWAY, WORKSPACE, aligned_zeros
from yazdah.games.pasur.bots.opponent_model import model_move
from yazdah.games.pasur.kernels.state import new_states
from yazdah.games.pasur.kernels.turns import PLAYS, begin, points, roll, shuffle
from yazdah.games.pasur.options import PRESETS
from yazdah.support.files import replacing
from yazdah.support.jit import kernel

COURSE = np.dtype([("points", "i2", 2), ("reached", "i1", (2, MOST_AWAY + 1))])
# Two of several sides may both score nothing, so a score can depend on itself.
SWEEPS = 3


@kernel
def play_rounds(state, limited, courses, network, work):
    """For two sides, `limited` or not in their surs: their points, and the move at which each count came.

    The first of the two leads. Among more than two sides, any pair is taken.
    """
    for course in courses:
        first = roll(state, state.sides) if state.sides > 2 else 0
        pair = (first, (first + 1 + roll(state, state.sides - 1)) % state.sides)
        state.scores[:], course.reached[:] = 0, PLAYS
        for place in range(2):
            state.scores[pair[place]] = state.sur_limit * limited[place]
        shuffle(state)
        begin(state)
        while not state.over:
            play_observed(state, model_move(state, network, work), network, work)
            for place in range(2):
                course.points[place] = count = points(state, pair[place])
                for lower in range(min(count, MOST_AWAY) + 1):
                    course.reached[place, lower] = min(course.reached[place, lower], state.played)


@kernel
def work_back(courses, racing, limited_within):
    """`courses[a, b]` are those in which the leader's surs are limited if `a`, and the other's if `b`."""
    table = np.full((MOST_AWAY + 1, MOST_AWAY + 1), 0.5)
    table[0, 1:], table[1:, 0] = 1, 0
    for together in range(2, 2 * MOST_AWAY + 1):
        for _ in range(SWEEPS):
            for lacks in range(max(1, together - MOST_AWAY), min(together, MOST_AWAY + 1)):
                other, wins = together - lacks, 0.0
                rounds = courses[int(lacks <= limited_within), int(other <= limited_within)]
                for course in rounds:
                    ours, theirs = course.reached[0, lacks], course.reached[1, other]
                    left, others_left = lacks - course.points[0], other - course.points[1]
                    if racing and ours != theirs:
                        wins += ours < theirs
                    elif min(left, others_left) <= 0:
                        wins += (1 + np.sign(others_left - left)) / 2
                    else:
                        wins += 1 - table[others_left, left]
                table[lacks, other] = wins / len(rounds)
    return table


def measure(seating, preset, rounds):
    (players, teams), options = SEATINGS[seating], PRESETS[preset]
    state = new_states(replace(options, teams=teams, early_finish=False), players)[0]
    state["rng"] = 0x2545F4914F6CDD1D
    kinds = 2 if options.sur_limit else 1
    courses, work = np.zeros((kinds, kinds, rounds), COURSE), aligned_zeros(WORKSPACE)
    for limited in np.ndindex(kinds, kinds):
        play_rounds(state, limited, courses[limited], trained(seating), work)
    return work_back(
        courses, options.early_finish, options.target - options.sur_limit if options.sur_limit else 0
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=10_000, help="for each kind of score")
    parser.add_argument("--out", type=Path, default=Path(bots.__file__).with_name("equity.npz"))
    given = parser.parse_args()
    tables = {
        f"{seating} {preset}": measure(seating, preset, given.rounds).astype(np.float16)
        for seating in SEATINGS
        for preset in PRESETS
    }
    command = shlex.join(["python", "-m", "training.pasur.equity", *sys.argv[1:]])
    with replacing(given.out) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, version=VERSION, commands=[command], **tables)
