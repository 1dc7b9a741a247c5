"""The database, used off the event loop. Every wait on it has a deadline, and every failure is a refusal."""

import asyncio
import json
import time
from collections.abc import Callable, Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from contextvars import Context
from functools import partial
from random import SystemRandom
from typing import TypeVar, TypeVarTuple, cast

import sqlalchemy as sa

from yazdah.server.storage.database import writing
from yazdah.server.storage.deadlines import Deadline, Deadlines
from yazdah.server.storage.failures import Conflict, is_conflict, retried
from yazdah.server.storage.health import Health, StorageFailed, past_damage
from yazdah.server.storage.log import Damaged, StoredEvents, checked, continued, opened, stored_events
from yazdah.server.storage.rows import Step
from yazdah.server.storage.schema import events, tables
from yazdah.server.storage.statements import UPTIME
from yazdah.server.storage.writer import Writer
from yazdah.server.tables.seating import new_table_id
from yazdah.server.tables.table import Table

__all__: list[str] = []

_SWEEP_SIZE, _EVENTS_A_SLICE = 500, 32
_PROBE_PAUSE_SECONDS, _PROBES_PAST_DAMAGE = 0.1, 20
_Result = TypeVar("_Result")
_Columns = TypeVarTuple("_Columns")
_NEWEST = sa.select(sa.func.max(events.c.version)).where(events.c.table_id == tables.c.id).scalar_subquery()

# The inner order keeps the planner to the index, however few events it believes there are.
_NEWER = (
    "SELECT table_id, version, body FROM json_each_text(%s) AS known, LATERAL (SELECT * FROM events "
    "WHERE table_id = known.key AND version > known.value::int ORDER BY version) AS newer ORDER BY version"
)


class Store:
    def __init__(self, engine: sa.Engine) -> None:
        self.engine, self.health = engine, Health()
        self.shared = engine.dialect.name == "postgresql"
        """Whether other processes may use the database too."""
        self._writing = ThreadPoolExecutor(1, "writer")
        # SQLite takes one transaction at a time anyway.
        self._aside = ThreadPoolExecutor(1, "aside") if self.shared else self._writing
        self._reading = ThreadPoolExecutor(2, "reader")
        self._deadlines = Deadlines(self.health)
        self._writer = Writer(engine, self._writing, self.health)
        self.pace = self._writer.pace
        self.append_in_time = self._writer.append
        """For a caller that has a `deadline` of its own around it."""
        self._probe: asyncio.Task[bool] | None = None
        self._probed_at = 0.0
        self._few_replays = asyncio.Semaphore(4)

    def deadline(self) -> Deadline:
        """For all that is awaited inside it together."""
        return Deadline(self._deadlines)

    async def append(self, steps: Sequence[Step], note: str | None) -> None:
        """Return once the steps are on disk. They are stored all together or not at all."""
        with self.deadline():
            await self.append_in_time(steps, note)

    def announce(self, note: str) -> None:
        """Tell the other processes something, once the database is there to pass it on."""
        self._writer.announce(note)

    async def load(self, table_id: str) -> Table | None:
        try:
            if (stored := await self._read(partial(_whole_log, table_id))) is None:
                self.health.set_aside.discard(table_id)
                return None
            table = await self._replayed(table_id, stored)
        except Damaged as damaged:
            self.health.note_damage(damaged)
            raise
        self.health.set_aside.discard(table_id)
        return table

    async def events_after(self, table: Table) -> StoredEvents:
        return await self._read(partial(stored_events, table.id, table.version + 1))

    async def events_after_each(self, known: Collection[Table]) -> dict[str, StoredEvents]:
        """By table, in one read. Only on PostgreSQL."""
        versions = {table.id: table.version for table in known}
        values = (json.dumps(versions),)
        found: dict[str, StoredEvents] = {table_id: [] for table_id in versions}
        for table_id, version, body in await self._read(lambda db: db.exec_driver_sql(_NEWER, values).all()):
            found[table_id].append((version, body))
        return found

    async def versions(self, table_ids: Sequence[str]) -> dict[str, int | None]:
        """Of those that are still there."""
        found: dict[str, int | None] = {}
        for first in range(0, len(table_ids), _SWEEP_SIZE):
            some = tables.c.id.in_(table_ids[first : first + _SWEEP_SIZE])
            found.update(await self.rows(sa.select(tables.c.id, _NEWEST).where(some)))
        return found

    def is_sound(self, table_id: sa.Column[str]) -> sa.ColumnElement[bool]:
        """For a sweep's query: damaged tables would fill its every batch."""
        return table_id.not_in(list(self.health.set_aside)) if self.health.set_aside else sa.true()

    async def check(self) -> None:
        """Raise unless a move could be stored now. Those who ask at once share one try."""
        if not self._probe or self._probe.done():
            self._probe = asyncio.create_task(self._can_write(), context=Context())
        if not await asyncio.shield(self._probe):
            raise StorageFailed

    async def expire(self, moment: float) -> Collection[str]:
        """Remove some of the abandoned tables, and name them."""
        expired = tables.c.expires_at <= moment
        query = sa.select(tables.c.id).where(expired, self.is_sound(tables.c.id)).limit(_SWEEP_SIZE)
        return await self._remove(await self.read(query), expired)

    async def close(self) -> None:
        with suppress(StorageFailed), self.deadline():
            await self._writer.finish()
            for threads in (self._writing, self._aside):
                await self._run(threads, lambda: None)
        for threads in (self._writing, self._aside, self._reading):
            threads.shutdown(wait=False, cancel_futures=True)
        self.engine.dispose()

    async def read(self, query: sa.Select[_Result], **values: object) -> list[_Result]:
        return await self._read(lambda connection: list(connection.scalars(query, values)))

    async def rows(self, query: "sa.Select[*_Columns]", **values: object) -> list[tuple[*_Columns]]:
        return await self._read(
            lambda connection: [cast(tuple[*_Columns], row) for row in connection.execute(query, values)]
        )

    async def write(self, *statements: sa.Executable) -> None:
        await self.transact(lambda connection: [connection.execute(statement) for statement in statements])

    async def transact(self, work: Callable[[sa.Connection], _Result], aside: bool = False) -> _Result:
        """A change that is no table's event, in a transaction of its own. `work` may be run twice.

        Moves wait for it, unless it is done `aside`.
        """

        def attempt(committing: ExitStack, _again: bool) -> _Result:
            with ExitStack() as transaction:
                result = work(transaction.enter_context(writing(self.engine)))
                committing.push(transaction.pop_all())
            return result

        def write() -> _Result:
            # A COMMIT that gets no answer may have worked, so it is not tried again.
            with ExitStack() as committing:
                return retried(partial(attempt, committing))

        return await self._run(self._aside if aside else self._writing, write)

    async def drop_old_pages(self) -> None:
        """SQLite's write-ahead file still holds what was erased."""

        def checkpoint() -> None:
            with self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

        if not self.shared:
            await self._run(self._writing, checkpoint)

    async def _replayed(self, table_id: str, stored: StoredEvents) -> Table:
        """In slices on the loop: on a thread it would keep the interpreter from the moves for longer."""
        async with self._few_replays:
            table = opened(table_id, stored)
            for first in range(1, len(stored), _EVENTS_A_SLICE):
                table = continued(table, stored[first : first + _EVENTS_A_SLICE])
                await asyncio.sleep(0)
            return checked(table)

    async def _read(self, work: Callable[[sa.Connection], _Result]) -> _Result:
        def attempt(_again: bool) -> _Result:
            with self.engine.connect() as connection:
                return work(connection)

        return await self._run(self._reading, partial(retried, attempt))

    async def _run(self, threads: ThreadPoolExecutor, work: Callable[[], _Result]) -> _Result:
        try:
            with self.deadline():
                return await asyncio.get_running_loop().run_in_executor(threads, work)
        except sa.exc.SQLAlchemyError as error:
            raise Conflict if is_conflict(error) else self.health.note_failure(error) from None

    async def _remove(self, table_ids: Sequence[str], expired: sa.ColumnElement[bool]) -> list[str]:
        if not table_ids:
            return []
        removing = tables.delete().where(tables.c.id.in_(table_ids), expired).returning(tables.c.id)
        with past_damage():
            return await self.transact(lambda database: list(database.scalars(removing)))
        if len(table_ids) == 1:
            self.health.note_damage(Damaged(table_ids[0], "it has expired, and cannot be removed"))
            return []
        return [removed for each in table_ids for removed in await self._remove([each], expired)]

    async def _can_write(self) -> bool:
        await asyncio.sleep(self._probed_at + _PROBE_PAUSE_SECONDS - time.monotonic())
        self._probed_at = time.monotonic()
        # A damaged page that only some tables would meet is no reason to take the server away.
        with suppress(StorageFailed):
            for _ in range(_PROBES_PAST_DAMAGE):
                with past_damage():
                    await self.transact(_write_and_take_back)
                    self.health.note_commit()
                    return True
            self.health.note_failure(OSError("a page that every move needs is damaged; restore a backup"))
        return False


def _whole_log(table_id: str, database: sa.Connection) -> StoredEvents | None:
    stored = stored_events(table_id, 1, database)
    if stored or not database.scalar(sa.select(tables.c.id).where(tables.c.id == table_id)):
        return stored or None
    # It may have been opened since.
    return stored_events(table_id, 1, database)


def _write_and_take_back(database: sa.Connection) -> None:
    """What a move reads and writes, under a code that no table has."""
    database.execute(UPTIME).all()
    code = f"{new_table_id(SystemRandom())} probe"
    database.execute(tables.insert().values(id=code))
    database.execute(events.insert().values(table_id=code, version=1, body="{}"))
    database.execute(tables.delete().where(tables.c.id == code))
