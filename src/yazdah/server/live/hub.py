"""Every change to a table goes through here: judge it, store it, and only then tell anyone."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Sequence
from typing import Any

from yazdah.server.live.client import Client
from yazdah.server.live.peers import SILENCE_SECONDS, Note, Peers
from yazdah.server.live.room import Room
from yazdah.server.storage.store import Conflict, Step, Store
from yazdah.server.tables.actions import TABLE_ID
from yazdah.server.tables.table import Event, Table
from yazdah.server.wire.refusals import Refusal, no_table

__all__: list[str] = []

_IDLE_SECONDS = 60
_log = logging.getLogger(__name__)


class Hub:
    def __init__(self, store: Store, warming_up: Callable[[Table], bool]) -> None:
        self.store = store
        self.peers = Peers(store)
        self.on_change: Callable[[Room], None] = lambda room: None
        self._warming_up = warming_up
        self._rooms: dict[str, Room] = {}
        self._heard_at: dict[str, float] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def open(self, table_id: str, event: Event) -> Table:
        table = Table.opened(table_id, event)
        await self.store.append([Step(None, event, table)], None)
        return table

    async def room(self, table_id: str) -> Room:
        """The table's room, with all that is stored so far."""
        if table_id not in self._rooms:
            events = await self.store.events_from(table_id, 1) if TABLE_ID.fullmatch(table_id) else []
            if not events:
                raise no_table()
            table = await asyncio.to_thread(_replayed, Table.opened(table_id, events[0]), events[1:])
            self._rooms.setdefault(table_id, Room(table, self._warming_up))
            self.peers.tell(table=table_id, asks=True)
        room = self._rooms[table_id]
        room.used_at = time.monotonic()
        await self._refresh(room)
        return room

    async def change(
        self,
        room: Room,
        decide: Callable[[Table], Event | None],
        also: Callable[[Table, Event], Step] | None = None,
    ) -> bool:
        """Store the event that `decide` makes of the newest table, with the step that `also` adds to it."""
        async with room.lock:
            while True:
                try:
                    event = decide(room.table)
                except (Refusal, ValueError):
                    # The client may know of a change that another process made a moment ago.
                    if await self._catch_up(room):
                        continue
                    raise
                if event is None:
                    return False
                table, event = room.table.advanced(event)
                steps = [Step(room.table, event, table), *([also(table, event)] if also else [])]
                try:
                    await self.store.append(steps, self.peers.note(table=table.id, version=table.version))
                except Conflict:
                    if not await self._catch_up(room):
                        raise no_table() from None
                else:
                    self._publish(room, table)
                    self.on_change(room)
                    return True

    def enter(self, room: Room, client: Client) -> None:
        arrived = client.key is not None and client.key not in room.here
        room.clients.add(client)
        room.send_states(None if arrived else [client])
        if arrived:
            self._tell_presence(room)

    def leave(self, room: Room, client: Client) -> None:
        room.clients.discard(client)
        room.used_at = time.monotonic()
        if client.key is not None and client.key not in room.here:
            room.send_states()
            self._tell_presence(room)

    def react(self, room: Room, seat: int, reaction: str) -> None:
        room.send_reaction(seat, reaction)
        self.peers.tell(table=room.table.id, seat=seat, reaction=reaction)

    def hear(self, note: Note) -> None:
        """Act on another process's note."""
        if note["from"] not in self._heard_at:
            # It is new, or was given up for dead: either way it must learn who is here.
            self.peers.tell(resync=True)
            self._tell_all_presence()
        self._heard_at[note["from"]] = time.monotonic()
        if "resync" in note:
            self._tell_all_presence()
        if (room := self._rooms.get(note.get("table", ""))) is None:
            return
        if note.get("version", 0) > room.table.version:
            self.spawn(self._refresh(room))
        if "present" in note:
            room.set_elsewhere(note["from"], note["present"])
        if "asks" in note and room.here:
            self._tell_presence(room)
        if "reaction" in note:
            room.send_reaction(note["seat"], note["reaction"])

    def resync(self) -> None:
        """Make up for notes that were missed."""
        for room in self._rooms.values():
            for process in list(room.elsewhere):
                room.set_elsewhere(process, ())
            self.spawn(self._refresh(room))
        self.peers.tell(resync=True)
        self._tell_all_presence()

    def tidy(self) -> None:
        """Show that this process lives; forget the silent ones, and the rooms that nobody uses."""
        self.peers.tell()
        now = time.monotonic()
        silent = [process for process, heard_at in self._heard_at.items() if now - heard_at > SILENCE_SECONDS]
        for process in silent:
            del self._heard_at[process]
        for table_id, room in list(self._rooms.items()):
            for process in silent:
                room.set_elsewhere(process, ())
            if not room.clients and not room.lock.locked() and now - room.used_at > _IDLE_SECONDS:
                del self._rooms[table_id]

    async def expire(self) -> None:
        for table_id in await self.store.expire(time.time()):
            if room := self._rooms.pop(table_id, None):
                for client in room.clients:
                    client.dismiss(no_table())

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    async def close(self) -> None:
        self.peers.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self.store.close()

    def _finished(self, task: "asyncio.Task[None]") -> None:
        self._tasks.discard(task)
        # The store has logged the cause of a refusal, and the next sweep tries again.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            _log.error("A background task failed", exc_info=error)

    async def _refresh(self, room: Room) -> None:
        async with room.lock:
            await self._catch_up(room)

    async def _catch_up(self, room: Room) -> bool:
        events = await self.store.events_from(room.table.id, room.table.version + 1)
        if events:
            self._publish(room, _replayed(room.table, events))
        return bool(events)

    @staticmethod
    def _publish(room: Room, table: Table) -> None:
        room.table, room.used_at = table, time.monotonic()
        room.send_states()

    def _tell_presence(self, room: Room) -> None:
        self.peers.tell(table=room.table.id, present=sorted(room.here))

    def _tell_all_presence(self) -> None:
        for room in self._rooms.values():
            if room.here:
                self._tell_presence(room)


def _replayed(table: Table, events: Sequence[Event]) -> Table:
    for event in events:
        table = table.after(event)
    return table
