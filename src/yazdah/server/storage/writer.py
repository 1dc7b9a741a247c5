"""Appending to the log. One thread commits all the changes that wait in one transaction."""

import asyncio
import json
import time
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor
from contextvars import Context
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.server import metrics
from yazdah.server.storage.database import appending
from yazdah.server.storage.failures import Conflict, cause_of, is_conflict, is_damage, is_locked, retried
from yazdah.server.storage.health import Health, Locked
from yazdah.server.storage.log import Damaged, stored_events
from yazdah.server.storage.pacing import Pace
from yazdah.server.storage.rows import Row, Step, rows_of, store_rows

__all__: list[str] = []

CHANNEL = "yazdah"
# With PostgreSQL a move has yet to reach the other processes.
_GATHER_SECONDS = {"sqlite": 0.05, "postgresql": 0.03}
_NOTE_BYTES, _NOTES_KEPT = 7_900, 1_000
_NOTIFY = f"SELECT pg_notify('{CHANNEL}', note) FROM json_array_elements_text(%(notes)s) AS note"


class _Write(NamedTuple):
    steps: Sequence[Step]
    rows: Sequence[Row]
    note: str | None
    done: "asyncio.Future[None] | None"

    @property
    def given_up(self) -> bool:
        return bool(self.done and self.done.cancelled())


class Writer:
    def __init__(self, engine: sa.Engine, thread: Executor, health: Health) -> None:
        self._engine, self._thread, self._health = engine, thread, health
        self._waiting: list[_Write] = []
        self._unsent: deque[_Write] = deque(maxlen=_NOTES_KEPT)
        self.pace = Pace(_GATHER_SECONDS[engine.dialect.name])
        self._writing: asyncio.Task[None] | None = None

    def append(self, steps: Sequence[Step], note: str | None) -> "asyncio.Future[None]":
        """Done once all the steps are on disk. Cancelled before its turn, it stores nothing."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        # Worked out here, while the tables are in this core's cache.
        self._queue(_Write(steps, [row for step in steps for row in rows_of(step)], note, done))
        return done

    def announce(self, note: str) -> None:
        # A longer one would fail the commit that it shared.
        if len(note) <= _NOTE_BYTES:
            self._queue(_Write((), (), note, None))

    async def finish(self) -> None:
        if self._writing:
            await self._writing

    def _queue(self, write: _Write) -> None:
        self._waiting.append(write)
        if write.steps:
            self.pace.note_change(write.steps[0].after.id)
        self._writing = self._writing or asyncio.create_task(self._write_waiting(), context=Context())

    async def _write_waiting(self) -> None:
        while self._waiting:
            if not any(write.steps for write in self._waiting):
                # Notes go with the next changes, which are judged in the same moment.
                await self.pace.gather()
                await asyncio.sleep(0)
            self.pace.note_commit()
            wanted = [write for write in self._waiting if not write.given_up]
            batch, self._waiting = [*self._unsent, *wanted], []
            self._unsent.clear()
            if batch:
                errors = await asyncio.get_running_loop().run_in_executor(self._thread, self._commit, batch)
                for write, error in zip(batch, errors, strict=True):
                    self._report(write, error)
        self._writing = None

    def _report(self, write: _Write, error: Exception | None) -> None:
        if error is None:
            # A note passes even a database that takes no writes.
            if write.steps:
                self._health.note_commit()
        elif isinstance(error, Damaged):
            self._health.note_damage(error)
        elif not isinstance(error, Conflict | Locked):
            error = self._health.note_failure(error)
        if write.done is None:
            self._unsent.extend([write] if error else [])
        elif not write.given_up:
            write.done.set_exception(error) if error else write.done.set_result(None)

    def _commit(self, batch: Sequence[_Write], cut_off: bool = False) -> list[Exception | None]:
        try:
            return retried(lambda again: self._attempt(batch, again or cut_off))
        except Exception as error:
            return [error] * len(batch)

    def _attempt(self, batch: Sequence[_Write], again: bool) -> list[Exception | None]:
        """`again` after a connection was lost, and with it perhaps the answer to COMMIT."""
        began = time.monotonic()
        try:
            self._store(batch, again)
        except sa.exc.DBAPIError as error:
            if not (is_conflict(error) or is_damage(error) or is_locked(error)):
                raise
            if len(batch) > 1:
                # One table's trouble must not fail the others.
                return [Locked() if write.given_up else self._commit([write], again)[0] for write in batch]
            return [_meaning(error, batch[0])]
        if any(write.steps for write in batch):
            metrics.COMMIT_SECONDS.observe(time.monotonic() - began)
        return [None] * len(batch)

    def _store(self, batch: Sequence[_Write], again: bool) -> None:
        try:
            with appending(self._engine) as execute:
                store_rows(execute, self._engine.name, [row for write in batch for row in write.rows])
                if notes := [write.note for write in batch if write.note]:
                    execute(_NOTIFY, [{"notes": json.dumps(notes)}])
        except sa.exc.IntegrityError:
            # The second INSERT waited for the first one's fate, so the log now tells what that was.
            if not (again and len(batch) == 1 and self._is_stored(batch[0].steps[0])):
                raise

    def _is_stored(self, step: Step) -> bool:
        with self._engine.connect() as connection:
            found = stored_events(step.after.id, step.after.version, connection)
        return bool(found) and found[0][1] == json.dumps(step.event)


def _meaning(error: Exception, write: _Write) -> Exception:
    if is_conflict(error):
        return Conflict()
    if is_locked(error):
        return Locked()
    # A table that was being opened has nothing to set aside, and the next try has another code.
    return (
        Damaged(write.steps[0].after.id, cause_of(error)) if write.steps and write.steps[0].before else error
    )
