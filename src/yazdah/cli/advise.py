"""`yazdah advise`: a command for each game."""

import inspect
import json
from collections.abc import Callable, Iterator
from typing import Annotated

import typer

from yazdah import advising
from yazdah.analysis import percent_of
from yazdah.cli.play.house_rules import add_option_flags
from yazdah.cli.shared.console import say
from yazdah.cli.shared.help import Command
from yazdah.cli.shared.progress import getting_ready, progress_bar
from yazdah.cli.shared.teams import players_for
from yazdah.core import Game
from yazdah.core.details import Detail
from yazdah.core.positions import Advice, HasPositions
from yazdah.errors import YazdahError
from yazdah.games import GAMES
from yazdah.reviewing import analyst_of
from yazdah.support.text import listed

__all__: list[str] = []

_METAVARS = {"cards": "CARDS", "piles": "MINE/THEIRS", "number": "N", "numbers": "A,B", "moves": "MOVES"}

advise = typer.Typer(help="Rank the moves of any position.", no_args_is_help=True)


def _command_for(game: Game) -> Callable[..., None]:
    declared = advising.positions_in(game).details

    def command(
        *,
        hand: Annotated[
            str, typer.Option(metavar="CARDS", help="Your cards, with spaces or commas between.")
        ],
        players: Annotated[
            int | None, typer.Option(metavar="N", help=f"How many play: {listed(game.seat_counts, 'or')}.")
        ] = None,
        rules: Annotated[
            str, typer.Option(metavar="PRESET", help=f"{listed(game.presets, 'or')}.")
        ] = "basic",
        seed: Annotated[int, typer.Option(metavar="N", help="The same seed gives the same advice.")] = 0,
        as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
        **flags: object,
    ) -> None:
        details = {detail.name: flags.pop(detail.name) for detail in declared}
        changes = {name: value for name, value in flags.items() if value is not None}
        try:
            count = players_for(game, changes, players)
            position = advising.Position(
                game.name, hand, players=count, rules=rules, options=changes, **details
            )
        except YazdahError as error:
            if not as_json:
                raise
            print(json.dumps({"error": str(error)}))
            raise typer.Exit(1) from None
        with progress_bar() as show, getting_ready(game, show, review=True):
            advice = advising.advise(position, seed)
        if as_json:
            print(json.dumps(advising.advice_keys(position, advice)))
        else:
            say(*_lines(game, advice))

    signature = inspect.signature(command)
    hand, *rest = signature.parameters.values()
    command.__signature__ = signature.replace(parameters=[hand, *map(_flag, declared), *rest])  # type: ignore[attr-defined]
    return add_option_flags(command, game)


def _flag(detail: Detail) -> inspect.Parameter:
    option = typer.Option(metavar=_METAVARS[detail.kind], help=f'{detail.label}. As in "{detail.example}".')
    return inspect.Parameter(
        detail.name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Annotated[str | None, option]
    )


def _lines(game: Game, advice: Advice) -> Iterator[str]:
    unit, describe = analyst_of(game).unit, game.narrator.describe
    best = "best" if advice.best == advice.moves[0].move else f"most {unit}"
    for place, advised in enumerate(advice.moves, 1):
        cost = f"loses {advised.loss:.2f}" + (f" ± {advised.error:.2f}" if advised.error >= 0.005 else "")
        figures = [f"{cost} {unit}" if advised.loss >= 0.005 else best]
        if advised.chances:
            figures.append(", ".join(f"{percent_of(chance)}%" for chance in advised.chances))
        if advised.winning is not None:
            figures.append(f"wins the match {_percent(advised.winning)} of the time")
        yield f"{place:>2}. {describe(advised.move)}: {'; '.join(figures)}"
        if advised.reason:
            yield f"    {advised.reason}"
    if advice.best != advice.moves[0].move:
        yield f"For the match, the best is: {describe(advice.best)}"
    if advice.exact:
        yield "Every card is known, so the losses are exact."
    if advice.assumed:
        yield f"Assumed: {'; '.join(map(str, advice.assumed))}."


def _percent(chance: float) -> str:
    return "under 1%" if chance < 0.01 else "over 99%" if 0.99 < chance < 1 else f"{percent_of(chance)}%"


for _game in GAMES.values():
    if isinstance(_game, HasPositions):
        _summary = f"Rank the moves of a {_game.title} position, from whatever is known of it."
        advise.command(_game.name, cls=Command, help=_summary)(_command_for(_game))
