"""The Pasur bots' strength and thinking time, on deals that played no part in training or tuning.

python -m benchmarks.pasur_strength [SECTION...] [--share FRACTION]
"""

import argparse
import time
from dataclasses import dataclass, replace
from random import Random

import numpy as np

from benchmarks import pasur_opponents as opponents
from benchmarks import released
from training.pasur.networks import SEATINGS
from yazdah import Match, bot
from yazdah.arena import compete
from yazdah.arena.report import Tally
from yazdah.games.pasur import opening, rules
from yazdah.games.pasur.bots.levels import SearchBot
from yazdah.games.pasur.bots.search.decision import LEVEL
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import near_target
from yazdah.games.pasur.options import PRESETS

SEED = 20_261_226


class Control:
    """`master`'s network and budget in the released design: the chain's worlds, and no mixing."""

    def choose(self, view, rng):
        search, master = Search(view, rng.getrandbits(64), near_target(view)), bot("pasur", "master")
        # So few worlds start the chain, which then serves the whole search.
        search.sample_worlds(1)
        level = np.array([(master.breadth, master.trust, 0, 0)], LEVEL)[0]
        return min(search.chances(level, master.worlds))


class KnownControl(Control):
    """With a fixed seed, so that a responder knows its policy as exactly as it knows `master`'s."""

    def choose(self, view, rng):
        return super().choose(view, Random(1))

    def chances(self, view):
        return {self.choose(view, None): 1.0}


OPPONENTS = {
    "control": Control(),
    "patient": opponents.patient,
    "sampler": opponents.sampler,
    "released master": released.master,
}
RUNGS = [("master", "hard"), ("hard", "medium"), ("medium", "easy"), ("easy", "random")]


class Timed:
    """A bot, with the processor time of each move that it had a choice in."""

    def __init__(self, timed):
        self.seconds = []
        self.choose = self._timing(timed.choose)
        if hasattr(timed, "chances"):
            self.chances = self._timing(timed.chances)

    def _timing(self, method):
        def timed(view, *rest):
            start = time.process_time()
            answer = method(view, *rest)
            spent = time.process_time() - start
            if len(view.legal_moves()) > 1:
                self.seconds.append(spent)
            return answer

        return timed


def reach(estimate):
    return estimate.high - estimate.mean


def show(title, estimate, rest=""):
    print(f"{title:58} {estimate.mean:+.2f} ± {reach(estimate):.2f}  {rest}", flush=True)


def contest(first, second, seating="two", rules="traditional", **settings):
    players, teams = SEATINGS[seating]
    entrant = Timed(bot("pasur", first)) if first in ("medium", "hard", "master") else first
    bots = [entrant, OPPONENTS.get(second, second)]
    report = compete(
        "pasur", bots, players=players, rules=rules, options={"teams": teams}, seed=SEED, **settings
    )
    standing, rest = report.standings[0], []
    if without := standing.margin_without_luck:
        rest.append(f"without luck {without.mean:+.2f} ± {reach(without):.2f}")
    if isinstance(entrant, Timed):
        times = np.array(entrant.seconds) * 1e3
        rest.append(f"mean {times.mean():.2f} ms, p99 {np.percentile(times, 99):.1f} ms")
    if report.unit == "match":
        rest.append(f"wins {standing.wins.mean:.1%} ({standing.wins.low:.1%} to {standing.wins.high:.1%})")
    title = f"{first} v {second}, {seating}, {rules}, {report.deals} x {report.unit}"
    show(title, standing.margin, ", ".join(rest))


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


def two(share):
    contest("master", "released master", rounds=round(1500 * share), luck=True)


def control(share):
    contest("master", "control", rounds=round(600 * share), luck=True)


def teams(share):
    contest("master", "released master", "teams", rounds=round(900 * share), luck=True)


def basic(share):
    contest("master", "released master", rules="basic", rounds=round(400 * share), luck=True)


def three(share):
    contest("master", "released master", "three", rounds=round(400 * share), luck=True)


def four(share):
    contest("master", "released master", "four", rounds=round(150 * share), luck=True)


def baseline(share):
    contest("master", "baseline", rounds=round(2000 * share), luck=True)


def ladder(share):
    for rung in RUNGS:
        contest(*rung, rounds=round(share * (200 if "master" in rung else 600)))


def others(share):
    against_the_cheat("master", bot("pasur", "master"), round(150 * share))
    contest("master", "patient", rounds=round(150 * share))
    contest("master", "sampler", rounds=round(100 * share))


@dataclass(frozen=True, slots=True)
class MarginBot(SearchBot):
    """It takes a win that is on the table, and otherwise plays for points."""

    @staticmethod
    def _plays_for_match(view):
        return False


def match_play(share):
    """A small search with the match equity table and without, from scores of 42 to 61 to the end."""
    options, wins = PRESETS["traditional"], Tally()
    players = [kind(worlds=32, breadth=1.5, trust=1) for kind in (SearchBot, MarginBot)]
    for number in range(round(2000 * share)):
        won = 0
        for seat in range(2):
            cards, rng, state = Random(f"{SEED} endings {number}"), Random(number), None
            scores = (cards.randrange(42, 62), cards.randrange(42, 62))
            while state is None or not state.winners:
                dealt = rules.deal(options, 2, opening.shuffle(options, 2, cards), state)
                state = dealt if state else replace(dealt, scores=scores)
                while state.to_act:
                    (mover,) = state.to_act
                    state = state.play(players[mover != seat].choose(state.view(mover), rng))
            won += seat in state.winners
        wins.add(100 * (won / 2 - 0.5))
    show(f"playing for the match, % won above half, {wins.count} endings", wins.estimate())


def run_sections(description, *functions):
    sections = {section.__name__: section for section in functions}
    parser = argparse.ArgumentParser(description=description.splitlines()[0])
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"of {', '.join(sections)}; or all")
    parser.add_argument("--share", type=float, default=1.0, help="of the usual number of deals")
    given = parser.parse_args()
    if unknown := set(given.sections) - set(sections):
        parser.error(f"unknown section {min(unknown)}")
    # Load the compiled code before anything is timed.
    compete("pasur", ["master", "master"], rounds=1, seed=0, luck=True)
    for name in given.sections or sections:
        sections[name](given.share)


if __name__ == "__main__":
    run_sections(__doc__, two, control, teams, basic, three, four, baseline, ladder, others, match_play)
