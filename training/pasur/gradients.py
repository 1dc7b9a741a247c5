"""What a position is kept as, and the gradient of its error."""

import numpy as np

from yazdah.games.pasur.bots.heuristics import unseen_with
from yazdah.games.pasur.bots.network.beliefs import LOG_OFFSET
from yazdah.games.pasur.bots.network.workspace import LOGS, MOST_INPUTS, NARROW, READING, WIDE
from yazdah.support.jit import kernel, leaf, popcount

SAMPLE = np.dtype(
    [
        ("wide", "f4", WIDE),
        ("middle", "f4", NARROW),
        ("narrow", "f4", NARROW),
        ("inputs", "f4", MOST_INPUTS),
        ("rows", "i2", MOST_INPUTS),
        ("count", "i4"),
        ("head", "i4"),
        ("seat", "i4"),  # whose margin `value` is
        ("learners", "i4"),  # a bit for each seat whose later values it learns from
        ("counted", "i4"),  # the value is not the network's, which has nothing to learn here
        ("value", "f8"),
        ("regret", "f8"),  # how much better the best move was than this one
    ]
)
fast = kernel(_nrt=False, fastmath=True, error_model="numpy")


@leaf
def keep(work, sample):
    """The inputs and the layers of the position that the workspace has just valued."""
    sample.count = work.count
    for place in range(MOST_INPUTS):
        sample.rows[place], sample.inputs[place] = work.rows[place], work.inputs[place]
    for unit in range(WIDE):
        sample.wide[unit] = work.wide[unit]
    for unit in range(NARROW):
        sample.middle[unit], sample.narrow[unit] = work.middle[unit], work.narrow[unit]


@fast
def _back(matrix, slopes, units, errors, width):
    """Add a layer's gradient to `slopes`. Each of the `units` that feed it becomes its own error."""
    for out in range(width):
        slopes[len(units), out] += errors[out]
    for unit in range(len(units)):
        size = units[unit]
        if size > 0:
            error = np.float32(0)
            for out in range(width):
                error += matrix[unit, out] * errors[out]
                slopes[unit, out] += size * errors[out]
            units[unit] = error


@fast
def _back_to_inputs(slopes, seen, errors):
    for entry in range(seen.count + 1):
        row, size = (seen.rows[entry], seen.inputs[entry]) if entry < seen.count else (-1, np.float32(1))
        line = slopes[row]
        for unit in range(len(errors)):
            line[unit] += size * errors[unit]


@fast
def learn_value(network, gradient, sample, error):
    """For half the squared error. It uses the sample up."""
    head, slopes, error = network.heads[sample.head], gradient.heads[sample.head], np.float32(error)
    for unit in range(NARROW):
        slopes.last[unit] += error * sample.narrow[unit]
        sample.narrow[unit] = error * head.last[unit] * (sample.narrow[unit] > 0)
    _back(head.third, slopes.third, sample.middle, sample.narrow, NARROW)
    _back(head.second, slopes.second, sample.wide, sample.middle, NARROW)
    _back_to_inputs(gradient.first, sample, sample.wide)


@fast
def learn_belief(network, gradient, state, seat, work):
    """A Poisson regression of the ranks in a hand, just after the workspace has read that seat's move."""
    hand, unseen = state.hands[seat], unseen_with(state, 0)
    for rank in range(LOGS):
        by_chance = popcount(unseen >> 4 * rank & 15) * popcount(hand) / popcount(unseen)
        error = by_chance * np.exp(min(work.logs[rank] - LOG_OFFSET, 3)) - popcount(hand >> 4 * rank & 15)
        work.logs[rank] = error if work.logs[rank] > 0 or error < 0 else 0
    _back(network.belief, gradient.belief, work.reading[:READING], work.logs, LOGS)
    _back_to_inputs(gradient.reader, work, work.reading)
