"""Where `--db` points."""

import os
from pathlib import Path

import platformdirs

from yazdah.errors import SetupError

__all__: list[str] = []


def is_postgres(location: str) -> bool:
    return location.startswith(("postgresql://", "postgres://", "postgresql+psycopg://"))


def sqlite_path(location: str | None) -> Path | None:
    """The SQLite file that is meant, or None for a PostgreSQL URL."""
    if location is None:
        return platformdirs.user_data_path("yazdah", appauthor=False) / "yazdah.sqlite3"
    if is_postgres(location):
        return None
    if "://" in location and not location.startswith("sqlite:///"):
        raise SetupError("--db takes the path of a SQLite file, or a URL that starts with postgresql://")
    path = location.removeprefix("sqlite:///")
    if path in ("", ":memory:"):
        raise SetupError("--db needs a file: matches are kept on disk")
    return Path(os.path.expanduser(path))
