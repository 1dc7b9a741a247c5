"""How much noise goes with the luck that is taken out of Pasur, and that no bias comes in.

python -m benchmarks.pasur_luck [SECTION...] [--share FRACTION]
"""

import argparse
from dataclasses import replace
from random import Random

from benchmarks.pasur_strength import SEATINGS, SEED, show
from yazdah import bot
from yazdah.arena import compete
from yazdah.arena.report import Tally
from yazdah.games.pasur import opening, rules
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.yardsticks.luck import luck_of


class OtherDice:
    """`master` with other random numbers. With the same, each game of a pair would repeat the other."""

    def __init__(self):
        self.bot = bot("pasur", "master")

    def choose(self, view, rng):
        return self.bot.choose(view, Random(rng.getrandbits(64)))


def reach(estimate):
    return estimate.high - estimate.mean


def noise(share):
    for rival, name, seating, deals in (
        ("hard", "hard", "two", 1000),
        ("baseline", "baseline", "two", 1000),
        (OtherDice, "master", "two", 1000),
        ("hard", "hard", "teams", 500),
    ):
        players, teams = SEATINGS[seating]
        report = compete(
            "pasur",
            ["master", rival],
            rounds=round(deals * share),
            players=players,
            rules="traditional",
            options={"teams": teams},
            seed=SEED,
            luck=True,
        )
        raw, without = report.standings[0].margin, report.standings[0].margin_without_luck
        rest = f"without luck {without.mean:+.2f} ± {reach(without):.2f}"
        needed = (reach(without) / reach(raw)) ** 2
        show(f"master v {name}, {seating}, {report.deals} deals", raw, f"{rest}, {needed:.2f} of the deals")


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


if __name__ == "__main__":
    sections = {section.__name__: section for section in (noise, bias)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(sections)}; or all")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of deals")
    arguments = parser.parse_args()
    if unknown := set(arguments.sections) - set(sections):
        parser.error(f"unknown section {min(unknown)}")
    for name in arguments.sections or sections:
        sections[name](arguments.share)
