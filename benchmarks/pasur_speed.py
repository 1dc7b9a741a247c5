"""Random playouts and the solver, against `hearts` in the same run.

python -m benchmarks.pasur_speed
"""

import time
from random import Random
from statistics import fmean

from benchmarks.hearts import hearts_moves_per_second
from benchmarks.pasur_playouts import play_random_rounds
from yazdah import Match
from yazdah.games.pasur.kernels.state import move_buffer, new_states
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.solver.solve import solve_round

# Each measurement takes turns with the yardstick, so that a busy machine slows both alike.
TURNS = 10
YARDSTICK_SECONDS = 0.2


def playouts(rules, players):
    state, moves = new_states(PRESETS[rules], players)[0], move_buffer()
    play_random_rounds(state, 1, moves)
    ours, hearts = [], []
    for turn in range(TURNS):
        start = time.process_time()
        ours.append(play_random_rounds(state, 150_000, moves) / (time.process_time() - start))
        hearts.append(hearts_moves_per_second(YARDSTICK_SECONDS, turn))
    return f"{fmean(ours) / 1e6:.1f} million moves a second, {fmean(ours) / fmean(hearts):.1f} times hearts"


def solving(rules, players, rounds):
    def first_position(seed):
        match = Match("pasur", players, rules=rules)
        match.deal(Random(f"solver {seed}"))
        return match.log[-1].state

    solve_round(first_position(-1))
    times, nodes, hearts = [], [], []
    for turn in range(TURNS):
        for state in map(first_position, range(turn, rounds, TURNS)):
            start = time.process_time()
            nodes.append(solve_round(state).nodes)
            times.append(time.process_time() - start)
        hearts.append(hearts_moves_per_second(YARDSTICK_SECONDS, turn))
    return (
        f"mean {fmean(times) * 1e3:.2f} ms, longest {max(times) * 1e3:.0f} ms, {fmean(nodes):,.0f} nodes, "
        f"the time of {fmean(times) * fmean(hearts):,.0f} hearts moves"
    )


if __name__ == "__main__":
    print(f"hearts: {hearts_moves_per_second():,.0f} moves a second")
    for rules in ("traditional", "basic"):
        for players in (2, 4):
            print(f"playouts, {rules}, {players} players: {playouts(rules, players)}")
    for rules in ("traditional", "basic"):
        print(f"solver, {rules}, 2 players: {solving(rules, 2, 2000)}")
    print(f"solver, traditional, teams: {solving('traditional', 4, 100)}")
