"""Copying all of a SQLite database into an empty PostgreSQL one, in one transaction that checks the copy."""

import hashlib
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.errors import SetupError
from yazdah.server.storage.backup import back_up
from yazdah.server.storage.checking import Check
from yazdah.server.storage.database import (
    filling,
    lock_of,
    newest_revision,
    open_database,
    sole_server,
)
from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.reading import reading
from yazdah.server.storage.schema import metadata

__all__: list[str] = []

_ROWS_AT_ONCE = 1000
_Rows = Sequence[sa.RowMapping]


class Copied(NamedTuple):
    rows: int
    tables: int


def copy_to_postgres(path: Path, url: str) -> Copied:
    # Root must not leave a lock of its own making, which the server's user could not open.
    alone = sole_server(str(path), advice="stop it first") if lock_of(path).exists() else nullcontext()
    with reading(str(path)) as (original, revision), alone:
        version = _data_version(original)
        try:
            with filling(url) as target:
                (check := Check(original)).check_file()
                if check.faults:
                    raise SetupError(f"{path} is damaged, so nothing was copied; see yazdah status --check")
                with _up_to_date(path, original, revision) as source:
                    copied = _copy_all(source, target)
                # An older release's server takes no lock.
                if _data_version(original) != version:
                    raise SetupError(
                        f"{path} changed meanwhile, so nothing was copied; stop its server first"
                    )
        except sa.exc.SQLAlchemyError as error:
            raise SetupError(f"the copy failed: {cause_of(error)}") from None
    return copied


@contextmanager
def _up_to_date(path: Path, original: sa.Connection, revision: str) -> Iterator[sa.Connection]:
    """An older database is migrated in a scratch copy, so that its own release can still open it."""
    if revision == newest_revision():
        yield original
        return
    with tempfile.TemporaryDirectory() as folder:
        back_up(path, scratch := Path(folder, "yazdah.sqlite3"))
        open_database(str(scratch)).dispose()
        with reading(str(scratch)) as (migrated, _):
            yield migrated


def _copy_all(source: sa.Connection, target: sa.Connection) -> Copied:
    # Migrations put in rows of their own.
    for sql_table in reversed(metadata.sorted_tables):
        target.execute(sql_table.delete())
    rows = sum(_copy(sql_table, source, target) for sql_table in metadata.sorted_tables)
    for sql_table in metadata.sorted_tables:
        if _digest(sql_table, source) != _digest(sql_table, target):
            raise SetupError(f"PostgreSQL would alter a value in {sql_table.name}, so nothing was copied")
    (check := Check(target)).replay_tables()
    for table_id, cause in check.damaged.items():
        raise SetupError(
            f"table {table_id} is damaged ({cause}), so nothing was copied; "
            "yazdah status --check names all such tables"
        )
    return Copied(rows, check.tables)


def _copy(sql_table: sa.Table, source: sa.Connection, target: sa.Connection) -> int:
    count = 0
    try:
        for rows in _batches(sql_table, source):
            _refuse_nul(sql_table, rows)
            target.execute(sql_table.insert(), [dict(row) for row in rows])
            count += len(rows)
    except sa.exc.StatementError as error:
        raise SetupError(
            f"a row of {sql_table.name} failed, so nothing was copied: {cause_of(error)}"
        ) from None
    # Without statistics, the first queries would scan every row.
    target.execute(sa.text(f'ANALYZE "{sql_table.name}"'))
    return count


def _refuse_nul(sql_table: sa.Table, rows: _Rows) -> None:
    """The server stores users' text as JSON, which spells it out, so only damage or an edit leaves one."""
    for row in rows:
        for column, value in row.items():
            if isinstance(value, str) and "\0" in value:
                key = ", ".join(str(row[part.name]) for part in sql_table.primary_key)
                raise SetupError(
                    f"{sql_table.name}.{column} of row {key} holds a NUL, which PostgreSQL's text cannot, "
                    "so nothing was copied"
                )


def _digest(sql_table: sa.Table, database: sa.Connection) -> int:
    """A sum, since the two databases give their rows in different orders."""
    return sum(
        int.from_bytes(hashlib.sha256(repr(tuple(row.values())).encode()).digest())
        for rows in _batches(sql_table, database)
        for row in rows
    )


def _batches(sql_table: sa.Table, database: sa.Connection) -> Iterator[_Rows]:
    with database.execute(sql_table.select().execution_options(yield_per=_ROWS_AT_ONCE)) as result:
        yield from result.mappings().partitions()


def _data_version(database: sa.Connection) -> object:
    return database.exec_driver_sql("PRAGMA data_version").scalar()
