"""What the commands that read records share: many files, `--json`, and going on past a bad one."""

import json
from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, TypeVar

import typer

from yazdah.cli.shared.console import complain, say
from yazdah.errors import RecordError, YazdahError
from yazdah.match import Match
from yazdah.support.text import printable

__all__: list[str] = []

# Texts, not paths: `file` must come back as it was typed.
Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Records.", show_default=False)]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object a line.")]
_Result = TypeVar("_Result")


def for_each_record(
    files: Sequence[str],
    as_json: bool,
    *,
    study: Callable[[Match], _Result],
    keys: Callable[[_Result], dict[str, object]],
    lines: Callable[[Match, _Result], Iterable[str]],
) -> None:
    """Print the `keys` or the `lines` of what `study` finds in each file. It may raise a YazdahError."""
    failed = False
    for file in files:
        try:
            match = Match.load(file)
            result = study(match)
        except YazdahError as error:
            failed = True
            message = fault_in(file, error)
            if as_json:
                print(json.dumps({"file": file, "error": message}), flush=True)
            else:
                complain(message)
            continue
        if as_json:
            print(json.dumps({"file": file, **keys(result)}), flush=True)
        else:
            say(*([f"==> {file} <=="] if len(files) > 1 else []), *lines(match, result))
    if failed:
        raise typer.Exit(1)


def fault_in(file: str, error: YazdahError) -> str:
    """A message that names the file once."""
    return str(error) if isinstance(error, RecordError) else f"{printable(file)}: {error}"
