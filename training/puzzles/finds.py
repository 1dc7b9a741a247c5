"""A position with a clear answer that a weak bot misses, and the file in which a run keeps them."""

import json
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from yazdah import Match, MoveValue, Reason, bot
from yazdah.core.protocols import View
from yazdah.games import find_game
from yazdah.puzzles import RULES
from yazdah.reviewing import analyst_of, reason_keys

_MEDIUM_TRIES, _HARD_TRIES = 12, 6
# Of `medium`'s tries.
_OFTEN = 4


@dataclass(frozen=True)
class Find:
    """`gap` is the next move's loss, and `solved` the share of each level's tries that found the answer.

    `reasons` are against `tempting`, each from another seed.
    """

    game: str
    deck: str
    moves: list[str]
    best: list[str]
    tempting: str
    gap: float
    exact: bool
    solved: dict[str, float]
    reasons: list[dict[str, Any]]

    def match(self) -> Match:
        match = Match(self.game, rules=RULES)
        match.deal(self.deck)
        for move in self.moves:
            match.play(move)
        return match


class Candidate(NamedTuple):
    """A find, replayed and given its themes."""

    find: Find
    view: Any
    best: Any
    tempting: Any
    reasons: list[Reason]
    themes: tuple[str, ...]


def reason_from(keys: Mapping[str, Any]) -> Reason:
    notes = tuple(map(reason_from, keys.get("notes", ())))
    return Reason(keys["code"], keys["text"], keys["values"], keys.get("cause", ""), notes)


class Missed(NamedTuple):
    tempting: object
    solved: dict[str, float]


def missed(
    match: Match, view: View, best: Collection[object], easy_tries: int, rng: Random, hasty: object = None
) -> Missed | None:
    """If `easy` errs however its ties fall, or else `medium` often does, or else the move `hasty` is wrong.

    That one comes from a rule of thumb which beginners follow and no level does.
    """
    easy = _errors(match, view, best, "easy", easy_tries, rng)
    medium = _errors(match, view, best, "medium", _MEDIUM_TRIES, rng)
    solved = {"easy": 1 - easy.total() / easy_tries, "medium": 1 - medium.total() / _MEDIUM_TRIES}
    if solved["easy"] and medium.total() < _OFTEN:
        return None if hasty is None or hasty in best else Missed(hasty, solved)
    return Missed((medium if solved["easy"] else easy).most_common(1)[0][0], solved)


def _errors(
    match: Match, view: View, best: Collection[object], level: str, tries: int, rng: Random
) -> Counter[object]:
    made = (bot(match.game, level).choose(view, rng) for _ in range(tries))
    return Counter(move for move in made if move not in best)


def found(
    match: Match,
    views: Sequence[View],
    values: tuple[MoveValue, MoveValue],
    best: Sequence[object],
    gap: float,
    exact: bool,
    weak: Missed,
    rng: Random,
) -> Find | None:
    """None if `master` misses it. `values` are the tempting move's and the best one's.

    The first of `views` is the match's own, and each gives a reason.
    """
    if _errors(match, views[0], best, "master", 1, rng):
        return None
    hard = 1 - _errors(match, views[0], best, "hard", _HARD_TRIES, rng).total() / _HARD_TRIES
    logged, analyst = match.log[-1], analyst_of(find_game(match.game))
    return Find(
        game=match.game,
        deck=" ".join(map(str, logged.deck)),
        moves=list(map(str, logged.moves)),
        best=list(map(str, best)),
        tempting=str(weak.tempting),
        gap=round(gap, 3),
        exact=exact,
        solved={**weak.solved, "hard": hard},
        reasons=[dict(reason_keys(analyst.why_worse(view, *values, rng))) for view in views],
    )


def line_of(seed: int, find: Find | None) -> str:
    return json.dumps({"seed": seed, "find": find and asdict(find)}) + "\n"


def read_run(path: Path) -> Iterator[tuple[int, Find | None]]:
    """Each seed that is done. A line that an interruption cut short is not."""
    for line in path.read_text().splitlines() if path.exists() else ():
        try:
            keys = json.loads(line)
        except ValueError:
            continue
        yield keys["seed"], keys["find"] and Find(**keys["find"])
