"""Keeping rooms level with the log, of which each is only a cache.

A room catches up whenever it is asked for, when another process announces a newer version, when a write finds
its version taken, and after any failure that may have left it behind.
"""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from yazdah.server.limits import ABANDONED_TRANSACTION_SECONDS
from yazdah.server.live.room import Room
from yazdah.server.live.tasks import Tasks
from yazdah.server.storage.health import StorageFailed, past_damage
from yazdah.server.storage.log import Damaged, StoredEvents, continued
from yazdah.server.storage.store import Store
from yazdah.server.wire.refusals import Refusal, no_table

__all__: list[str] = []

_LOOK_SECONDS = 0.5
# A COMMIT that is still on its way can arrive until the database gives its transaction up.
_LOOKS_AFTER_A_FAILURE = round(ABANDONED_TRANSACTION_SECONDS / _LOOK_SECONDS) + 2


class Follower:
    def __init__(self, store: Store, rooms: dict[str, Room], tasks: Tasks) -> None:
        self._store, self._rooms, self._tasks = store, rooms, tasks
        self._behind: set[Room] = set()
        self._reading: asyncio.Task[None] | None = None
        # The tables whose rooms may be behind, and how many more looks each is owed.
        self._in_doubt: dict[str, int] = {}
        self._settling: asyncio.Task[None] | None = None

    async def catch_up(self, room: Room) -> bool:
        """For whoever holds the room's lock. Says whether there was anything new."""
        return _advance(room, await self._store.events_after(room.table))

    async def refresh(self, room: Room) -> None:
        try:
            with self._store.deadline():
                async with room.lock:
                    await self.catch_up(room)
        except (StorageFailed, Damaged) as failure:
            self.note_failure(room, failure)
            raise

    def follow(self, room: Room) -> None:
        """Another process has changed it. All such rooms share one read."""
        self._behind.add(room)
        if not self._reading or self._reading.done():
            self._reading = self._tasks.spawn(self._read_for_those_behind())

    def note_failure(self, room: Room, failure: StorageFailed | Damaged) -> None:
        if isinstance(failure, Damaged):
            self.set_aside(failure)
        else:
            self.doubt([room.table.id], _LOOKS_AFTER_A_FAILURE)

    def doubt(self, table_ids: Iterable[str], looks: int = 1) -> None:
        for table_id in table_ids:
            self._in_doubt[table_id] = max(looks, self._in_doubt.get(table_id, 0))
        if not self._settling or self._settling.done():
            self._settling = self._tasks.spawn(self._settle_doubts())

    def set_aside(self, damaged: Damaged) -> None:
        self._store.health.note_damage(damaged)
        self.close_room(damaged.table_id, damaged)

    def close_room(self, table_id: str, reason: Refusal) -> None:
        if room := self._rooms.pop(table_id, None):
            for client in room.clients:
                client.dismiss(reason)

    async def _read_for_those_behind(self) -> None:
        while asked := {room: room.table for room in self._behind if self._rooms.get(room.table.id) is room}:
            self._behind = set()
            try:
                found = await self._store.events_after_each(list(asked.values()))
            except Refusal:
                self.doubt(table.id for table in asked.values())
                continue
            for room, table in asked.items():
                if room.lock.locked() or room.table is not table:
                    self._tasks.spawn(self.refresh(room), table.id)
                    continue
                try:
                    _advance(room, found[table.id])
                except Damaged as damaged:
                    self.set_aside(damaged)

    async def _settle_doubts(self) -> None:
        """A look counts only if a write then goes through, since an earlier one may still be hanging."""
        while looks := self._in_doubt:
            self._in_doubt, counted = {}, False
            with suppress(Refusal):
                await self._look_at([table_id for table_id in looks if table_id in self._rooms])
                await self._store.check()
                counted = True
            for table_id, left in looks.items():
                if left > counted and table_id in self._rooms:
                    self.doubt([table_id], left - counted)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _look_at(self, table_ids: list[str]) -> None:
        versions: dict[str, int | None] = dict.fromkeys(table_ids)
        with past_damage():
            versions = await self._store.versions(table_ids)
        for table_id in table_ids:
            if table_id not in versions:
                self.close_room(table_id, no_table())
            elif (room := self._rooms.get(table_id)) and versions[table_id] != room.table.version:
                self._tasks.spawn(self.refresh(room), table_id)


def _advance(room: Room, newer: StoredEvents) -> bool:
    if newer:
        room.publish(continued(room.table, newer))
    return bool(newer)
