"""Bots' matches with the review's loss for each move, kept in a folder so that a run can be resumed."""

import json
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import NamedTuple

from yazdah import Match, bot
from yazdah.core import View
from yazdah.games import GAMES
from yazdah.games.pasur import PasurView
from yazdah.games.pasur.review.outcomes import wins_match
from yazdah.reviewing import analyst_of, review_rng


class Seating(NamedTuple):
    game: str
    players: int
    options: dict[str, object]


SEATINGS = {
    "pasur-two": Seating("pasur", 2, {}),
    "pasur-three": Seating("pasur", 3, {}),
    "pasur-four": Seating("pasur", 4, {"teams": False}),
    "pasur-teams": Seating("pasur", 4, {"teams": True}),
    "chorvoli": Seating("chorvoli", 4, {}),
}


class Sample(NamedTuple):
    """A match. Each round has its points by side, and each move's seat, loss and number of choices."""

    rules: str
    levels: list[str]
    sides: list[int]
    rounds: list[tuple[list[int], list[tuple[int, float, int]]]]

    def losses(self, seat: int) -> list[float]:
        return [loss for _, moves in self.rounds for mover, loss, _ in moves if mover == seat]


def samples(folder: Path, purpose: str, name: str, lineups: int, repeats: int) -> Iterator[list[Sample]]:
    """So many matches of each lineup. 50 lineups hold every pair of levels under both presets.

    The players move back a seat with each match, and no two purposes share a seed.
    """
    seating = SEATINGS[name]
    engine = analyst_of(GAMES[seating.game]).engine
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / f"{purpose} {name} {engine}.jsonl").open("a+") as file:
        file.seek(0)
        kept = {seed: Sample(*sample) for seed, sample in map(json.loads, file)}
        for lineup in range(lineups):
            seeds = [f"{purpose} {name} {lineup} {repeat}" for repeat in range(repeats)]
            rules, levels = _lineup(seating, lineup, Random(seeds[0]))
            for repeat, seed in enumerate(seeds):
                if seed not in kept:
                    turn = repeat % len(levels)
                    match = Match(seating.game, seating.players, rules=rules, options=seating.options)
                    kept[seed] = sampled(match, levels[turn:] + levels[:turn], Random(seed))
                    print(json.dumps([seed, kept[seed]]), file=file, flush=True)
            yield [kept[seed] for seed in seeds]


def _lineup(seating: Seating, number: int, rng: Random) -> tuple[str, list[str]]:
    """In every five lineups running, each of the first two seats has each level once."""
    game = GAMES[seating.game]
    count, presets = len(game.levels), list(game.presets)
    steps = [0, number // count, *rng.choices(range(count), k=seating.players - 2)]
    return presets[number % len(presets)], [game.levels[(number + step) % count] for step in steps]


def sampled(match: Match, levels: list[str], rng: Random) -> Sample:
    """Play the match out."""
    analyst = analyst_of(GAMES[match.game])
    moves: dict[int, list[tuple[int, float, int]]] = {}
    for seat in match.turns(Random(rng.random())):
        view = match.view(seat)
        move = match.play(bot(match.game, levels[seat]).choose(view, rng), seat)
        # The review's own figure, without the time that its reasons take.
        weighing = analyst.weigh(_for_points_alone(view), move, review_rng(view))
        moves.setdefault(view.number, []).append(
            (seat, round(weighing.of(move).loss, 3), len(weighing.values))
        )
    rounds = [(list(points), moves.get(number, [])) for number, points in enumerate(match.rounds, 1)]
    return Sample(match.rules, levels, list(match.sides), rounds)


def _for_points_alone(view: View) -> View:
    """Near Pasur's target the review searches again for the chance of winning, which changes no loss."""
    if isinstance(view, PasurView) and not any(wins_match(view, move) for move in view.legal_moves()):
        return replace(view, options=replace(view.options, target=500))
    return view
