"""Opening the database: only if it is Yazdah's, with durable settings, and up to date."""

import importlib.util
import os
import sqlite3
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import cast

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout

from yazdah.errors import SetupError
from yazdah.server.limits import DATABASE_SILENCE_SECONDS
from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.location import sqlite_path

__all__: list[str] = []

ExecuteMany = Callable[[str, Sequence[Mapping[str, object]]], object]
_MIGRATION_LOCK = 0x79617A64
_PRAGMAS = ("synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
# An extension, such as PostGIS, may have put its own into every new database.
_POSTGRES_TABLES = sa.text(
    "SELECT relname FROM pg_class WHERE relkind IN ('r', 'p') AND relnamespace = "
    "(SELECT oid FROM pg_namespace WHERE nspname = current_schema()) AND NOT EXISTS "
    "(SELECT FROM pg_depend WHERE objid = pg_class.oid AND deptype = 'e')"
)


def open_database(location: str | None) -> sa.Engine:
    """For a server: an up-to-date database, which is created if it is new. No wait on it is long."""
    path = sqlite_path(location)
    with _opening(path):
        if path:
            _create_if_new(path)
        patient = _engine(location, patient=True)
        try:
            _migrate(patient, path)
        finally:
            patient.dispose()
        return _engine(location, patient=False)


def existing_database(location: str | None) -> tuple[sa.Engine, str]:
    """For a command: the database as it is, and its revision. A server may be using it."""
    path = sqlite_path(location)
    with _opening(path):
        nothing = SetupError(f"there is no database of Yazdah's at {path or 'that PostgreSQL address'}")
        if path and not path.exists():
            raise nothing
        engine = _engine(location, patient=True)
        if path:
            revision = _revision_of_file(path)
        else:
            with engine.connect() as connection:
                revision = _revision(connection, None)
    if revision is None:
        raise nothing
    return engine, revision


@contextmanager
def filling(location: str) -> Iterator[sa.Connection]:
    """An empty PostgreSQL database, given its SQL tables. It stays empty unless the block ends well."""
    with ExitStack() as stack:
        with _opening(None):
            engine = _engine(location, patient=True)
            stack.callback(engine.dispose)
            connection = stack.enter_context(writing(engine))
            connection.execute(sa.text("SET LOCAL idle_in_transaction_session_timeout = 0"))
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            if connection.scalar(_POSTGRES_TABLES):
                raise SetupError("the PostgreSQL database is not empty; copy into one that was never served")
            _check_encoding(connection)
            _upgrade(connection)
        yield connection


def newest_revision() -> str:
    return _revisions()[0]


@contextmanager
def sole_server(
    location: str | None, advice: str = "several servers need PostgreSQL (--db postgresql://...)"
) -> Iterator[None]:
    """SQLite cannot tell one server of another's moves, so only one may use a file."""
    if not (path := sqlite_path(location)):
        yield
        return
    with _opening(path):
        _create_if_new(path)
        lock = FileLock(lock_of(path), timeout=0)
        try:
            lock.acquire()
        except Timeout:
            raise SetupError(f"another server is using {path}; {advice}") from None
    try:
        yield
    finally:
        lock.release()


def lock_of(path: Path) -> Path:
    return Path(f"{path.resolve()}-lock")


@contextmanager
def writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    with engine.begin() as connection:
        connection.exec_driver_sql("BEGIN IMMEDIATE" if engine.name == "sqlite" else "BEGIN")
        yield connection


@contextmanager
def appending(engine: sa.Engine) -> Iterator[ExecuteMany]:
    """A transaction for tables' events. Every table of this process waits while it does."""
    if engine.name != "sqlite":
        with engine.begin() as connection:
            connection.exec_driver_sql("BEGIN; SET LOCAL lock_timeout = '100ms'")
            yield connection.exec_driver_sql
        return
    # Straight to the driver: SQLAlchemy's work around a commit would cost more than SQLite's.
    try:
        with closing(engine.raw_connection()) as pooled:
            driver = cast(sqlite3.Connection, pooled.dbapi_connection)
            driver.execute("BEGIN IMMEDIATE")
            yield driver.executemany
            driver.commit()
    except sqlite3.Error as error:
        raise sa.exc.DBAPIError.instance(None, None, error, sqlite3.Error) from None


@contextmanager
def _opening(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (OSError, sa.exc.SQLAlchemyError) as error:
        raise SetupError(f"cannot open {path or 'the PostgreSQL database'}: {cause_of(error)}") from None


def _engine(location: str | None, patient: bool) -> sa.Engine:
    if path := sqlite_path(location):
        return _sqlite_engine(path, patient)
    if importlib.util.find_spec("psycopg") is None:
        raise SetupError(
            'PostgreSQL needs the postgres extra: in the checkout, run pip install ".[postgres]"'
        )
    from yazdah.server.storage.postgres import postgres_engine

    return postgres_engine(str(location), patient)


def _sqlite_engine(path: Path, patient: bool) -> sa.Engine:
    opened = path.stat()
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": 10 if patient else DATABASE_SILENCE_SECONDS},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @sa.event.listens_for(engine, "do_connect")
    @sa.event.listens_for(engine, "checkout")
    def check_file(*_: object) -> None:
        """SQLite would go on writing to a file that is gone, or would begin an empty one in its place."""
        with suppress(FileNotFoundError, NotADirectoryError):
            if os.path.samestat(path.stat(), opened):
                return
        raise sa.exc.SQLAlchemyError("its file was removed or replaced; put it back, or restart")

    return engine


def _create_if_new(path: Path) -> None:
    """Or else refuse a file that is not ours, before anything is written to it or beside it."""
    if path.exists():
        _revision_of_file(path)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        # It holds the cards of matches in play.
        path.touch(mode=0o600)


def _revision_of_file(path: Path) -> str | None:
    if path.stat().st_size == 1:
        # SQLite would take it for an empty one, and write over it.
        raise SetupError(f"cannot open {path}: file is not a database")
    # Even a reader leaves SQLite's two side files behind, unless it is told that nothing is changing.
    path = path.resolve()
    in_use = any(Path(f"{path}-{side}").exists() for side in ("wal", "journal"))
    uri = f"{path.as_uri()}?{'mode=ro' if in_use else 'immutable=1'}"
    engine = sa.create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(uri, uri=True), poolclass=sa.NullPool
    )
    with engine.connect() as connection:
        return _revision(connection, path)


def _revision(connection: sa.Connection, path: Path | None) -> str | None:
    """None for an empty database."""
    listing = sa.text("SELECT name FROM sqlite_master") if path else _POSTGRES_TABLES
    if not (names := set(connection.scalars(listing))):
        return None
    name, found = path or "the PostgreSQL database", []
    if {"alembic_version", "tables", "events"} <= names:
        columns = {column["name"] for column in sa.inspect(connection).get_columns("events")}
        if {"table_id", "version", "body"} <= columns:
            found = list(connection.scalars(sa.text("SELECT version_num FROM alembic_version")))
    if len(found) != 1:
        raise SetupError(f"{name} belongs to another program; give Yazdah a new one of its own")
    if found[0] not in _revisions():
        raise SetupError(f"{name} was written by a newer Yazdah")
    return str(found[0])


def _migrate(engine: sa.Engine, path: Path | None) -> None:
    if path:
        with engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
    with writing(engine) as connection:
        if not path:
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        found = _revision(connection, path)
        if found is None and not path:
            _check_encoding(connection)
        if found != newest_revision():
            _upgrade(connection)


def _upgrade(connection: sa.Connection) -> None:
    config = _alembic_config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _check_encoding(connection: sa.Connection) -> None:
    """SQL_ASCII keeps whatever bytes it is given."""
    if (encoding := connection.scalar(sa.text("SHOW server_encoding"))) not in ("UTF8", "SQL_ASCII"):
        raise SetupError(f"the PostgreSQL database's encoding is {encoding}; names in any script need UTF8")


def _alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


@cache
def _revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_alembic_config()).walk_revisions()]
