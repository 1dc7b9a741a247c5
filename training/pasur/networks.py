"""Train the Pasur bots' networks for one seating, by self-play. Run the same command again to resume.

Each file of weights holds the commands that made it: python -m training.pasur.networks two --history
"""

import argparse
import pickle
import shlex
import sys
import time
from pathlib import Path

import numpy as np

from training.pasur.gradients import SAMPLE
from training.pasur.optimiser import Soap
from training.pasur.self_play import SAMPLES_A_ROUND, self_play
from yazdah.games.pasur import PasurOptions
from yazdah.games.pasur.bots.network import weights
from yazdah.games.pasur.bots.network.beliefs import LOG_OFFSET
from yazdah.games.pasur.bots.network.weights import NETWORK, VERSION, numbers_of
from yazdah.games.pasur.bots.network.workspace import WORKSPACE, aligned_zeros
from yazdah.games.pasur.kernels.state import new_states
from yazdah.support.files import replacing

SEATINGS = {"two": (2, False), "three": (3, False), "four": (4, False), "teams": (4, True)}
TRAINED = Path(weights.__file__).parent / "trained"
WARM_UP_STEPS = 40
DECAY = 0.02
STEPS_A_CHECKPOINT = 500


def matrices(network):
    heads = [
        head[name].reshape(len(head[name]), -1) for head in network["heads"] for name in head.dtype.names
    ]
    return [network["first"], *heads, network["reader"], network["belief"]]


class Run:
    """All that training needs to go on."""

    def __init__(self, seating, start, seed):
        rng, (players, teams) = np.random.default_rng(seed), SEATINGS[seating]
        self.states = new_states(PasurOptions(teams=teams), players)
        self.states["rng"] = rng.integers(1 << 63)
        network = aligned_zeros(NETWORK)
        for matrix in matrices(network):
            matrix[:] = rng.normal(0, min(len(matrix) ** -0.5, 0.2), matrix.shape)
        network["belief"][-1] = LOG_OFFSET
        self.numbers, self.commands = numbers_of(network), []
        if start:
            with np.load(start) as stored:
                self.numbers[:], self.commands = stored["weights"], stored["commands"].tolist()
        self.optimisers = [Soap(matrix.shape) for matrix in matrices(network)]
        self.step = 0

    def train(self, steps, batch, rate):
        """Yields the mean squared error now and then, when the run can be saved."""
        network, gradient, work = map(aligned_zeros, (NETWORK, NETWORK, WORKSPACE))
        numbers_of(network)[:] = self.numbers
        self.numbers, samples, errors = numbers_of(network), np.zeros(SAMPLES_A_ROUND, SAMPLE), []
        while self.step < steps:
            seen, squares = self_play(self.states[0], network, gradient, work, samples, batch)
            errors.append(squares / seen)
            # The rate climbs for a moment, then falls in a line to nothing.
            now = np.float32(rate * min((self.step + 1) / WARM_UP_STEPS, 1 - self.step / steps))
            for matrix, slopes, soap in zip(
                matrices(network), matrices(gradient), self.optimisers, strict=True
            ):
                matrix -= now * (soap.step(slopes / np.float32(seen)) + np.float32(DECAY) * matrix)
            numbers_of(gradient)[:] = 0
            self.step += 1
            if self.step % STEPS_A_CHECKPOINT == 0 or self.step == steps:
                yield np.mean(errors)
                errors.clear()


def save(run, command, path):
    # Rounding makes the file smaller by a third, and a value differ by a thousandth of a point.
    rounded = (np.round(run.numbers * 1024) / 1024).astype(np.float16)
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(file, weights=rounded, version=VERSION, commands=[*run.commands, command])


def main(words):
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("seating", choices=SEATINGS)
    parser.add_argument("--positions", type=float, default=100, help="in millions")
    parser.add_argument("--batch", type=int, default=12_000, help="positions a step")
    parser.add_argument("--rate", type=float, default=3e-3)
    parser.add_argument("--start", type=Path, help="weights to go on from")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--out", type=Path, help="in place of the weights that the bots use")
    parser.add_argument("--history", action="store_true", help="only show what made the weights")
    given = parser.parse_args(words)
    out = given.out or TRAINED / f"{given.seating}.npz"
    if given.history:
        with np.load(out) as stored:
            print(f"version {stored['version']}", *stored["commands"], sep="\n")
        return
    command, checkpoint = (
        f"python -m training.pasur.networks {shlex.join(words)}",
        out.with_suffix(".checkpoint"),
    )
    run = Run(given.seating, given.start, given.seed)
    if checkpoint.exists():
        begun_by, vars_of_run = pickle.loads(checkpoint.read_bytes())
        if begun_by != command:
            parser.error(f"{checkpoint} is of another run; delete it, or go on with: {begun_by}")
        vars(run).update(vars_of_run)
    steps = max(1, round(given.positions * 1e6 / given.batch))
    for error in run.train(steps, given.batch, given.rate):
        with replacing(checkpoint) as scratch:
            scratch.write_bytes(pickle.dumps((command, vars(run))))
        print(f"{run.step / steps:4.0%}  error {error:.3f}  {time.process_time():.0f} s", flush=True)
    save(run, command, out)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main(sys.argv[1:])
