"""Train one of the Pasur bots' value networks by self-play.

docs/bots.md gives the commands that made the shipped weights.
"""

import argparse
import time
from pathlib import Path

import numpy as np

from training.pasur_games import SAMPLE, self_play
from yazdah.games import pasur
from yazdah.games.pasur.bots.network import NETWORK, WIDE, WORKSPACE, aligned_zeros
from yazdah.games.pasur.kernels.state import new_states
from yazdah.support.jit import kernel, layer, leaf

SEATINGS = {"two": (2, False), "three": (3, False), "four": (4, False), "teams": (4, True)}
BATCH = 1024
BATCHES_A_CHUNK = 64


@leaf
def first_layer(network, samples, picks, wide, targets):
    for place, pick in enumerate(picks):
        sample = samples[pick]
        layer(wide[place], network.first_bias, network.first, sample.rows, sample.inputs, sample.count)
        targets[place] = sample.target


@kernel(_nrt=False, fastmath=True)
def first_gradient(gradient, samples, picks, errors):
    for place, pick in enumerate(picks):
        sample, error = samples[pick], errors[place]
        for entry in range(sample.count):
            row, value = gradient.first[sample.rows[entry]], sample.inputs[entry]
            for unit in range(WIDE):
                row[unit] += value * error[unit]


@kernel(fastmath=True, error_model="numpy")
def adam_step(weights, gradient, mean, square, rate):
    """It leaves the gradient at zero. The floor keeps unused weights clear of slow subnormal numbers."""
    for place in range(len(weights)):
        slope = gradient[place] + np.float32(1e-15)
        mean[place] += np.float32(0.1) * (slope - mean[place])
        square[place] += np.float32(0.002) * (slope * slope - square[place])
        weights[place] -= rate * mean[place] / (np.sqrt(square[place]) + np.float32(1e-2))
        gradient[place] = 0


def flat(record):
    return record.base.view(np.float32)


def find_gradient(network, gradient, samples, picks):
    """Add the gradient of the squared error over a batch, and return the mean of that error."""
    wide, targets = np.empty((len(picks), WIDE), np.float32), np.empty(len(picks), np.float32)
    first_layer(network, samples, picks, wide, targets)
    narrow = np.maximum(wide @ network["second"] + network["second_bias"], 0)
    errors = narrow @ network["last"] - targets
    narrow_errors = np.outer(errors, network["last"]) * (narrow > 0)
    wide_errors = narrow_errors @ network["second"].T
    wide_errors *= wide > 0
    ones = np.ones_like(errors)
    gradient["last"], gradient["second"] = errors @ narrow, wide.T @ narrow_errors
    gradient["second_bias"], gradient["first_bias"] = ones @ narrow_errors, ones @ wide_errors
    first_gradient(gradient, samples, picks, wide_errors)
    return float(errors @ errors) / len(picks)


def starting_network(path, rng):
    network = aligned_zeros(NETWORK)
    if path:
        for name, weights in np.load(path).items():
            network[name] = weights
    else:
        for name, spread in (("first", 0.03), ("second", 0.12), ("last", 0.2)):
            network[name] = rng.normal(0, spread, network[name].shape)
    return network


def train(seating, positions, rate, start, seed):
    rng = np.random.default_rng(seed)
    players, teams = SEATINGS[seating]
    state = new_states(pasur.PasurOptions(teams=teams), players)[0]
    state["rng"] = rng.integers(1 << 63)
    network, gradient, work = starting_network(start, rng), aligned_zeros(NETWORK), aligned_zeros(WORKSPACE)
    mean, square = np.zeros_like(flat(network)), np.zeros_like(flat(network))
    samples = np.zeros(BATCH * BATCHES_A_CHUNK, SAMPLE)
    chunks = max(1, round(positions / len(samples)))
    for chunk in range(chunks):
        # The rate climbs for a moment, then falls in a line to nothing.
        now = np.float32(rate * min((chunk + 1) / 20, 1 - chunk / chunks))
        errors = []
        for picks in np.array_split(
            rng.permutation(self_play(state, network, work, samples)), BATCHES_A_CHUNK
        ):
            errors.append(find_gradient(network, gradient, samples, picks))
            adam_step(flat(network), flat(gradient), mean, square, now)
        if chunk % 100 == 0:
            print(
                f"{chunk / chunks:4.0%}  error {np.mean(errors):.3f}  {time.process_time():.0f} s", flush=True
            )
    # Inputs that no position has are stored as zeros, which take no room.
    network["first"][square[: network["first"].size].reshape(-1, WIDE).max(axis=1) < 1e-28] = 0
    return {name: network[name].astype(np.float16) for name in NETWORK.names}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seating", choices=SEATINGS)
    parser.add_argument("--positions", type=float, default=100, help="in millions")
    parser.add_argument("--rate", type=float, default=1e-3)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="in place of the weights that the bots use")
    given = parser.parse_args()
    weights = train(given.seating, given.positions * 1e6, given.rate, given.start, given.seed)
    np.savez_compressed(
        given.out or Path(pasur.__file__).parent / "bots" / "weights" / f"{given.seating}.npz", **weights
    )
