"""`yazdah arena`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn, TextIO

import typer

from yazdah.cli.shared.arguments import options_from
from yazdah.cli.shared.console import complain, fail
from yazdah.cli.shared.standings import headline, report_lines, signed
from yazdah.cli.shared.teams import players_for
from yazdah.errors import YazdahError
from yazdah.games import GAMES, find_game
from yazdah.support.files import replacing
from yazdah.support.text import listed, printable

if TYPE_CHECKING:
    from yazdah.arena import BotError, Forfeit, Report

__all__: list[str] = []

_PRESETS = dict.fromkeys(preset for game in GAMES.values() for preset in game.presets)
_INTERRUPTED = 130


def arena(
    game: Annotated[str, typer.Argument(help=f"{listed(GAMES, 'or')}.", metavar="GAME")],
    bots: Annotated[
        list[str],
        typer.Argument(
            help="Two or more: levels, Pasur's baseline or responder, or your own as module:name. "
            "The last fills the seats that are left; too many for the table play a round robin.",
            metavar="BOT...",
        ),
    ],
    matches: Annotated[
        int | None,
        typer.Option(metavar="N", help="Whole matches, each played from every seat.", show_default="50"),
    ] = None,
    rounds: Annotated[
        int | None, typer.Option(metavar="N", help="Single rounds instead of whole matches.")
    ] = None,
    players: Annotated[int | None, typer.Option(metavar="N", help="Seats, if not one for each bot.")] = None,
    rules: Annotated[str, typer.Option(metavar="PRESET", help=f"{listed(_PRESETS, 'or')}.")] = "basic",
    option: Annotated[
        list[str] | None, typer.Option("--option", "-o", metavar="NAME=VALUE", help="Change a house rule.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same results.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", help="Processes.", show_default="one a core")
    ] = None,
    dask: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help='Play on this Dask scheduler, or a "local" one.')
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FOLDER", help="Keep every game's record.")] = None,
    round_robin: Annotated[
        bool, typer.Option("--round-robin", help="Play every pair, and rate the bots.")
    ] = False,
    move_seconds: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS",
            help="Your bot forfeits if a move takes longer; 0 for no limit.",
            show_default="60",
        ),
    ] = None,
    forfeit_errors: Annotated[
        bool, typer.Option("--forfeit-errors", help="A bot that raises or plays illegally forfeits too.")
    ] = False,
    jsonl: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write each deal's result as a line of JSON; - to print."),
    ] = None,
    luck: Annotated[bool, typer.Option("--luck", help="Also give the margin with luck taken out.")] = False,
    imagine: Annotated[
        int, typer.Option(metavar="N", help="Take out more luck, by asking two bots about N other hands.")
    ] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play bots against each other, on the same deals from every seat."""
    from yazdah.arena import BotError, compete
    from yazdah.arena.contest import DEFAULT_MATCHES, DEFAULT_MOVE_SECONDS

    if move_seconds is None and dask is None:
        move_seconds = DEFAULT_MOVE_SECONDS
    show = partial(_show, named=len(bots), as_json=as_json, aside=jsonl == "-")
    so_far: list[Report] = []
    try:
        changes = options_from(option or [])
        with _output_aside() as output, _progress(rounds or matches or DEFAULT_MATCHES, so_far) as progress:
            report = compete(
                game,
                bots,
                rounds=rounds,
                matches=matches,
                players=players_for(find_game(game), changes, players),
                rules=rules,
                options=changes,
                seed=seed,
                jobs=jobs,
                dask=dask,
                save=save,
                progress=progress,
                luck=luck,
                imagine=imagine,
                round_robin=round_robin,
                jsonl=output if jsonl == "-" else jsonl,
                move_seconds=move_seconds,
                forfeit_errors=forfeit_errors,
                on_forfeit=partial(_tell_forfeit, save or Path()),
            )
    except BotError as error:
        _fail_with_record(error, save or Path(), as_json)
    except YazdahError as error:
        _fail(str(error), as_json)
    except BrokenPipeError:
        raise
    except OSError as error:
        _fail(f"{error.filename or save or jsonl or 'the arena'}: {error.strerror or error}", as_json)
    except KeyboardInterrupt:
        complain("stopped early")
        if so_far:
            show(so_far[-1])
        raise typer.Exit(_INTERRUPTED) from None
    show(report)


@contextmanager
def _output_aside() -> Iterator[TextIO]:
    """What a bot prints must not spoil the report, even if it comes from compiled code or a child.

    Yields the true standard output.
    """
    sys.stdout.flush()
    kept = os.dup(1)
    try:
        os.dup2(2, 1)
        with open(kept, "w", encoding="utf-8", closefd=False) as output, redirect_stdout(sys.stderr):
            yield output
    finally:
        os.dup2(kept, 1)
        os.close(kept)


@contextmanager
def _progress(total: int, so_far: "list[Report]") -> "Iterator[Callable[[Report], None]]":
    """A bar in a terminal; in a log, a line for each tenth."""
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

    console = Console(stderr=True)
    columns = (BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    lead = TextColumn("{task.description}", markup=False)
    bar = Progress(*columns, lead, console=console, transient=True, redirect_stdout=False)
    task = bar.add_task("", total=total)

    def update(report: "Report") -> None:
        before = so_far[-1].deals if so_far else 0
        so_far[:] = [report]
        first = report.standings[0]
        if report.pairs:
            first = max(report.standings, key=lambda line: headline(line).mean)
        text = f"{printable(first.bot)} {signed(headline(first))}"
        bar.update(task, completed=report.deals, description=text)
        if not console.is_interactive and 10 * before // total < 10 * report.deals // total:
            print(f"{report.deals}/{total} deals: {text}", file=sys.stderr)

    with bar if console.is_interactive else nullcontext():
        yield update


def _show(report: "Report", named: int, as_json: bool, aside: bool) -> None:
    """`aside` leaves standard output to JSON."""
    if as_json:
        print(json.dumps(asdict(report)))
    else:
        print(*report_lines(report, named), sep="\n", file=sys.stderr if aside else sys.stdout)


def _kept(kind: str, record: str, folder: Path) -> str:
    """Saves a record, and says where."""
    import hashlib

    # Named by its content, so that it never replaces another one.
    path = folder / f"{kind}-{hashlib.sha256(record.encode()).hexdigest()[:8]}.toml"
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(record.encode())
    except OSError:
        print(record, file=sys.stderr)
        return "the record could not be saved, and stands above"
    return f"the record is in {path}"


def _tell_forfeit(folder: Path, forfeit: "Forfeit") -> None:
    where = _kept("forfeit", forfeit.record, folder)
    games = "this game and all its later ones" if forfeit.withdrawn else "the game"
    complain(f"{forfeit.message}, and forfeits {games}; its rng was Random({forfeit.rng_seed}) and {where}")


def _fail_with_record(error: "BotError", folder: Path, as_json: bool) -> NoReturn:
    where = _kept("failure", error.record, folder)
    details = {"record": error.record, "seat": error.seat, "rng_seed": error.rng_seed}
    _fail(f"{error}; its rng was Random({error.rng_seed}) and {where}", as_json, **details)


def _fail(message: str, as_json: bool, **details: object) -> NoReturn:
    if as_json:
        print(json.dumps({"error": message, **details}))
    fail(message)
