"""The puzzles that come with the package: positions with one clear answer, which a plain player misses."""

import gzip
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from yazdah.core.extras import HasPuzzles
from yazdah.errors import SetupError
from yazdah.games import GAMES, find_game
from yazdah.match import Match
from yazdah.support.text import quoted
from yazdah.support.typevars import Unchecked

__all__ = ["Puzzle", "all_puzzles", "find_puzzle"]

RULES = "traditional"
_COLUMNS = ("id", "rating", "themes", "exact", "seat", "best", "tempting", "deck", "moves")


@dataclass(frozen=True, slots=True)
class Puzzle:
    """`seat` is to act. `best` holds every move that is accepted, and `tempting` what a weak bot plays.

    `themes` come most telling first. `rating` is a first guess at the difficulty, on a scale centred on 1500.
    An `exact` answer is the solver's, since the seat can work out every card.
    """

    id: str
    game: str
    seat: int
    best: tuple[str, ...]
    tempting: str
    themes: tuple[str, ...]
    rating: int
    exact: bool
    _deck: str = field(repr=False)
    _moves: str = field(repr=False)

    def match(self) -> Match[Unchecked, Unchecked]:
        """A new match at the position. It knows the deck: show a solver only the seat's view."""
        match: Match[Unchecked, Unchecked] = Match(self.game, rules=RULES)
        match.deal(self._deck)
        for move in self._moves.split():
            match.play(move)
        return match

    @property
    def record(self) -> str:
        """The text of that match's record."""
        return self.match().dumps()

    def accepts(self, move: str) -> bool:
        """Whether this is an answer, however it is typed. What is no legal move there is a MoveError."""
        return str(self.match().play(move, self.seat)) in self.best


def all_puzzles(game: str) -> Sequence[Puzzle]:
    """A game's puzzles, the easiest first; none if it has none."""
    return _library(find_game(game).name)


def find_puzzle(id: str) -> Puzzle:
    """The puzzle with this id, of whichever game; or a SetupError."""
    if not isinstance(id, str) or id not in _by_id():
        raise SetupError(f"there is no puzzle {quoted(str(id))}")
    return _by_id()[id]


@cache
def _library(name: str) -> tuple[Puzzle, ...]:
    game = GAMES[name]
    return unpacked(name, game.puzzle_file.read_bytes()) if isinstance(game, HasPuzzles) else ()


@cache
def _by_id() -> Mapping[str, Puzzle]:
    return {puzzle.id: puzzle for name in GAMES for puzzle in _library(name)}


def unpacked(game: str, data: bytes) -> tuple[Puzzle, ...]:
    _, *lines = gzip.decompress(data).decode().splitlines()
    return tuple(_read(game, line) for line in lines)


def packed(puzzles: Iterable[Puzzle]) -> bytes:
    """A game's file, as docs/puzzles.md describes it."""
    rows = (_COLUMNS, *map(_row, puzzles))
    return gzip.compress("".join("\t".join(row) + "\n" for row in rows).encode(), mtime=0)


def _read(game: str, line: str) -> Puzzle:
    id, rating, themes, exact, seat, best, tempting, deck, moves = line.split("\t")
    answers, codes = tuple(best.split()), tuple(themes.split())
    return Puzzle(id, game, int(seat), answers, tempting, codes, int(rating), exact == "1", deck, moves)


def _row(puzzle: Puzzle) -> tuple[str, ...]:
    return (
        puzzle.id,
        str(puzzle.rating),
        " ".join(puzzle.themes),
        str(int(puzzle.exact)),
        str(puzzle.seat),
        " ".join(puzzle.best),
        puzzle.tempting,
        puzzle._deck,
        puzzle._moves,
    )
