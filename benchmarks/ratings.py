"""Sets the bots' anchors from arena matches, and measures how soon a rating finds a player's level.

The matches are kept in a folder, in two sets that share no deal: one for the anchors, and a bank from which
simulated players draw their results.
"""

import argparse
import json
import math
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, pairwise, product
from pathlib import Path
from random import Random
from statistics import NormalDist, fmean
from typing import NamedTuple

import numpy as np

from yazdah import Match, bot
from yazdah.arena import compete
from yazdah.server.skill.estimates import FLOOR, NOISE, START, Company, Ending, Skill, after_match, anchored
from yazdah.server.skill.margins import ending_of, margins_over, replays
from yazdah.server.skill.pools import ANCHORS_FILE, Pool

LEVELS = ("random", "easy", "medium", "hard", "master")
SEATINGS = {
    "pasur-2": (2, 2),
    "pasur-3": (3, 3),
    "pasur-4": (4, 4),
    "pasur-2v2": (4, 2),
    "chorvoli-4": (4, 4),
}
BY_PAR = {"chorvoli-4"}
BATCHES, MATCHES, PLAYERS = 8, 30, 500


class Run(NamedTuple):
    """One line-up's share of a batch. Each deal is played from every seat."""

    use: str
    pool: str
    bots: tuple[str, ...]
    deals: int


def plan() -> Iterator[Run]:
    for pair, deals in zip(pairwise(LEVELS), (10, 25, 25, 8), strict=True):
        yield Run("anchors", "pasur-2", pair, deals)
    for weak, strong in combinations_with_replacement(LEVELS, 2):
        apart = LEVELS.index(strong) - LEVELS.index(weak)
        deals = (3, 8, 2, 1, 1) if strong == "master" else (10, 15, 5, 3)
        yield Run("bank", "pasur-2", (weak, strong), deals[apart])
    yield Run("anchors", "chorvoli-4", LEVELS[1:], 12)
    yield Run("anchors", "chorvoli-4", ("random", "easy"), 1)
    for own, faced in product(LEVELS, repeat=2):
        near = abs(LEVELS.index(own) - LEVELS.index(faced)) == 1 and "random" not in (own, faced)
        yield Run("bank", "chorvoli-4", (own, faced), 4 if near or own == faced else 1)
    for pool in ("pasur-3", "pasur-4", "pasur-2v2"):
        for pair, deals in zip(pairwise(LEVELS[:-1]), (1, 3, 3), strict=True):
            yield Run("anchors", pool, pair[::-1], deals)
    # The smallest step, and the one that the larger tables borrow.
    yield Run("anchors", "pasur-2", ("master", "hard"), 14)


def play(folder: Path) -> None:
    """Goes on from what the folder holds. The presets take turns."""
    for batch in range(BATCHES):
        for number, run in enumerate(plan()):
            kept = folder / run.use / run.pool / f"{'-'.join(run.bots)}.{batch}"
            if kept.exists():
                continue
            print(f"Batch {batch + 1} of {BATCHES}: {run.pool}, {', '.join(run.bots)}", file=sys.stderr)
            game, (seats, sides) = run.pool.split("-")[0], SEATINGS[run.pool]
            compete(
                game,
                run.bots,
                matches=run.deals,
                players=seats,
                rules=("basic", "traditional")[batch % 2],
                options={"teams": sides < seats} if game == "pasur" else {},
                seed=1000 * batch + number,
                save=folder / "unfinished" / f"{batch}-{number}",
            )
            kept.parent.mkdir(parents=True, exist_ok=True)
            (folder / "unfinished" / f"{batch}-{number}").rename(kept)


class Result(NamedTuple):
    """One side's match."""

    level: str
    rivals: Sequence[str]
    ending: Ending
    over_rivals: Sequence[float]
    over_par: Sequence[float] | None


def results_in(run: Path) -> Iterator[Result]:
    """Of each side that is the only one of its level, or among its like alone."""
    # Bots of one level play the same match from every seat.
    for text in sorted({path.read_text() for path in run.glob("*.toml")}):
        match = Match.loads(text)
        levels, master = match.players[: len(match.scores)], bot(match.game, LEVELS[-1])
        for side, level in enumerate(levels):
            if levels.count(level) in (1, len(levels)):
                rivals = [other for other in range(len(levels)) if other != side]
                rounds = replays(match, side) if run.parent.name in BY_PAR else None
                yield Result(
                    level,
                    [levels[rival] for rival in rivals],
                    ending_of(match, side),
                    margins_over(match, side, rivals),
                    rounds
                    and [
                        each.margin_over(master.choose(each.state.view(side), Random(0))) for each in rounds
                    ],
                )


def results(folder: Path) -> list[Result]:
    found = []
    for run in sorted(folder.glob("*")):
        if not (kept := run / "results.json").exists():
            kept.write_text(json.dumps(list(results_in(run))))
        found += [Result(*each) for each in json.loads(kept.read_text())]
    return found


def margins_of(result: Result, by_par: bool) -> Sequence[float]:
    return (result.over_par or []) if by_par else result.over_rivals


def fitted(name: str, found: Sequence[Result], by_par: bool, ladder: Pool | None) -> Pool:
    """Least squares over rounds: a margin is a side's strength less its mean rival's, or less `master`'s."""
    seats, sides = SEATINGS[name]
    levels = [level for level in LEVELS if any(level in (each.level, *each.rivals) for each in found)]
    rows, margins, is_skilled = [], [], []
    for each in found:
        rivals = LEVELS[-1:] if by_par else each.rivals
        row = [
            seats / sides * ((level == each.level) - rivals.count(level) / len(rivals)) for level in levels
        ]
        for margin in margins_of(each, by_par):
            rows.append(row)
            margins.append(margin)
            is_skilled.append("random" not in (each.level, *each.rivals))
    strengths = np.linalg.lstsq(rows, margins)[0]
    spread = float((margins - rows @ strengths)[is_skilled].std())
    rounds = fmean(
        len(margins_of(each, by_par)) for each in found if "random" not in (each.level, *each.rivals)
    )
    scale = NOISE * math.sqrt(rounds) / spread
    ratings = dict(zip(levels, START + scale * (strengths - strengths[levels.index("medium")]), strict=True))
    if ladder and "master" not in ratings:
        # It thinks too long with more players to be measured, so its step keeps its two-player proportion.
        easy, hard, master = (ladder.anchors[level] for level in ("easy", "hard", "master"))
        ratings["master"] = ratings["hard"] + (ratings["hard"] - ratings["easy"]) * (master - hard) / (
            hard - easy
        )
    anchors = {level: max(FLOOR, round(rating)) for level, rating in ratings.items()}
    return Pool(name, name.split("-")[0], seats, sides, by_par, round(rounds, 2), round(scale, 1), anchors)


def rating_after(pool: Pool, bank: Mapping[str, Sequence[Result]], margins: bool, rng: Random) -> int:
    """A newcomer plays quick matches against bots. `bank` holds their results by the level faced."""
    skill = Skill()
    for _ in range(MATCHES):
        faced = pool.level_near(skill.rating)
        result, company = rng.choice(bank[faced]), Company((), [[anchored(pool, faced)]] * (pool.sides - 1))
        if margins:
            skill = after_match(pool, skill, company, margins_of(result, pool.by_par), result.ending)
        else:
            ahead = result.ending == "won" if pool.sides == 2 else sum(result.over_rivals) > 0
            skill = after_match(pool, skill, company, [], "walkover" if ahead else "gave_up")
    return skill.rating


def found_shares(pool: Pool, bank: Sequence[Result], margins: bool = True) -> list[float]:
    """By level, how often the rating ends nearest to that level's anchor."""
    banks: dict[str, dict[str, list[Result]]] = {level: defaultdict(list) for level in LEVELS}
    for each in bank:
        banks[each.level][each.rivals[0]].append(each)
    rng = Random(1)
    return [
        fmean(
            pool.level_near(rating_after(pool, banks[level], margins, rng)) == level for _ in range(PLAYERS)
        )
        for level in LEVELS
    ]


def modelled_shares(pool: Pool) -> list[float]:
    """The same, if a rating were the true one with the normal error of that many matches."""
    anchors = list(pool.anchors.values())
    bounds = [-math.inf, *(fmean(pair) for pair in pairwise(anchors)), math.inf]
    errors = (NormalDist(anchor, NOISE / math.sqrt(MATCHES)) for anchor in anchors)
    return [
        error.cdf(high) - error.cdf(low) for error, (low, high) in zip(errors, pairwise(bounds), strict=True)
    ]


def show(label: str, shares: Sequence[float]) -> None:
    print(f"  {label:<24}{''.join(f'{share:8.1%}' for share in shares)}   mean {fmean(shares):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="for the matches; a later run goes on from what it holds")
    parser.add_argument("--write", action="store_true", help=f"replace {ANCHORS_FILE.name}")
    asked = parser.parse_args()
    play(asked.folder)
    pools: dict[str, Pool] = {}
    for name in SEATINGS:
        found, bank = (results(asked.folder / use / name) for use in ("anchors", "bank"))
        pool = pools[name] = fitted(name, found, name in BY_PAR, pools.get("pasur-2"))
        print(f"{name}: {pool.anchors}, from {len(found)} results; {len(bank)} in the bank")
        if not bank:
            show("modelled", modelled_shares(pool))
            continue
        show("as rated", found_shares(pool, bank))
        plain = fitted(name, found, False, None)
        if pool.by_par:
            show("margins without par", found_shares(plain, bank))
        show("wins and losses alone", found_shares(plain, bank, margins=False))
    if asked.write:
        kept = {name: dict(list(pool._asdict().items())[1:]) for name, pool in pools.items()}
        ANCHORS_FILE.write_text(json.dumps(kept, indent=2) + "\n")


if __name__ == "__main__":
    main()
