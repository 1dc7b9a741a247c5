"""Copying a SQLite database that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from yazdah.errors import SetupError
from yazdah.server.storage.database import existing_database
from yazdah.support.files import replacing

__all__: list[str] = []


def back_up(source: Path, target: Path) -> int:
    """Write a checked, single-file copy of one moment, and return its number of tables."""
    existing_database(str(source))
    # SQLite would apply a leftover log to the new file, and ruin it.
    for taken in (target, Path(f"{target}-wal"), Path(f"{target}-journal")):
        if taken.exists():
            raise SetupError(f"{taken} exists already; move it away, or choose another name")
    try:
        with (
            replacing(target) as scratch,
            closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as live,
            closing(sqlite3.connect(scratch)) as copy,
        ):
            scratch.chmod(0o600)
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                raise SetupError(f"{source} is damaged, so no copy was kept")
            return int(copy.execute("SELECT count(*) FROM tables").fetchone()[0])
    except (OSError, sqlite3.Error) as error:
        raise SetupError(
            f"cannot copy {source} to {target}: {getattr(error, 'strerror', None) or error}"
        ) from None
