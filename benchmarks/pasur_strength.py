"""The Pasur bots' strength and thinking time, on deals that played no part in training or tuning.

python -m benchmarks.pasur_strength [SECTION...]
"""

import argparse
import time
from random import Random

import numpy as np

from benchmarks import pasur_opponents as opponents
from yazdah import Match, bot
from yazdah.arena import compete
from yazdah.arena.report import Tally

SEED = 20_251_111
SEATINGS = {"two": (2, False), "teams": (4, True), "three": (3, False), "four": (4, False)}
OPPONENTS = {"baseline": opponents.baseline, "patient": opponents.patient, "sampler": opponents.sampler}
RUNGS = [("master", "hard"), ("hard", "medium"), ("medium", "easy"), ("easy", "random")]


class Timed:
    """A level, with the processor time of each move that it had a choice in."""

    def __init__(self, level):
        self.bot, self.seconds = bot("pasur", level), []

    def choose(self, view, rng):
        start = time.process_time()
        move = self.bot.choose(view, rng)
        spent = time.process_time() - start
        if len(view.legal_moves()) > 1:
            self.seconds.append(spent)
        return move


def show(title, estimate, rest=""):
    print(f"{title:58} {estimate.mean:+.2f} ± {estimate.high - estimate.mean:.2f}  {rest}", flush=True)


def contest(first, second, seating="two", rules="traditional", **length):
    players, teams = SEATINGS[seating]
    entrant = OPPONENTS.get(first) or Timed(first)
    bots = [entrant, OPPONENTS.get(second, second)]
    report = compete(
        "pasur", bots, players=players, rules=rules, options={"teams": teams}, seed=SEED, **length
    )
    standing, rest = report.standings[0], ""
    if isinstance(entrant, Timed):
        times = np.array(entrant.seconds) * 1e3
        rest = f"mean {times.mean():.2f} ms, p99 {np.percentile(times, 99):.1f} ms"
    if report.unit == "match":
        rest += f", wins {standing.wins.mean:.1%} ({standing.wins.low:.1%} to {standing.wins.high:.1%})"
    show(f"{first} v {second}, {seating}, {rules}, {report.deals} x {report.unit}", standing.margin, rest)


def against_the_cheat(name, player, deals):
    """The arena shows no bot another's hand, so these rounds are played here."""
    tally = Tally()
    for deal in range(deals):
        margins = []
        for seat in range(2):
            match, rng = Match("pasur", rules="traditional"), Random(f"{SEED} moves {deal}")
            match.deal(Random(f"{SEED} deck {deal}"))
            while match.to_act:
                if seat in match.to_act:
                    match.play(player.choose(match.view(seat), rng))
                else:
                    match.play(opponents.cheat(match.log[-1].state, rng))
            margins.append(match.scores[seat] - match.scores[1 - seat])
        tally.add(sum(margins) / 2)
    show(f"{name} v cheat, two, traditional, {deals} x round", tally.estimate())


def traditional():
    for seating in ("two", "teams", "three"):
        contest("master", "baseline", seating, rounds=2000)


def ladder():
    for seating, deals in (("two", 1000), ("teams", 300), ("three", 300), ("four", 200)):
        for rung in RUNGS:
            contest(*rung, seating, rounds=deals)


def basic():
    for seating in ("two", "teams", "three"):
        contest("master", "baseline", seating, "basic", rounds=2000)


def others():
    contest("baseline", "random", rounds=2000)
    against_the_cheat("baseline", opponents.baseline(), 1000)
    against_the_cheat("master", bot("pasur", "master"), 500)
    for level in ("medium", "hard"):
        contest(level, "baseline", rounds=1000)
    contest("master", "patient", rounds=500)
    contest("master", "sampler", rounds=200)
    contest("master", "baseline", matches=60)


def warm_up():
    """Load the compiled code before anything is timed."""
    compete("pasur", ["master", "master"], matches=1, seed=0)


if __name__ == "__main__":
    sections = {section.__name__: section for section in (traditional, basic, ladder, others)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(sections)}; or all")
    chosen = parser.parse_args().sections or list(sections)
    if unknown := set(chosen) - set(sections):
        parser.error(f"unknown section {min(unknown)}")
    warm_up()
    for name in chosen:
        sections[name]()
