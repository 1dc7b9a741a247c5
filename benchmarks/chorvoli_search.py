"""What Chor Voli's `master` spends, and what it loses against the same search with a far larger budget.

python -m benchmarks.chorvoli_search [--rules basic] [--deals 300] [--seed 2025]

Where two budgets choose differently, both moves are valued on the same fresh worlds. Losses are coins a
round, as in benchmarks/chorvoli.py.
"""

import time
from dataclasses import replace
from random import Random

import numpy as np

from benchmarks.chorvoli import trial_from_arguments
from yazdah import bot
from yazdah.games.chorvoli.bots.sampling import sample_opponents, takers
from yazdah.games.chorvoli.kernels.layouts import levels_of

LARGER = 20
FRESH_WORLDS = 20_000
SHARES = (1, 0.25, 0.05)


def think(trial, name, player):
    """Every budget begins with the same worlds for a hand, so that fewer moves differ by luck."""
    times, worlds = [], []

    def timed(view):
        rng, started = Random(len(times)), time.process_time()
        move, sampled = player.searched(view, rng)
        times.append(1000 * (time.process_time() - started))
        worlds.append(sampled)
        return move

    player.choose(trial.views[0][0], Random(0))
    trial.moves[name] = trial.each(timed)
    usual, rare = np.mean(times), np.percentile(times, 99)
    print(f"{name}: {np.mean(worlds):.0f} of {player.worlds} worlds, {usual:.1f} ms, p99 {rare:.0f}")


def main():
    trial, master = trial_from_arguments(__doc__, deals=300), bot("chorvoli", "master")
    think(trial, "larger", replace(master, worlds=LARGER * master.worlds))
    names = [f"share {share}" for share in SHARES]
    for name, share in zip(names, SHARES, strict=True):
        think(trial, name, master.hurried(share))

    def losses(view, *moves):
        if len(set(moves)) == 1:
            return np.zeros(len(names))
        theirs = sample_opponents(view, trial.rng, FRESH_WORLDS)
        coins = (takers(view, levels_of(moves, view.options), theirs) == 0).sum(axis=2).mean(axis=1)
        return coins[0] - coins[1:]

    found = np.array(trial.each(losses, "larger", *names))
    for name, lost in zip(names, np.moveaxis(found, -1, 0), strict=True):
        print(f"{name} differs in {np.mean(lost != 0):.1%} of hands, and loses {trial.figure(lost, 5)}")


if __name__ == "__main__":
    main()
