"""Measure how each level's losses are spread: python -m training.insights.calibrate FOLDER [SEATING...]

It writes each game's review/levels.json. Run it whenever a review's engine or a level changes; after the
latter, with an empty folder.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, pairwise
from pathlib import Path

import numpy as np

from training.insights.samples import SEATINGS, Sample, samples
from yazdah.games import GAMES
from yazdah.insights.levels import Scale, calibration_of, calibration_path, chosen
from yazdah.insights.tally import banded, seating_of
from yazdah.reviewing import analyst_of
from yazdah.support.jit import Floats

MATCHES = {"pasur-two": 100, "pasur-three": 25, "pasur-four": 20, "pasur-teams": 20, "chorvoli": 100}
# There are enough moves once the level is right so often.
ACCURACY = 0.9
FOLDS, TRIALS, MOST_ROUNDS = 10, 2000, 1000
# Added to each count, so that one odd move rules no level out.
PRIOR = 0.5


def rounds_of(matches: Sequence[Sample], level: str) -> Iterator[list[float]]:
    """The losses of each round that this level played."""
    for sample in matches:
        for seat in (seat for seat, own in enumerate(sample.levels) if own == level):
            for _, moves in sample.rounds:
                if losses := [loss for mover, loss, _ in moves if mover == seat]:
                    yield losses


def log_odds(weaker: Floats, stronger: Floats) -> Floats:
    """By band, the evidence for the weaker level. Bands are pooled until it never falls as the loss grows."""
    shares = np.stack([weaker / weaker.sum(), stronger / stronger.sum()], axis=1)
    pools: list[tuple[Floats, int]] = []
    for pooled in shares:
        width = 1
        while pools and pools[-1][0][0] * pooled[1] >= pooled[0] * pools[-1][0][1]:
            last, last_width = pools.pop()
            pooled, width = pooled + last, width + last_width
        pools.append((pooled, width))
    return np.repeat([np.log(pooled[0] / pooled[1]) for pooled, _ in pools], [width for _, width in pools])


def fitted(levels: Sequence[str], matches: Sequence[Sample]) -> tuple[Floats, Floats]:
    """By level, the mean loss; and by level and band, the log-likelihood less that of the weakest level."""
    losses = [list(chain(*rounds_of(matches, level))) for level in levels]
    counts = [np.array(banded(own)) + PRIOR for own in losses]
    steps = [-log_odds(weaker, stronger) for weaker, stronger in pairwise(counts)]
    return np.array(list(map(np.mean, losses))), np.cumsum([np.zeros_like(steps[0]), *steps], axis=0)


def enough(levels: Sequence[str], matches: Sequence[Sample]) -> int:
    """Rounds are drawn at random, each judged by figures that were fitted without its match."""
    count, rows = len(levels), defaultdict(list)
    for fold in range(FOLDS):
        means, weights = fitted(levels, [each for place, each in enumerate(matches) if place % FOLDS != fold])
        for level in levels:
            for own in rounds_of(matches[fold::FOLDS], level):
                rows[level].append([*weights @ banded(own), *means * len(own), sum(own), len(own)])
    rng, pools = np.random.default_rng(0), [np.array(rows[level]) for level in levels]
    totals = np.zeros((count, TRIALS, 2 * count + 2))
    for _ in range(MOST_ROUNDS):
        totals += [rng.choice(pool, TRIALS) for pool in pools]
        named = [[chosen(row[:count], row[count:-2], row[-2]) for row in own] for own in totals.tolist()]
        if np.mean(named == np.arange(count)[:, None]) >= ACCURACY:
            return round(float(totals[..., -1].mean()))
    raise SystemExit("these matches are too few to tell the levels apart")


def calibrate(folder: Path, name: str) -> None:
    game = GAMES[SEATINGS[name].game]
    matches = [sample for (sample,) in samples(folder, "calibration", name, MATCHES[name], 1)]
    parts = (
        dict(zip(game.levels, part.round(4).tolist(), strict=True)) for part in fitted(game.levels, matches)
    )
    scale = Scale(enough(game.levels, matches), *parts)
    print(f"{name}: {scale.enough} moves are enough, by {len(matches)} matches")

    calibration_of.cache_clear()
    engine, old = analyst_of(game).engine, calibration_of(game.name)
    scales = {**(old.scales if old.engine == engine else {}), seating_of(matches[0].sides): scale}
    keys = {"engine": engine, "scales": {seating: scales[seating]._asdict() for seating in sorted(scales)}}
    # A line for each level.
    text = json.dumps(keys, indent=2).replace("\n" + 10 * " ", " ").replace("\n" + 8 * " " + "]", " ]")
    calibration_path(game.name).write_text(text + "\n", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="where the matches are kept, so that a run can be resumed")
    parser.add_argument("seatings", nargs="*", metavar="seating", help=", ".join(SEATINGS))
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.seatings if name not in SEATINGS]:
        parser.error(f"unknown seating {unknown[0]}; there are {', '.join(SEATINGS)}")
    for wanted in arguments.seatings or SEATINGS:
        calibrate(arguments.folder, wanted)
