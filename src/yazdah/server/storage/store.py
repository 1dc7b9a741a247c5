"""The log of events, read and appended off the event loop. One writer commits waiting changes together."""

import asyncio
import json
import logging
import time
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple, cast

import sqlalchemy as sa

from yazdah.server.storage.database import writing
from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.rows import Step, store_steps
from yazdah.server.storage.schema import events, tables
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

CHANNEL = "yazdah"
_SWEEP_SIZE = 500
_CROWD, _CROWD_SECONDS, _GATHER_SECONDS = 16, 0.25, 0.03
_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")
_Columns = TypeVarTuple("_Columns")

_NOTIFY = sa.text(f"SELECT pg_notify('{CHANNEL}', note) FROM unnest(CAST(:notes AS text[])) AS note")
_EVENTS_FROM = (
    sa.select(events.c.body)
    .where(events.c.table_id == sa.bindparam("table"), events.c.version >= sa.bindparam("first"))
    .order_by(events.c.version)
)


class Conflict(Exception):
    """Another process has stored this first, or has removed what it belongs to."""


@dataclass(frozen=True, slots=True)
class _Write:
    steps: Sequence[Step]
    note: str | None
    done: "asyncio.Future[None] | None"


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine = engine
        self.shared = engine.dialect.name == "postgresql"
        """Whether other processes may use the database too."""
        self._waiting: list[_Write] = []
        self._recent: deque[tuple[float, str]] = deque(maxlen=2 * _CROWD)
        self._committed_at = 0.0
        self._writing: asyncio.Task[None] | None = None
        self._writer = ThreadPoolExecutor(1, "writer")
        self._readers = ThreadPoolExecutor(2, "reader")

    async def append(self, steps: Sequence[Step], note: str | None) -> None:
        """Return once all the steps are on disk, or raise with none of them stored."""
        done = asyncio.get_running_loop().create_future()
        self._queue(_Write(steps, note, done))
        await done

    def announce(self, note: str) -> None:
        """Tell the other processes something, if the database is there to pass it on."""
        self._queue(_Write((), note, None))

    async def load(self, table_id: str) -> Table | None:
        if not (bodies := await self.read(_EVENTS_FROM, table=table_id, first=1)):
            return None
        opened = Table.opened(table_id, json.loads(bodies[0]))
        return await asyncio.to_thread(opened.after_all, map(json.loads, bodies[1:]))

    async def events_from(self, table_id: str, version: int) -> list[Event]:
        bodies = await self.read(_EVENTS_FROM, table=table_id, first=version)
        return [json.loads(body) for body in bodies]

    async def due(self, moment: float) -> list[str]:
        due_at = tables.c.due_at
        return await self.read(
            sa.select(tables.c.id).where(due_at <= moment).order_by(due_at).limit(_SWEEP_SIZE)
        )

    async def check(self) -> None:
        await self.read(sa.select(tables.c.id).limit(1))

    async def expire(self, moment: float) -> list[str]:
        """Remove some of the abandoned tables, and name them."""
        expired = tables.c.expires_at <= moment
        found = await self.read(sa.select(tables.c.id).where(expired).limit(_SWEEP_SIZE))
        if found:
            await self.write(tables.delete().where(tables.c.id.in_(found), expired))
        return found

    async def close(self) -> None:
        if self._writing:
            await self._writing
        self._writer.shutdown()
        self._readers.shutdown()
        self.engine.dispose()

    async def read(self, query: sa.Select[_Result], **values: object) -> list[_Result]:
        def read() -> list[_Result]:
            with self.engine.connect() as connection:
                return list(connection.scalars(query, values))

        return await self._run(self._readers, read)

    async def rows(self, query: "sa.Select[*_Columns]") -> list[tuple[*_Columns]]:
        def read() -> list[tuple[*_Columns]]:
            with self.engine.connect() as connection:
                return [cast(tuple[*_Columns], row) for row in connection.execute(query)]

        return await self._run(self._readers, read)

    async def write(self, *statements: sa.Executable) -> None:
        await self.transact(lambda connection: [connection.execute(statement) for statement in statements])

    async def transact(self, work: Callable[[sa.Connection], _Result]) -> _Result:
        """A change that is no table's event, in a transaction of its own."""

        def write() -> _Result:
            with writing(self.engine) as connection:
                return work(connection)

        return await self._run(self._writer, write)

    async def drop_old_pages(self) -> None:
        """SQLite's write-ahead file still holds what was erased."""

        def checkpoint() -> None:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

        if not self.shared:
            await self._run(self._writer, checkpoint)

    @staticmethod
    async def _run(threads: ThreadPoolExecutor, work: Callable[[], _Result]) -> _Result:
        try:
            return await asyncio.get_running_loop().run_in_executor(threads, work)
        except sa.exc.IntegrityError:
            raise Conflict from None
        except sa.exc.SQLAlchemyError as error:
            raise _failure(error) from None

    def _queue(self, write: _Write) -> None:
        self._waiting.append(write)
        self._recent.extend((time.monotonic(), step.after.id) for step in write.steps)
        self._writing = self._writing or asyncio.create_task(self._write_waiting())

    async def _write_waiting(self) -> None:
        while self._waiting:
            if self._is_crowded():
                await asyncio.sleep(self._committed_at + _GATHER_SECONDS - time.monotonic())
            self._committed_at = time.monotonic()
            batch, self._waiting = self._waiting, []
            outcomes = await asyncio.get_running_loop().run_in_executor(self._writer, self._commit, batch)
            for write, error in zip(batch, outcomes, strict=True):
                if write.done is None or write.done.cancelled():
                    continue
                if error:
                    write.done.set_exception(error)
                else:
                    write.done.set_result(None)
        self._writing = None

    def _is_crowded(self) -> bool:
        """Whether so many tables are moving that a short wait would let several share a commit."""
        since = time.monotonic() - _CROWD_SECONDS
        return len({table for at, table in self._recent if at > since}) >= _CROWD

    def _commit(self, batch: Sequence[_Write]) -> list[Exception | None]:
        try:
            with writing(self.engine) as connection:
                store_steps(connection, (step for write in batch for step in write.steps))
                if notes := [write.note for write in batch if write.note]:
                    connection.execute(_NOTIFY, {"notes": notes})
        except sa.exc.IntegrityError:
            # One loser of a race must not fail the others.
            return [Conflict()] if len(batch) == 1 else [self._commit([write])[0] for write in batch]
        except Exception as error:
            return [_failure(error)] * len(batch)
        return [None] * len(batch)


def _failure(error: Exception) -> Refusal:
    _log.error("The database failed: %s", cause_of(error))
    return Refusal("storage", "the server could not use its database; try again")
