"""Opening the database: durable settings, and migrations."""

import importlib.util
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory

from yazdah.errors import SetupError
from yazdah.server.storage.location import sqlite_path

__all__: list[str] = []

_MIGRATION_LOCK = 0x79617A64


def open_database(location: str | None) -> sa.Engine:
    """An engine on an up-to-date database, which is created if it is new."""
    path = sqlite_path(location)
    try:
        engine = _sqlite(path) if path else _postgres(str(location))
        _migrate(engine)
    except (OSError, sa.exc.SQLAlchemyError) as error:
        raise SetupError(f"cannot open {path or 'the PostgreSQL database'}: {cause_of(error)}") from None
    return engine


def cause_of(error: Exception) -> str:
    """The driver's own first line. SQLAlchemy's text adds the statement's values, and those hold secrets."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    return str(cause).partition("\n")[0]


@contextmanager
def writing(engine: sa.Engine) -> Iterator[sa.Connection]:
    with engine.begin() as connection:
        if engine.dialect.name == "sqlite":
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        yield connection


def _sqlite(path: Path) -> sa.Engine:
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists():
        # It holds the cards of matches in play.
        path.touch(mode=0o600)
    engine = sa.create_engine(
        sa.URL.create("sqlite", database=str(path)),
        connect_args={"isolation_level": None, "timeout": 5},
        hide_parameters=True,
    )

    @sa.event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        for pragma in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "fullfsync=ON",
            "foreign_keys=ON",
            "secure_delete=ON",
        ):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres(location: str) -> sa.Engine:
    if importlib.util.find_spec("psycopg") is None:
        raise SetupError(
            'PostgreSQL needs the postgres extra: in the checkout, run pip install ".[postgres]"'
        )
    try:
        url = sa.make_url(location).set(drivername="postgresql+psycopg")
    except ValueError:
        raise SetupError("--db is not a URL like postgresql://user:password@host:5432/name") from None
    # Without these, a database host that vanishes would hold every table for many minutes.
    patience = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "15000"}
    return sa.create_engine(
        url.set(query={**patience, **url.query}), pool_pre_ping=True, hide_parameters=True
    )


def _migrate(engine: sa.Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    known = {script.revision for script in ScriptDirectory.from_config(config).walk_revisions()}
    with writing(engine) as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        found = MigrationContext.configure(connection).get_current_revision()
        if found is not None and found not in known:
            raise SetupError("the database was written by a newer Yazdah, or by another program")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
