"""How often `plays_like` is right, and whether luck is fair: python -m benchmarks.insights FOLDER

The matches are none of those that calibrated it. They are kept in the folder, so a run can be resumed.
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from pathlib import Path
from typing import NamedTuple

from benchmarks.review import interval
from training.insights.samples import SEATINGS, Sample, samples
from yazdah.games import GAMES
from yazdah.insights.counting import luck_in
from yazdah.insights.levels import calibration_of
from yazdah.insights.summary import insights_of
from yazdah.insights.tally import Tally, banded, seating_of

LINEUPS = {"pasur-two": 50, "pasur-three": 5, "pasur-four": 5, "pasur-teams": 5, "chorvoli": 50}
MATCHES = 4
Z = 1.96


class Player(NamedTuple):
    """A bot's losses over one lineup's matches. `rival` sat after it."""

    level: str
    rival: str
    rules: str
    losses: list[float]


def players_of(matches: Sequence[Sample]) -> Iterator[Player]:
    rules, levels, count = matches[0].rules, matches[0].levels, len(matches[0].levels)
    for place, level in enumerate(levels):
        losses = [loss for turn, each in enumerate(matches) for loss in each.losses((place - turn) % count)]
        yield Player(level, levels[(place + 1) % count], rules, losses)


def share(hits: Iterable[bool]) -> str:
    """With Wilson's 95% interval."""
    counts = Counter(hits)
    right, total = counts[True], counts.total()
    if not total:
        return "not measured"
    middle = (right + Z**2 / 2) / (total + Z**2)
    half = Z * sqrt(right * (total - right) / total + Z**2 / 4) / (total + Z**2)
    return f"{right} of {total}, {right / total:.1%} ({middle - half:.1%} to {middle + half:.1%})"


def accuracy(game: str, lineups: Sequence[Sequence[Sample]]) -> None:
    seating, levels = seating_of(lineups[0][0].sides), GAMES[game].levels

    def guess(losses: Sequence[float]) -> str | None:
        tally = Tally(moves=len(losses), loss=sum(losses), bands={seating: banded(losses)})
        return insights_of(game, tally).plays_like

    guesses = [(player, guess(player.losses)) for matches in lineups for player in players_of(matches)]
    moves = sum(len(player.losses) for player, _ in guesses) / len(guesses)
    print(f"  from {MATCHES} matches, {moves:.0f} moves: {share(p.level == named for p, named in guesses)}")
    for level in levels:
        print(f"    {level} is called {dict(Counter(named for p, named in guesses if p.level == level))}")
    for rules in GAMES[game].presets:
        print(f"    by {rules} rules: {share(p.level == named for p, named in guesses if p.rules == rules)}")
    for rival in levels:
        print(f"    against {rival}: {share(p.level == named for p, named in guesses if p.rival == rival)}")

    enough = calibration_of(game).scales[seating].enough
    pooled = {level: [x for p, _ in guesses if p.level == level for x in p.losses] for level in levels}
    for size in (enough // 4, enough):
        runs = (
            guess(losses[end - size : end]) == level
            for level, losses in pooled.items()
            for end in range(size, len(losses) + 1, size)
        )
        print(f"  from {size} moves{', which are called enough' if size == enough else ''}: {share(runs)}")


def luck(game: str, lineups: Sequence[Sequence[Sample]]) -> None:
    """Cards favour no level, so what is left of the margin should not either."""
    found = defaultdict(list)
    for sample in (sample for matches in lineups for sample in matches):
        for points, moves in sample.rounds:
            for seat, level in enumerate(sample.levels):
                own = sum(loss for mover, loss, _ in moves if mover == seat)
                rest = [(mover, loss) for mover, loss, _ in moves if mover != seat]
                found[level].append(luck_in(sample.sides, points, seat, own, rest))
    for level in GAMES[game].levels:
        margin, cards = (
            interval([getattr(each, key) for each in found[level]]) for key in ("margin", "cards")
        )
        print(f"  {level}: a margin of {margin} a round, of which the cards {cards}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("seatings", nargs="*", metavar="seating", help=", ".join(SEATINGS))
    parser.add_argument("--lineups", type=int, help=f"each plays {MATCHES} matches; a multiple of 5")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.seatings if name not in SEATINGS]:
        parser.error(f"unknown seating {unknown[0]}; there are {', '.join(SEATINGS)}")
    for name in arguments.seatings or SEATINGS:
        played = list(
            samples(arguments.folder, "benchmark", name, arguments.lineups or LINEUPS[name], MATCHES)
        )
        print(name)
        accuracy(SEATINGS[name].game, played)
        luck(SEATINGS[name].game, played)
