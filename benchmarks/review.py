"""The review's figures: python -m benchmarks.review [speed|levels|agreement|gain]..."""

import statistics
import sys
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from yazdah import Match, ReviewedMove, bot, review
from yazdah.games import GAMES
from yazdah.reviewing import positions_of

RULES = "traditional"


def played(game: str, levels: Sequence[str], seed: object, rounds: int | None = None) -> Match:
    match, cards, rng = Match(game, len(levels), rules=RULES), Random(f"review {seed}"), Random(0)
    for seat in match.turns(cards):
        match.play(bot(game, levels[seat]).choose(match.view(seat), rng))
        if rounds and len(match.rounds) >= rounds:
            break
    return match


def moves_of(match: Match, seed: int = 0) -> list[ReviewedMove]:
    return [move for reviewed in review(match, seed) for move in reviewed.moves]


def interval(values: Sequence[float]) -> str:
    return f"{statistics.mean(values):.3f} ± {1.96 * statistics.stdev(values) / len(values) ** 0.5:.3f}"


def speed() -> None:
    """`master` is timed on the very positions that are reviewed."""
    moves_of(played("pasur", ["master"] * 2, "warm", 1))
    for levels in (["master", "master"], ["easy", "medium"]):
        thinking = reviewing = first = 0.0
        for seed in range(5):
            match, master = played("pasur", levels, seed), bot("pasur", "master")
            positions = [
                at for number in range(len(match.log)) for at in positions_of(match, number + 1)[:-1]
            ]
            start = time.process_time()
            for position in positions:
                master.choose(position.view(position.to_act[0]), Random(0))
            thinking += (began := time.process_time()) - start
            rounds = review(match)
            next(rounds)
            first += time.process_time() - began
            list(rounds)
            reviewing += time.process_time() - began
        print(
            f"{' against '.join(levels)}, a match to 62: review {reviewing / 5:.2f} s "
            f"(first round {first / 5:.2f} s), master {thinking / 5:.2f} s, ratio {reviewing / thinking:.2f}"
        )


def levels() -> None:
    for name, game in GAMES.items():
        for level in game.levels:
            matches = (played(name, [level] * game.seat_counts[0], seed, 1) for seed in range(40))
            losses = [move.loss for match in matches for move in moves_of(match)]
            print(f"{name} {level}: loses {interval(losses)} a move, over {len(losses)} moves")


def agreement() -> None:
    pairs = [
        pair
        for seed in range(90)
        for match in [played("pasur", ["easy", ["random", "easy", "medium"][seed % 3]], seed, 1)]
        for pair in zip(moves_of(match, 1), moves_of(match, 2), strict=True)
    ]
    either = [(first, second) for first, second in pairs if max(first.loss, second.loss) >= 2]
    both = sum(min(first.loss, second.loss) >= 2 for first, second in either)
    flagged = sum(first.mistake and second.mistake for first, second in either)
    print(f"of {len(either)} moves that lose 2 or more in either review, {both / len(either):.1%} do in both")
    print(f"and {flagged / len(either):.1%} are called a mistake by both")
    sampled = [(a, b) for a, b in pairs if min(a.loss, b.loss) > 0.5 and a.error and b.error]
    spread = statistics.pstdev((a.loss - b.loss) / (a.error**2 + b.error**2) ** 0.5 for a, b in sampled)
    print(f"their differences are {spread:.2f} times what the stated errors predict")


def margin_after(state: Any, move: Any, seat: int, rng: Random) -> int:
    state, player = state.play(move), bot("pasur", "hard")
    while state.to_act:
        state = state.play(player.choose(state.view(state.to_act[0]), rng))
    return int(state.points[seat] - state.points[1 - seat])


def flagged_positions(rounds: int) -> Iterator[tuple[Any, ReviewedMove]]:
    for seed in range(rounds):
        match = played("pasur", ["easy", "easy"], f"gain {seed}", 1)
        for position, move in zip(positions_of(match, 1), moves_of(match), strict=False):
            if move.mistake:
                yield position.log[-1].state, move


def gain() -> None:
    """Both moves are played out by `hard`, with the hands that were really held and a new stock each time."""
    claimed, gained, rng = [], [], Random(0)
    for state, move in flagged_positions(150):
        gains = []
        for _ in range(4):
            fresh, seed = replace(state, stock=tuple(rng.sample(state.stock, len(state.stock)))), rng.random()
            better, made = (
                margin_after(fresh, each, move.seat, Random(seed)) for each in (move.best, move.move)
            )
            gains.append(better - made)
        claimed.append(move.loss)
        gained.append(statistics.mean(gains))
    share = statistics.mean(gained) / statistics.mean(claimed)
    print(
        f"{len(claimed)} flagged moves: claimed {statistics.mean(claimed):.3f}, "
        f"gained {interval(gained)}: {share:.0%}"
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (speed, levels, agreement, gain)}
    for wanted in sys.argv[1:] or parts:
        parts[wanted]()
