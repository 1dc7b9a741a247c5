"""`yazdah play`: a command for each game, `resume` and `list`."""

import shlex
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from yazdah.cli.play.house_rules import add_option_flags
from yazdah.cli.play.listing import list_matches
from yazdah.cli.play.saving import SaveFile, latest_unfinished, matches_folder
from yazdah.cli.play.seating import checked_seats, seat_names, seats_for, split_list, usual_level
from yazdah.cli.play.terminal_match import TerminalMatch
from yazdah.cli.shared.console import fail, say
from yazdah.cli.shared.help import Command
from yazdah.cli.shared.teams import players_for
from yazdah.core import Game
from yazdah.errors import YazdahError
from yazdah.games import GAMES, find_game
from yazdah.match import Match
from yazdah.support.text import listed

__all__: list[str] = []

_INTERRUPTED = 130
_Seed = Annotated[int | None, typer.Option(metavar="N", help="The same seed gives the same cards.")]
_Seats = Annotated[
    str | None, typer.Option(metavar="A,B", help="Who sits where: human or a bot's level, as in human,easy.")
]

play = typer.Typer(help="Play in the terminal, with people and bots.", no_args_is_help=True)


def _command_for(game: Game) -> Callable[..., None]:
    def start(
        players: Annotated[
            int | None, typer.Option(metavar="N", help=f"How many play: {listed(game.seat_counts, 'or')}.")
        ] = None,
        names: Annotated[
            str | None, typer.Option(metavar="A,B", help="The people at this keyboard, as in Sara,Omid.")
        ] = None,
        bot: Annotated[
            str, typer.Option(metavar="LEVEL", help=f"For the other seats: {listed(game.levels, 'or')}.")
        ] = usual_level(game),
        seats: _Seats = None,
        rules: Annotated[
            str, typer.Option(metavar="PRESET", help=f"{listed(game.presets, 'or')}.")
        ] = "basic",
        seed: _Seed = None,
        save: Annotated[
            Path | None, typer.Option(metavar="FILE", help="A new file to keep the record in.")
        ] = None,
        **options: object,
    ) -> None:
        people, given = split_list(names), split_list(seats)
        changes = {name: value for name, value in options.items() if value is not None}
        count = players_for(game, changes, (len(given) or None) if players is None else players)
        seating = seats_for(game, given, count, len(people), bot)
        match: Match = Match(game.name, seat_names(seating, people), rules=rules, options=changes)
        _run(match, seating, seed, _new_file(save))

    return add_option_flags(start, game)


for _game in GAMES.values():
    play.command(_game.name, cls=Command, help=f"Start a match of {_game.title}.")(_command_for(_game))


@play.command(cls=Command)
def resume(
    file: Annotated[
        Path | None, typer.Argument(metavar="[FILE]", help="A record; by default, the latest unfinished.")
    ] = None,
    seats: _Seats = None,
    seed: _Seed = None,
) -> None:
    """Go on with a saved match, or from where any record ends."""
    file = file or latest_unfinished()
    if file is None:
        fail(f"there is no unfinished match in {matches_folder()}; name a file to resume")
    match = Match.load(file)
    if match.over:
        fail(f"{file}: the match is over; `yazdah replay` shows it")
    if match.to_act and not match.log[-1].deck:
        fail(f"{file}: round {len(match.log)} cannot go on, since the record does not tell all its cards")
    game, count = find_game(match.game), len(match.players)
    try:
        usual = seats_for(game, (), count, 1, usual_level(game))
        seating = checked_seats(game, split_list(seats) or match.seats or usual, count)
    except YazdahError as error:
        fail(f"{file}: {error}")
    # A server's proof would not cover the rounds dealt here.
    match._fairness = None
    # Only a file that `play` wrote is replaced: one written by hand keeps its comments and its position.
    _run(match, seating, seed, SaveFile(file, match.dumps() if match.seats else None))


play.command("list", cls=Command)(list_matches)


def _new_file(path: Path | None) -> SaveFile:
    file = SaveFile()
    try:
        if path is not None:
            file.claim(path)
    except FileExistsError:
        resume = f"yazdah play resume {shlex.quote(str(path))}"
        fail(f"{path} exists already; choose another name, or go on with `{resume}`")
    except OSError as error:
        fail(f"{path} cannot be written: {error.strerror}")
    return file


def _run(match: Match, seats: tuple[str, ...], seed: int | None, file: SaveFile) -> None:
    match.seats = seats
    status = 0
    try:
        TerminalMatch(match, seats, seed, file).run()
    except EOFError:
        pass
    except KeyboardInterrupt:
        status = _INTERRUPTED
    finally:
        _save_and_tell(match, file)
    raise typer.Exit(status)


def _save_and_tell(match: Match, file: SaveFile) -> None:
    try:
        file.write(match)
    except OSError as error:
        print(f"\n{match.dumps()}", file=sys.stderr)
        fail(f"the match cannot be saved ({error.strerror or error}); copy the record above into a file")
    path = shlex.quote(str(file.path))
    advice = (
        f"To see it again: yazdah replay {path}" if match.over else f"To go on: yazdah play resume {path}"
    )
    try:
        say("", f"Saved. {advice}")
    except OSError:
        with suppress(OSError):
            print(f"Saved. {advice}", file=sys.stderr)
        raise
