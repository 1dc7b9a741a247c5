"""`yazdah arena`."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, redirect_stdout
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from yazdah.cli.shared.arguments import options_from
from yazdah.cli.shared.console import complain, fail
from yazdah.cli.shared.teams import players_for
from yazdah.errors import YazdahError
from yazdah.games import GAMES, find_game
from yazdah.support.files import replacing
from yazdah.support.text import listed, printable

if TYPE_CHECKING:
    from yazdah.arena import BotError, Estimate, Report

__all__: list[str] = []

_PRESETS = dict.fromkeys(preset for game in GAMES.values() for preset in game.presets)
_FEW_DEALS = 30
_INTERRUPTED = 130


def arena(
    game: Annotated[str, typer.Argument(help=f"{listed(GAMES, 'or')}.", metavar="GAME")],
    bots: Annotated[
        list[str],
        typer.Argument(
            help="Two or more levels, or your own as module:name. The last fills the seats that are left.",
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
    players: Annotated[
        int | None, typer.Option(metavar="N", help="Seats, if there are more than bots.")
    ] = None,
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
    luck: Annotated[bool, typer.Option("--luck", help="Also give the margin with luck taken out.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Play bots against each other, on the same deals from every seat."""
    from yazdah.arena import BotError, compete
    from yazdah.arena.contest import DEFAULT_MATCHES

    so_far: list[Report] = []
    try:
        changes = options_from(option or [])
        with _output_aside(), _progress(rounds or matches or DEFAULT_MATCHES, so_far) as progress:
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
            )
    except BotError as error:
        _fail_with_record(error, save or Path(), as_json)
    except YazdahError as error:
        _fail(str(error), as_json)
    except OSError as error:
        _fail(f"{error.filename or save or 'the arena'}: {error.strerror or error}", as_json)
    except KeyboardInterrupt:
        complain("stopped early")
        if so_far:
            _show(so_far[-1], as_json)
        raise typer.Exit(_INTERRUPTED) from None
    _show(report, as_json)


@contextmanager
def _output_aside() -> Iterator[None]:
    """What a bot prints must not spoil the report, even if it comes from compiled code or a child."""
    sys.stdout.flush()
    kept = os.dup(1)
    try:
        os.dup2(2, 1)
        with redirect_stdout(sys.stderr):
            yield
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
        text = f"{printable(first.bot)} {_signed(first.margin)}"
        bar.update(task, completed=report.deals, description=text)
        if not console.is_interactive and 10 * before // total < 10 * report.deals // total:
            print(f"{report.deals}/{total} deals: {text}", file=sys.stderr)

    with bar if console.is_interactive else nullcontext():
        yield update


def _show(report: "Report", as_json: bool) -> None:
    if as_json:
        print(json.dumps(asdict(report)))
        return
    game, unit = GAMES[report.game], report.unit
    preset = game.presets[report.rules].as_dict()
    changes = "".join(
        f", {name}={str(value).lower()}" for name, value in report.options.items() if value != preset[name]
    )
    units = "matches" if unit == "match" else "rounds"
    print(f"{game.title}, {report.players} players, {report.rules} rules{changes}, seed {report.seed}")
    print(f"{report.games:,} {units}: {report.deals:,} dealt, each played from every seat\n")
    rows: list[tuple[str, ...]] = [("bot", f"points a {unit}", f"margin a {unit}", f"{units} won")]
    rows += [
        (printable(line.bot), _signed(line.points), _signed(line.margin), _share(line.wins))
        for line in report.standings
    ]
    if unlucky := [line.margin_without_luck for line in report.standings if line.margin_without_luck]:
        column = ["luck taken out", *map(_signed, unlucky)]
        rows = [(*row[:3], cell, row[3]) for row, cell in zip(rows, column, strict=True)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for name, *figures in rows:
        print(name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), sep="   ")
    rough = "; with so few deals they are rough" if report.deals < _FEW_DEALS else ""
    print(f"\nThe margin is over the mean opponent. Intervals are 95%{rough}.")


def _signed(estimate: "Estimate") -> str:
    if estimate.high is None:
        return f"{estimate.mean:+.2f}"
    reach = estimate.high - estimate.mean
    digits = 3 if 0 < reach < 0.1 else 2
    return f"{estimate.mean:+.{digits}f} ± {reach:.{digits}f}"


def _share(estimate: "Estimate") -> str:
    return f"{estimate.mean:.1%} ({estimate.low:.1%} to {estimate.high:.1%})"


def _fail_with_record(error: "BotError", folder: Path, as_json: bool) -> NoReturn:
    import hashlib

    # Named by its content, so that it never replaces another failure's record.
    path = folder / f"failure-{hashlib.sha256(error.record.encode()).hexdigest()[:8]}.toml"
    try:
        with replacing(path) as scratch:
            scratch.write_bytes(error.record.encode())
        where = f"the record is in {path}"
    except OSError:
        print(error.record, file=sys.stderr)
        where = "the record could not be saved, and stands above"
    details = {"record": error.record, "seat": error.seat, "rng_seed": error.rng_seed}
    _fail(f"{error}; its rng was Random({error.rng_seed}) and {where}", as_json, **details)


def _fail(message: str, as_json: bool, **details: object) -> NoReturn:
    if as_json:
        print(json.dumps({"error": message, **details}))
    fail(message)
