"""Time in which nobody could move, which clocks leave out.

While a clock runs, each process writes down every second that it is alive. A gap in those notes means that no
process could store a move: the database failed, the computer slept, or the server was stopped. The gaps' sum
is stored too, and *play time* is the time less that sum.
"""

import math
from collections.abc import Callable

import sqlalchemy as sa

from yazdah.server.storage.schema import tables, uptime
from yazdah.server.storage.statements import UPTIME
from yazdah.server.storage.store import Store

__all__: list[str] = []

_LEAST_GAP_SECONDS = 4
# Players need about as long to reconnect as the server was gone, up to this.
_RECONNECT_SECONDS = 30
_FIRST_DEADLINE = sa.select(sa.func.min(tables.c.due_at)).where(tables.c.due_at > 0)


class Outages:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store, self._now = store, now
        self._stored, self._alive_at = 0.0, now()
        self._restarted = not store.shared

    def seconds(self) -> float:
        """So far, with one that is going on."""
        return self._stored + self._going_on(self._alive_at)

    async def checked_seconds(self) -> float:
        """For an event to keep: the others may have gone on while this process was cut off."""
        if self._going_on(self._alive_at):
            ((alive_at, stored, _),) = await self._store.rows(UPTIME)
            if alive_at is not None:
                return float(stored + self._going_on(alive_at))
        return self.seconds()

    def play_time(self) -> float:
        return self._now() - self.seconds()

    def sure_play_time(self) -> float:
        """When moves could last be stored. Only by this is anyone late."""
        return self._alive_at - self._stored

    async def read(self) -> None:
        """For a command, which stores events but must not pass for a running server."""
        ((alive_at, self._stored, _),) = await self._store.rows(UPTIME)
        self._alive_at = self._now() if alive_at is None else alive_at

    async def beat(self) -> bool:
        """Note that the server is alive, and say whether an outage has ended."""
        before = self._stored
        ((alive_at, self._stored, clocks_run),) = await self._store.rows(UPTIME)
        # A server at home should leave its disk at rest. Several processes must always agree on the sum.
        needed = clocks_run or self._store.shared
        if needed or alive_at is not None or self._now() - self._alive_at > _LEAST_GAP_SECONDS:
            self._alive_at, self._stored = await self._store.transact(
                lambda database: self._note(database, needed)
            )
        else:
            self._alive_at = self._now()
        self._restarted = False
        return self._stored != before

    def _going_on(self, alive_at: float) -> float:
        return max(0, self._now() - alive_at - _LEAST_GAP_SECONDS)

    def _note(self, database: sa.Connection, needed: bool) -> tuple[float, float]:
        # Waiting for a process that froze in the middle of its note would hold up every move here.
        free = sa.select(uptime.c.alive_at, uptime.c.outage).with_for_update(skip_locked=True)
        if not (row := database.execute(free).first()):
            return self._alive_at, self._stored
        alive_at, outage = row
        now = self._now()
        if alive_at is None:
            # A clock may have no note: it began just before a stop, or under a release that kept none.
            alive_at = min(self._alive_at, (database.scalar(_FIRST_DEADLINE) or math.inf) + outage)
        gap = max(0, now - alive_at)
        if self._restarted or gap > _LEAST_GAP_SECONDS:
            outage += gap + (_RECONNECT_SECONDS if self._restarted else min(gap, _RECONNECT_SECONDS))
        database.execute(uptime.update().values(alive_at=now if needed else None, outage=outage))
        return now, outage
