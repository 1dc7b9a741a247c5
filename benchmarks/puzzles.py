"""Whether the puzzles' answers hold: python -m benchmarks.puzzles [exact|pasur|chorvoli|levels]..."""

import argparse
from collections.abc import Callable, Mapping, Sequence
from random import Random

import numpy as np

from benchmarks.coach import share
from training.puzzles import chorvoli, pasur
from yazdah import Match, Position, Puzzle, advise, all_puzzles, bot, solve
from yazdah.games.chorvoli.bots.sampling import sample_opponents
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.review.playouts import whole_round

Losses = Mapping[str, float]
# Ten times the most that a review uses.
_PASUR_WORLDS, _CHORVOLI_WORLDS = 15_360, 24_000
# In points: moves that play alike differ by sampling alone.
_ALIKE = 0.1


def solved_losses(puzzle: Puzzle) -> Losses:
    """By the solver for open cards, which shares no search with the bots that found the puzzle."""
    match, margins = puzzle.match(), {}
    for move in match.view(puzzle.seat).legal_moves():
        after: Match = match.copy()
        after.play(move)
        margins[str(move)] = -solve(after).value
    return {move: max(margins.values()) - margin for move, margin in margins.items()}


def _pasur_losses(puzzle: Puzzle, rng: Random) -> Losses:
    view = whole_round(puzzle.match().view(puzzle.seat))
    means = pasur.worths(Search(view, rng.getrandbits(64)), view.legal_moves(), _PASUR_WORLDS).mean(axis=1)
    return dict(zip(map(str, view.legal_moves()), means.max() - means, strict=True))


def _chorvoli_losses(puzzle: Puzzle, rng: Random) -> Losses:
    view = puzzle.match().view(puzzle.seat)
    led = chorvoli.leaders(view, sample_opponents(view, rng, _CHORVOLI_WORLDS))
    return dict(zip(map(str, led.moves), led.losses, strict=True))


def _report(name: str, judged: Sequence[tuple[Puzzle, Losses]], noise: float, least: float) -> None:
    holds, clear = [], []
    for puzzle, losses in judged:
        worst = max(losses.get(move, np.inf) for move in puzzle.best)
        gap = min((loss for move, loss in losses.items() if move not in puzzle.best), default=np.inf)
        holds.append(bool(worst <= noise < gap))
        clear.append(holds[-1] and bool(gap >= least))
        if not clear[-1]:
            print(f"  {puzzle.id}: an answer loses {worst:.3f}, and the next move {gap:.3f}")
    print(f"{name}: the answer holds in {share(holds)}; with the whole gap of {least:g} in {share(clear)}")


def _sampled(game: str, size: int, rng: Random) -> list[Puzzle]:
    estimated = [puzzle for puzzle in all_puzzles(game) if not puzzle.exact]
    return rng.sample(estimated, min(size, len(estimated)))


def exact(size: int, rng: Random) -> None:
    judged = [(puzzle, solved_losses(puzzle)) for puzzle in all_puzzles("pasur") if puzzle.exact]
    _report("Pasur, exact", judged, 0, pasur.LEAST_GAP)


def pasur_sample(size: int, rng: Random) -> None:
    judged = [(puzzle, _pasur_losses(puzzle, rng)) for puzzle in _sampled("pasur", size, rng)]
    _report("Pasur, the others", judged, _ALIKE, pasur.LEAST_GAP)


def chorvoli_sample(size: int, rng: Random) -> None:
    judged = [(puzzle, _chorvoli_losses(puzzle, rng)) for puzzle in _sampled("chorvoli", size, rng)]
    _report("Chor Voli", judged, chorvoli.NOISE, chorvoli.LEAST_GAP)


def levels(size: int, rng: Random) -> None:
    """Who solves them at one try, by thirds of the rating; and advice, which has no history to read."""
    for game in ("pasur", "chorvoli"):
        puzzles = sorted(rng.sample(all_puzzles(game), size), key=lambda puzzle: puzzle.rating)
        views = [puzzle.match().view(puzzle.seat) for puzzle in puzzles]
        for level in ("easy", "medium", "hard", "master", "advise"):
            moves = (
                advise(Position.from_view(view), rng.getrandbits(32)).best
                if level == "advise"
                else bot(game, level).choose(view, rng)
                for view in views
            )
            solved = [str(move) in puzzle.best for move, puzzle in zip(moves, puzzles, strict=True)]
            thirds = ", ".join(f"{third.mean():.0%}" for third in np.array_split(solved, 3))
            print(f"{game}, {level}: {share(solved)}; from the easiest third up {thirds}")


if __name__ == "__main__":
    parts: dict[str, Callable[[int, Random], None]] = {
        "exact": exact,
        "pasur": pasur_sample,
        "chorvoli": chorvoli_sample,
        "levels": levels,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--sample", type=int, default=400, help="puzzles a game; all exact ones are checked")
    parser.add_argument("--seeds", default="report", help="any other word gives another sample and worlds")
    asked = parser.parse_args()
    for name in asked.parts:
        parts[name](asked.sample, Random(f"{asked.seeds} {name}"))
