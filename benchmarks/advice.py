"""How long advice takes, in CPU time, on positions from bots' games with more or less given."""

import argparse
import os
import subprocess
import sys
from collections.abc import Iterator
from random import Random
from statistics import median
from time import process_time

from yazdah import Match, Position, advise, bot

TABLES = [("pasur", 2), ("pasur", 3), ("pasur", 4), ("chorvoli", 4)]
COMMANDS = [
    ["pasur", "--hand", "5C 7H KS JD", "--pool", "AC 4D 6S 9H"],
    ["chorvoli", "--hand", "AS AH AD KS QS JS 9C 8D 7H KD 6D 2D 3C"],
]


def positions(game: str, players: int, rng: Random) -> Iterator[Position]:
    while True:
        match: Match = Match(game, players, rules=rng.choice(["basic", "traditional"]))
        for seat in match.turns(rng):
            view = match.view(seat)
            if len(view.hand) > 1 and rng.random() < 0.04:
                yield Position.from_view(view)
            match.play(bot(game, "easy").choose(view, rng), seat)


def seconds(whole: Position, names: set[str] | None) -> float:
    given = {name: value for name, value in whole.details.items() if names is None or name in names}
    start, options = process_time(), whole.options.as_dict()
    advise(Position(whole.game, whole.hand, players=whole.players, rules="basic", options=options, **given))
    return process_time() - start


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--positions", type=int, default=40)
    count = parser.parse_args().positions
    for game, players in TABLES:
        source = positions(game, players, Random(players))
        found = [next(source) for _ in range(count)]
        # Kernels are loaded first.
        for whole in found[:3]:
            seconds(whole, None)
        for label, names in (("cards", {"pool"}), ("and scores", {"pool", "scores", "round"}), ("all", None)):
            times = [seconds(whole, names) for whole in found]
            print(f"{game} {players}, {label}: median {median(times):.2f} s, most {max(times):.2f} s")
    for words in COMMANDS:
        before = sum(os.times()[2:4])
        subprocess.run([sys.executable, "-m", "yazdah", "advise", *words], check=True, capture_output=True)
        print(f"yazdah advise {words[0]}, with its start: {sum(os.times()[2:4]) - before:.2f} s")


if __name__ == "__main__":
    main()
