"""`yazdah backup`."""

from pathlib import Path
from typing import Annotated

import typer

from yazdah.cli.shared.console import fail
from yazdah.core.narration import counted
from yazdah.support.text import printable

__all__: list[str] = []


def backup(
    target: Annotated[
        Path, typer.Argument(metavar="TARGET", help="The new file. An existing one is never overwritten.")
    ],
    db: Annotated[
        str | None,
        typer.Option(
            metavar="FILE",
            envvar="YAZDAH_DB",
            help="The SQLite file to copy.",
            show_default="your data folder",
        ),
    ] = None,
) -> None:
    """Copy the server's SQLite database safely, even while it is in use."""
    from yazdah.server.storage.backup import back_up
    from yazdah.server.storage.location import sqlite_path

    source = sqlite_path(db) or fail("this copies SQLite files; for PostgreSQL, use pg_dump")
    tables = back_up(source, target)
    print(printable(f"Copied {counted(tables, 'table')} from {source} to {target}"))
