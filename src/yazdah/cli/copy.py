"""`yazdah copy`."""

from typing import Annotated

import typer

from yazdah.cli.shared.console import fail
from yazdah.core.narration import counted
from yazdah.support.text import printable

__all__: list[str] = []


def copy(
    source: Annotated[str, typer.Argument(metavar="FILE", help="The SQLite file, which is left as it is.")],
    target: Annotated[str, typer.Argument(metavar="URL", help="The postgresql:// URL of an empty database.")],
) -> None:
    """Copy a stopped server's SQLite database to PostgreSQL, and check the copy."""
    from yazdah.server.storage.copying import copy_to_postgres
    from yazdah.server.storage.location import is_postgres, sqlite_path

    # Neither is quoted, since either may hold a password.
    if not is_postgres(target) or "://" in source.removeprefix("sqlite://") or not source:
        fail("give the SQLite file first, and then a URL that starts with postgresql://")
    path = sqlite_path(source)
    assert path
    rows, tables = copy_to_postgres(path, target)
    print(printable(f"Copied {counted(rows, 'row')} from {path} to PostgreSQL."))
    print(f"Every row is the same there, and {counted(tables, 'table')} replayed.")
