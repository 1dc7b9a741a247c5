"""Connections to PostgreSQL on which nobody waits for ever: not this process, nor others for its locks."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

import psycopg
import sqlalchemy as sa
from psycopg.abc import PQGen
from psycopg.pq import TransactionStatus

from yazdah.errors import SetupError
from yazdah.server.limits import ABANDONED_TRANSACTION_SECONDS, DATABASE_SILENCE_SECONDS

__all__: list[str] = []

_Result = TypeVar("_Result")
_DEFAULTS = {
    "connect_timeout": str(DATABASE_SILENCE_SECONDS),
    "keepalives_idle": "10",
    "tcp_user_timeout": "15000",
    "application_name": "yazdah",
}
# With SET, since a pooler refuses these in the connection's own options.
_SERVING = (
    f"SET idle_in_transaction_session_timeout = '{ABANDONED_TRANSACTION_SECONDS}s';"
    f"SET statement_timeout = '{DATABASE_SILENCE_SECONDS}s'"
)
_PATIENT = "SET idle_in_transaction_session_timeout = '60s'; SET lock_timeout = '90s'"


class Impatient(psycopg.Connection[tuple[object, ...]]):
    """A frozen server's kernel still acknowledges what is sent, so none of libpq's timeouts sees it."""

    def wait(self, gen: PQGen[_Result], interval: float = 0.1, timeout: float | None = None) -> _Result:
        if timeout is not None:
            return super().wait(gen, interval, timeout)
        try:
            # A moment longer than the server allows a statement, which leaves the connection usable.
            return super().wait(gen, interval, DATABASE_SILENCE_SECONDS + 0.25)
        except psycopg.Error:
            if self.pgconn.transaction_status != TransactionStatus.ACTIVE:
                raise
        self.pgconn.finish()
        raise psycopg.OperationalError(f"no answer in {DATABASE_SILENCE_SECONDS} s")


def postgres_engine(location: str, patient: bool) -> sa.Engine:
    """A `patient` one is for migrations and commands, whose statements may rightly take long."""
    try:
        url = sa.make_url(location).set(drivername="postgresql+psycopg")
    except ValueError:
        raise SetupError("that is not a URL like postgresql://user:password@host:5432/name") from None
    # The rest of the password would be taken for the host, and shown in the error.
    if "@" in f"{url.host}{url.database}":
        raise SetupError("in a URL, write a password's @ as %40")
    # With no transaction, a read is one round trip. `database.writing` begins one.
    query = {**_DEFAULTS, **url.query, "client_encoding": "utf8"}
    engine = sa.create_engine(url.set(query=query), hide_parameters=True, isolation_level="AUTOCOMMIT")
    kind = psycopg.Connection if patient else Impatient

    @sa.event.listens_for(engine, "do_connect")
    def connect(_dialect: object, _record: object, _words: object, settings: Mapping[str, str]) -> object:
        connection = kind.connect(**settings)  # type: ignore[arg-type]
        connection.execute(_PATIENT if patient else _SERVING)
        connection.commit()
        return connection

    if not patient:
        sa.event.listen(engine, "do_executemany", _one_by_one)
    return engine


def _one_by_one(
    cursor: psycopg.Cursor[object], statement: str, rows: Sequence[Mapping[str, object]], _context: object
) -> bool:
    """psycopg would use a pipeline. A process that froze within one would never count as idle."""
    for row in rows:
        cursor.execute(statement.encode(), row)
    return True
