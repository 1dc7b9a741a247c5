"""The batch environment under random play chosen in NumPy, against `hearts` in the same run.

python -m benchmarks.batch
"""

import time
from statistics import fmean

import numpy as np

from benchmarks.hearts import hearts_moves_per_second
from yazdah.adapters import BatchEnv

# Each measurement takes turns with the yardstick, so that a busy machine slows both alike.
TURNS = 8
SECONDS = 0.2


def moves_per_second(env, seed):
    """Observations, legal actions, rewards, new deals and the choice of actions are all in the time."""
    rng, rows, step = np.random.default_rng(seed), np.arange(env.size), env.reset(seed)
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        for _ in range(48):
            step = env.step(step.legal[rows, (rng.random(env.size) * step.counts).astype(int)])
        moves += 48 * env.size
    return moves / spent


if __name__ == "__main__":
    for size, players, rules in [(4096, 2, "basic"), (4096, 4, "traditional"), (256, 2, "basic")]:
        env = BatchEnv("pasur", size, players, rules)
        moves_per_second(env, 0)
        pairs = [
            (moves_per_second(env, turn), hearts_moves_per_second(SECONDS, turn)) for turn in range(TURNS)
        ]
        ours, hearts = map(fmean, zip(*pairs, strict=True))
        print(
            f"{size} tables, {players} players, {rules}: {ours / 1e6:.2f} million moves a second, "
            f"{ours / hearts:.1f} times hearts ({hearts:,.0f})"
        )
