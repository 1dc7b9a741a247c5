"""The `yazdah` command. Each command's module loads what is slow only when it runs."""

import sys
from typing import Annotated

import typer

from yazdah.cli.advise import advise
from yazdah.cli.arena import arena
from yazdah.cli.backup import backup
from yazdah.cli.copy import copy
from yazdah.cli.hint import hint
from yazdah.cli.insights import insights
from yazdah.cli.link import link
from yazdah.cli.moderation.acting import block, remove, unblock
from yazdah.cli.moderation.looking import players, reports, table
from yazdah.cli.play.command import play
from yazdah.cli.puzzles import puzzles
from yazdah.cli.replay import replay
from yazdah.cli.review import review
from yazdah.cli.serve import serve
from yazdah.cli.shared.arguments import plain_arguments
from yazdah.cli.shared.console import complain, forgiving_streams
from yazdah.cli.shared.help import Command
from yazdah.cli.site import site
from yazdah.cli.solve import solve
from yazdah.cli.status import status
from yazdah.cli.verify import verify
from yazdah.errors import YazdahError
from yazdah.games import GAMES
from yazdah.support.text import listed, printable

__all__ = ["main"]

app = typer.Typer(
    help=f"Play and study {listed(game.title for game in GAMES.values())}.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"]},
)
app.add_typer(play, name="play")
app.add_typer(advise, name="advise")
for _command in (
    serve,
    site,
    replay,
    hint,
    solve,
    review,
    insights,
    puzzles,
    arena,
    verify,
    status,
    backup,
    copy,
):
    app.command(cls=Command)(_command)
for _hosts_command in (link, reports, players, table, block, unblock):
    app.command(cls=Command)(_hosts_command)
app.add_typer(remove, name="remove")


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"yazdah {version('yazdah')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version.", callback=_show_version, is_eager=True)
    ] = False,
) -> None:
    pass


def main() -> None:
    """Run the command that `sys.argv` names, and exit with its status."""
    with forgiving_streams():
        try:
            command = typer.main.get_command(app)
            # In place, since on Windows Typer expands wildcards only in the arguments that it fetches itself.
            sys.argv[1:] = list(plain_arguments(command, sys.argv[1:]))
            status = command.main(prog_name="yazdah", standalone_mode=False)
        except typer.Abort:
            status = 1
        except YazdahError as error:
            complain(error)
            status = 1
        except Exception as error:
            # Typer's releases keep their usage errors in different modules, but all have these members.
            if not hasattr(error, "format_message") or not hasattr(error, "exit_code"):
                raise
            message = error.format_message()
            is_help = message.startswith("Usage:")
            print(message if is_help else f"yazdah: {printable(message)} (see --help)", file=sys.stderr)
            status = error.exit_code
    sys.exit(status)
