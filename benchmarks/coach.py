"""The coach's figures: python -m benchmarks.coach [reasons|hints|agreement]... [--seeds NAME] [--scale X]"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count, islice
from random import Random
from typing import Any

from benchmarks.review import played
from benchmarks.review_playouts import gain_in_race, parts_of_loss
from yazdah import Match, Reason, bot
from yazdah.coaching import hint, judge, vetted
from yazdah.games import GAMES
from yazdah.reviewing import analyst_of, positions_of, review_move

# These say that a move is better or worse, and not why.
_EMPTY = {"worth_keeping", "wrong_set", "plays_out_best", "close_call"}
_LEAST_PERCENT = 3
# The game, its players, the sample, and the step between its positions: a small one must reach a match's end.
_TABLES = {
    "two players": ("pasur", 2, 4000, 1),
    "three players": ("pasur", 3, 150, 7),
    "teams": ("pasur", 4, 150, 7),
    "Chor Voli": ("chorvoli", 4, 300, 1),
}


def choices(game: str, players: int, seeds: str) -> Iterator[tuple[Match, Any, object]]:
    """Whole matches of `easy` and `medium`: each position with a choice, its view, and the move made."""
    for seed in count():
        match = played(
            game, [("easy", "medium")[(seed + seat) % 2] for seat in range(players)], f"{seeds} {seed}"
        )
        for number, logged in enumerate(match.log, 1):
            for position, move in zip(positions_of(match, number), logged.moves, strict=False):
                view = position.view(position.log[-1].state.read_move(move)[0])
                if game == "chorvoli" or len(view.legal_moves()) > 1:
                    yield position, view, move


def is_empty(reason: Reason) -> bool:
    """Unless it names a cause, and either a fact of the position or a chance that really changes."""
    if reason.code in ("worse_odds", "better_odds"):
        could, had = (int(str(reason.values[key])) for key in ("could", "had"))
        return abs(could - had) < _LEAST_PERCENT
    return reason.code in _EMPTY or not reason.cause


def share(flags: Sequence[bool]) -> str:
    """With Wilson's 95% interval."""
    hits, total, spread = sum(flags), len(flags), 1.96**2
    middle, half = hits + spread / 2, (spread * (hits * (total - hits) / total + spread / 4)) ** 0.5
    low, high = ((middle + sign * half) / (total + spread) for sign in (-1, 1))
    return f"{hits} of {total}, {hits / total:.2%} ({max(low, 0):.2%} to {high:.2%})"


def reasons(seeds: str, scale: float) -> None:
    reviewed = ((view, review_move(at, move)) for at, view, move in choices("pasur", 2, seeds))
    mistakes = islice(
        ((view, move, move.reason) for view, move in reviewed if move.reason), round(300 * scale)
    )
    empty, right, codes, rng = [], [], Counter[str](), Random(seeds)
    for view, move, reason in mistakes:
        empty.append(is_empty(reason))
        codes[reason.cause or "none"] += 1
        if reason.cause == "race":
            right.append(gain_in_race(view, move.advised, move.move, rng) > 0)
        else:
            parts = parts_of_loss(view, move.advised, move.move, rng)
            right.append(parts.get(reason.cause) == max(parts.values()))
    print(f"mistakes with an empty reason: {share(empty)}")
    print(f"the cause named is the largest part: {share(right)}; causes {dict(codes)}")


def hints(seeds: str, scale: float) -> None:
    game, any_other, next_best = GAMES["pasur"], [], []
    for number, (position, view, _) in enumerate(islice(choices("pasur", 2, seeds), round(600 * scale))):
        move, reason = hint(game, view, Random(f"{seeds} {number}"))
        reviewed = review_move(position, move)
        gaps = [value.loss - reviewed.loss for value in reviewed.values if value.loss != reviewed.loss]
        if gaps and max(gaps) >= 0.5:
            any_other.append(not reason or is_empty(reason))
            next_best += any_other[-1:] * (min(gaps) >= 0.5)
    print(f"hints with no reason, where some move is half a point worse: {share(any_other)}")
    print(f"and where every other is: {share(next_best)}")


def agreement(seeds: str, scale: float) -> None:
    """A hint's move, judged as a review would judge it on samples of its own."""
    for table, (game, players, wanted, step) in _TABLES.items():
        analyst, master, mistaken, changed, near = analyst_of(GAMES[game]), bot(game, "master"), [], 0, 0
        sample = islice(choices(game, players, seeds), 0, round(wanted * scale) * step, step)
        for number, (_, view, _) in enumerate(sample):
            rng = Random(f"{seeds} {number}")
            chosen = master.choose(view, rng)
            move = vetted(analyst, view, chosen, rng).move
            verdict = judge(analyst, view, move, Random(f"review {number}"))
            mistaken.append(verdict.is_mistake)
            changed, near = changed + (move != chosen), near + bool(verdict.weighing.stakes)
        print(
            f"{table}: hints called a mistake: {share(mistaken)}; {near} near the end, {changed} not master's"
        )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (reasons, hints, agreement)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--seeds", default="report", help="any other word gives other matches, for tuning")
    parser.add_argument("--scale", type=float, default=1.0, help="the share of the usual sample")
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](asked.seeds, asked.scale)
