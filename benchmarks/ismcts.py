"""`master` against OpenSpiel's Python ISMCTS with random rollouts, through the arena.

python -m benchmarks.ismcts GAME DEALS [SIMULATIONS]

By default ISMCTS gets the simulations that fit into the CPU time that `master` takes for a move, rounded up,
and two at least, since its first only opens the root.
"""

import sys
import time
from math import ceil

import numpy as np
from open_spiel.python.algorithms.ismcts import ISMCTSBot, ISMCTSFinalPolicyType
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

import yazdah
from yazdah.adapters import Encoding
from yazdah.adapters.openspiel import state_from_view
from yazdah.arena import compete

# About the spread of a round's margin.
EXPLORATION = {"pasur": 8.0, "chorvoli": 1.5}
FEWEST = 2
TRIAL_DEALS = 10


class Ismcts:
    def __init__(self, game, simulations):
        self.encoding, self.simulations = Encoding(game), simulations

    def choose(self, view, rng):
        state, luck = state_from_view(view, rng), np.random.RandomState(rng.getrandbits(32))
        searcher = ISMCTSBot(
            state.get_game(),
            RandomRolloutEvaluator(1, luck),
            EXPLORATION[self.encoding.game],
            self.simulations,
            random_state=luck,
            final_policy_type=ISMCTSFinalPolicyType.MAX_VALUE,
        )
        searcher.set_resampler(lambda state, seat: state.resample_from_infostate(seat, rng.random))
        actions = []
        while (move := self.encoding.to_move(view, actions)) is None:
            actions.append(searcher.step(state))
            state.apply_action(actions[-1])
        return move


class Timed:
    def __init__(self, name, bot):
        self.__name__, self.bot, self.times = name, bot, []

    def choose(self, view, rng):
        start = time.process_time()
        move = self.bot.choose(view, rng)
        self.times.append(time.process_time() - start)
        return move


def contest(game, simulations, deals, seed):
    """`master`'s standing, and each bot's mean seconds for a move."""
    bots = [Timed("master", yazdah.bot(game, "master")), Timed("ismcts", Ismcts(game, simulations))]
    standing = compete(game, bots, rounds=deals, seed=seed).standings[0]
    return standing, *(np.mean(bot.times) for bot in bots)


def main(game, deals, simulations=None):
    contest(game, FEWEST, 2, seed=0)  # compiles the kernels
    if simulations is None:
        _, ours, theirs = contest(game, FEWEST, TRIAL_DEALS, seed=0)
        simulations = max(FEWEST, ceil(FEWEST * ours / theirs))
    standing, ours, theirs = contest(game, int(simulations), int(deals), seed=1)
    margin, wins = standing.margin, standing.wins
    print(f"a move: master {ours * 1e3:.1f} ms, ISMCTS {theirs * 1e3:.1f} ms with {simulations} simulations")
    print(f"master's margin a round: {margin.mean:+.2f} ({margin.low:+.2f} to {margin.high:+.2f})")
    print(f"rounds won: {wins.mean:.1%} ({wins.low:.1%} to {wins.high:.1%})")


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (3, 4) else sys.exit(__doc__)
