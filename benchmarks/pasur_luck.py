"""How much noise goes with the luck that is taken out of Pasur, and that no bias comes in.

python -m benchmarks.pasur_luck [SECTION...] [--share FRACTION]
"""

import time
from dataclasses import replace
from random import Random

from benchmarks import released
from benchmarks.pasur_strength import SEED, reach, run_sections, show
from yazdah import bot
from yazdah.arena import compete
from yazdah.arena.report import Tally
from yazdah.games.pasur import opening, rules
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.yardsticks.luck import luck_of


def noise(share):
    """With imagined hands, on the same deals as without."""
    table = {"rules": "traditional", "seed": SEED}
    for first, second, name, deals in (
        ("master", released.master, "master v the released master", 50),
        ("hard", "baseline", "hard v baseline", 100),
    ):
        for count in (0, 6):
            began = time.process_time()
            report = compete(
                "pasur", [first, second], rounds=round(deals * share), luck=True, imagine=count, **table
            )
            raw, without = report.standings[0].margin, report.standings[0].margin_without_luck
            rest = (
                f"without luck {without.mean:+.2f} ± {reach(without):.2f}, "
                f"{(reach(without) / reach(raw)) ** 2:.2f} of the deals, "
                f"{(time.process_time() - began) / report.deals:.1f} s each"
            )
            show(f"{name}, {report.deals} deals, imagining {count}", raw, rest)


def bias(share):
    """`easy` stays on side 0 against `random`: moving them round would hide a bias that goes by seat."""
    for preset, players, scores in (
        ("basic", 2, (0, 0)),
        ("traditional", 2, (0, 0)),
        ("traditional", 2, (47, 49)),
        ("basic", 3, (0, 0, 0)),
        ("traditional", 4, (0, 0)),
    ):
        options, rng, lucks, margins = (
            PRESETS[preset],
            Random(f"{SEED} {preset} {players} {scores}"),
            Tally(),
            Tally(),
        )
        for _ in range(round(10_000 * share)):
            first = rules.deal(options, players, opening.shuffle(options, players, rng), None)
            state = first = replace(first, scores=scores)
            while state.to_act:
                (seat,) = state.to_act
                level = "random" if state.sides[seat] else "easy"
                state = state.play(bot("pasur", level).choose(state.view(seat), rng))
            # Few rollouts only add noise.
            lucks.add(luck_of(first, [play.move for play in state.plays], rng, rollouts=4)[0])
            margins.add(state.points[0] - sum(state.points[1:]) / (len(scores) - 1))
        title = f"mean luck, {preset}, {players} players from {scores}, {lucks.count} rounds"
        show(title, lucks.estimate(), f"margin {margins.mean:+.2f}")


def imagined_bias(share):
    """What imagining adds to the luck, where the opponent model reads one seat well and the other badly."""
    options, rng, added = PRESETS["traditional"], Random(f"{SEED} imagined"), Tally()
    players = [bot("pasur", "easy").choose, lambda view, _: min(view.legal_moves())]
    for _ in range(round(2000 * share)):
        state = first = rules.deal(options, 2, opening.shuffle(options, 2, rng), None)
        seed = rng.random()

        def ask(turn, view, seed=seed):
            return {players[view.seat](view, Random(f"{seed} {turn}")): 1.0}

        while state.to_act:
            (move,) = ask(len(state.plays), state.view(state.to_act[0]))
            state = state.play(move)
        moves = [play.move for play in state.plays]
        plain, more = (
            luck_of(first, moves, Random(seed), (), [ask] * 2, count, rollouts=4)[0] for count in (0, 4)
        )
        added.add(more - plain)
    show(f"mean luck that imagining adds, {added.count} rounds", added.estimate())


if __name__ == "__main__":
    run_sections(__doc__, noise, bias, imagined_bias)
