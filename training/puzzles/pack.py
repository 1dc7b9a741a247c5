"""Choose a game's puzzles from a run's finds, and write its file: python -m training.puzzles.pack GAME RUN"""

import argparse
from base64 import b32encode
from collections import Counter
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from pathlib import Path
from statistics import NormalDist

from training.puzzles import chorvoli_choice, pasur_choice
from training.puzzles.finds import Candidate, Find, read_run, reason_from
from yazdah import Position
from yazdah.games import find_game
from yazdah.puzzles import Puzzle, packed

CHOICES = {"pasur": pasur_choice, "chorvoli": chorvoli_choice}
_RATINGS, _EASIEST, _HARDEST = NormalDist(1500, 380), 900, 2200


def candidate_of(find: Find) -> Candidate | None:
    """None if the reasons from different seeds do not agree on what it teaches."""
    match = find.match()
    view, reasons = match.view(match.to_act[0]), list(map(reason_from, find.reasons))
    best, tempting = (match.copy().play(move) for move in (find.best[0], find.tempting))
    first, *others = (find_game(find.game).themes_of(view, best, tempting, reason) for reason in reasons)
    if any(other[0] != first[0] for other in others):
        return None
    themes = tuple(theme for theme in first if all(theme in other for other in others))
    return Candidate(find, view, best, tempting, reasons, themes)


def chosen(game: str, finds: Iterable[Find], count: int) -> list[Candidate]:
    """Without near-duplicates or dull ones. A surplus is cut from the commonest patterns."""
    choice = CHOICES[game]
    fair = (each for find in finds if (each := candidate_of(find)) and not choice.flaw(each))
    distinct = {choice.likeness(each): each for each in reversed(list(fair))}
    seen: Counter[object] = Counter()
    places = []
    for each in reversed(distinct.values()):
        seen[choice.pattern(each)] += 1
        places.append((seen[choice.pattern(each)], len(places), each))
    return [each for *_, each in sorted(places)[:count]]


def id_of(candidate: Candidate) -> str:
    """From what the seat sees, so that no other deck, history or run changes it."""
    position = Position.from_view(candidate.view)
    details = {name: _in_order(name, value) for name, value in position.details.items()}
    text = repr((position.game, sorted(position.hand), sorted(details.items())))
    return b32encode(blake2b(text.encode(), digest_size=5).digest()).decode().lower()


def _in_order(name: str, value: object) -> object:
    return list(map(sorted, value)) if name == "piles" else sorted(value) if name == "pool" else value


def rated(game: str, candidates: Sequence[Candidate]) -> list[Puzzle]:
    """The order of hardness is laid on a bell curve, since only real solvers can tell the distances."""
    low, high = _RATINGS.cdf(_EASIEST), _RATINGS.cdf(_HARDEST)
    ordered = sorted(candidates, key=lambda each: (CHOICES[game].hardness(each), id_of(each)))
    shares = (low + (high - low) * (place + 0.5) / len(ordered) for place in range(len(ordered)))
    return [
        _puzzle(each, round(_RATINGS.inv_cdf(share))) for each, share in zip(ordered, shares, strict=True)
    ]


def _puzzle(candidate: Candidate, rating: int) -> Puzzle:
    find = candidate.find
    return Puzzle(
        id_of(candidate),
        find.game,
        candidate.view.seat,
        tuple(find.best),
        find.tempting,
        candidate.themes,
        rating,
        find.exact,
        find.deck,
        " ".join(find.moves),
    )


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=CHOICES)
    parser.add_argument("run", type=Path)
    parser.add_argument("--out", type=Path, help="by default, the file in the package")
    asked = parser.parse_args(words)
    finds = [find for _, find in sorted(dict(read_run(asked.run)).items()) if find]
    if not finds:
        parser.error(f"there are no finds in {asked.run}")
    puzzles = rated(asked.game, chosen(asked.game, finds, CHOICES[asked.game].COUNT))
    (asked.out or find_game(asked.game).puzzle_file).write_bytes(packed(puzzles))
    print(
        f"{len(puzzles)} puzzles of {len(finds)} finds, {sum(each.exact for each in puzzles)} of them exact"
    )
    for theme in find_game(asked.game).themes:
        ratings = [each.rating for each in puzzles if theme in each.themes]
        first = sum(each.themes[0] == theme for each in puzzles)
        print(
            f"{theme}: {len(ratings)}, first in {first}",
            *(["rated", ratings[0], "to", ratings[-1]] if ratings else ()),
        )


if __name__ == "__main__":
    main()
