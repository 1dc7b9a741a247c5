"""Reading a database from outside the server, without changing it or holding a server up."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from yazdah.errors import SetupError
from yazdah.server.storage.database import existing_database
from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.location import sqlite_path

__all__: list[str] = []


@contextmanager
def reading(location: str | None) -> Iterator[tuple[sa.Connection, str]]:
    """A connection on which each statement is a transaction of its own, and the database's revision."""
    engine, revision = existing_database(location)
    if (path := sqlite_path(location)) and Path(f"{path.resolve()}-wal").exists():
        # Otherwise SQLite would move a killed server's log into the file. With no log, this would leave one.
        url = sa.URL.create("sqlite", database=path.resolve().as_uri(), query={"mode": "ro", "uri": "true"})
        engine = sa.create_engine(url, hide_parameters=True)
    try:
        with engine.connect() as connection:
            yield connection, revision
    except sa.exc.SQLAlchemyError as error:
        raise SetupError(f"cannot read {path or 'the PostgreSQL database'}: {cause_of(error)}") from None
    finally:
        engine.dispose()
