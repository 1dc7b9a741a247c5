"""Where `--db` points."""

import os
from pathlib import Path

import platformdirs

from yazdah.errors import SetupError

__all__: list[str] = []


def sqlite_path(location: str | None) -> Path | None:
    """The SQLite file that is meant, or None for a PostgreSQL URL."""
    if location is None:
        return platformdirs.user_data_path("yazdah", appauthor=False) / "yazdah.sqlite3"
    scheme, is_url, _ = location.partition("://")
    if is_url and scheme in ("postgresql", "postgres", "postgresql+psycopg"):
        return None
    if is_url and not location.startswith("sqlite:///"):
        raise SetupError("--db takes the path of a SQLite file, or a URL that starts with postgresql://")
    path = location.removeprefix("sqlite:///")
    if path in ("", ":memory:"):
        raise SetupError("--db needs a file: matches are kept on disk")
    return Path(os.path.expanduser(path))
