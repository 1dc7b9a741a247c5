"""The yardstick for speed: random play of OpenSpiel's `hearts`, driven from Python.

python -m benchmarks.hearts
"""

import time
from random import Random

import pyspiel


def hearts_moves_per_second(seconds: float = 2.0, seed: int = 0) -> float:
    """Moves for each second of CPU time. Every action counts, dealing too, which favours `hearts`."""
    game, rng = pyspiel.load_game("hearts"), Random(seed)
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            # Its chance outcomes are all equally likely, so one cheap call serves for both kinds of turn.
            state.apply_action(rng.choice(state.legal_actions()))
            moves += 1
    return moves / spent


if __name__ == "__main__":
    print(f"hearts: {hearts_moves_per_second():,.0f} moves a second")
