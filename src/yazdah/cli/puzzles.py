"""`yazdah puzzles`."""

import json
from collections.abc import Iterator, Sequence
from random import Random
from typing import Annotated

import typer

from yazdah.cli.shared.console import say
from yazdah.cli.shared.records import AsJson
from yazdah.core import Game
from yazdah.core.extras import HasPuzzles
from yazdah.errors import SetupError
from yazdah.games import GAMES, find_game
from yazdah.puzzles import RULES, Puzzle, all_puzzles
from yazdah.support.text import listed, quoted

__all__: list[str] = []

_ANSWERS_SHOWN = 3


def puzzles(
    name: Annotated[str, typer.Argument(metavar="GAME", help=f"{listed(GAMES, 'or')}.", show_default=False)],
    count: Annotated[
        int, typer.Option(metavar="N", min=1, help="How many; all of them, if there are no more.")
    ] = 1,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same puzzles.")
    ] = None,
    theme: Annotated[str | None, typer.Option(metavar="CODE", help="Only puzzles with this theme.")] = None,
    as_json: AsJson = False,
) -> None:
    """Set puzzles: positions with one clear answer. The answers follow the last of them."""
    game = find_game(name)
    if not isinstance(game, HasPuzzles):
        raise SetupError(f"{game.title} has no puzzles")
    drawn = _with_theme(game, theme)
    # All are shuffled, so that a larger count begins with the same puzzles.
    Random(seed).shuffle(drawn)
    del drawn[count:]
    if as_json:
        for puzzle in drawn:
            print(json.dumps(_keys(puzzle)))
    else:
        say(*_questions(game, drawn), *_answers(game, drawn))


def _with_theme(game: Game, theme: str | None) -> list[Puzzle]:
    every = all_puzzles(game.name)
    if theme is None:
        return list(every)
    code = theme.lower().replace("-", "_")
    if fitting := [puzzle for puzzle in every if code in puzzle.themes]:
        return fitting
    others = listed(sorted({own for puzzle in every for own in puzzle.themes}), "or")
    raise SetupError(f"no {game.title} puzzle has the theme {quoted(theme)}; choose {others}")


def _keys(puzzle: Puzzle) -> dict[str, object]:
    names = ("id", "record", "seat", "best", "themes", "rating", "tempting", "exact")
    return {name: getattr(puzzle, name) for name in names}


def _questions(game: HasPuzzles, drawn: Sequence[Puzzle]) -> Iterator[str]:
    for number, puzzle in enumerate(drawn, 1):
        yield f"Puzzle {number} ({puzzle.id}), rated {puzzle.rating}, {RULES} rules"
        yield from (f"  {line}" for line in game.posed(puzzle.match().view(puzzle.seat)))
        yield ""


def _answers(game: Game, drawn: Sequence[Puzzle]) -> Iterator[str]:
    yield from ("", "Answers" if len(drawn) > 1 else "Answer")
    for number, puzzle in enumerate(drawn, 1):
        match = puzzle.match()
        *best, tempting = (
            game.narrator.describe(match.copy().play(move)) for move in (*puzzle.best, puzzle.tempting)
        )
        yield f"{number:>3}. {best[0]}"
        yield from (f"     or {other}" for other in best[1:_ANSWERS_SHOWN])
        if len(best) > _ANSWERS_SHOWN:
            yield f"     or {len(best) - _ANSWERS_SHOWN} more like these"
        yield f"     Not: {tempting}"
        yield f"     Themes: {', '.join(puzzle.themes)}"
