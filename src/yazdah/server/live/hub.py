"""Every change to a table goes through here: judge it, store it, and only then tell anyone.

The hub keeps a room for each table in use. A room is only a cache of the log: it catches up whenever it is
asked for, when another process announces a newer version, and when a write finds its version taken.
"""

import time
from collections.abc import Callable

from yazdah.server.live.outages import Outages
from yazdah.server.live.peers import News, Peers
from yazdah.server.live.presence import Presence
from yazdah.server.live.room import Room, ServerNews
from yazdah.server.live.tasks import Tasks
from yazdah.server.storage.rows import Step
from yazdah.server.storage.store import Conflict, Store
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.seating import TABLE_ID
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal, no_table, signed_out
from yazdah.support.text import normalised

__all__: list[str] = []

_IDLE_SECONDS = 60


class Hub:
    def __init__(self, store: Store, now: Callable[[], float], warming_up: Callable[[Table], bool]) -> None:
        self.rooms: dict[str, Room] = {}
        self._peers = Peers(store)
        self.outages = Outages(store, now)
        self._server_news = ServerNews(now, self.outages.play_time, warming_up)
        self.store, self.now = store, now
        self.presence, self.tasks = Presence(self._peers, self.rooms), Tasks()
        self.on_change: Callable[[Room], None] = lambda room: None

    def start(self) -> None:
        self._peers.listen(self._hear, self._resync)

    async def close(self) -> None:
        self._peers.stop()
        await self.tasks.cancel()
        await self.store.close()

    async def open(self, table_id: str, opening: Opening) -> Table:
        table = Table.opened(table_id, opening)
        await self.store.append([Step(None, opening, table)], None)
        return table

    async def room(self, table_id: str) -> Room:
        """The table's room, with all that is stored so far. Its code may be as someone typed it."""
        table_id = normalised(table_id).lower()
        if table_id not in self.rooms:
            if not (TABLE_ID.fullmatch(table_id) and (table := await self.store.load(table_id))):
                raise no_table()
            self.rooms.setdefault(table_id, Room(table, self._server_news))
            self._peers.tell(table=table_id, asks=True)
        room = self.rooms[table_id]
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
                outage = await self.outages.checked_seconds() if room.table.clock else 0
                table, event = room.table.advanced(event, self.now(), outage)
                steps = [Step(room.table, event, table), *([also(table, event)] if also else [])]
                try:
                    await self.store.append(steps, self._peers.note(table=table.id, version=table.version))
                except Conflict:
                    if not await self._catch_up(room):
                        raise no_table() from None
                else:
                    room.publish(table)
                    self.on_change(room)
                    return True

    def react(self, room: Room, seat: int, reaction: str) -> None:
        room.send_reaction(seat, reaction)
        self._peers.tell(table=room.table.id, seat=seat, reaction=reaction)

    def sign_out(self, player: str, device: str | None = None) -> None:
        """Close the sockets of a player's device, or of all of them, in every process."""
        self._dismiss(player, device)
        self._peers.tell(player=player, device=device)

    def forget_idle(self) -> None:
        for table_id, room in list(self.rooms.items()):
            if (
                not room.clients
                and not room.lock.locked()
                and time.monotonic() - room.used_at > _IDLE_SECONDS
            ):
                del self.rooms[table_id]

    async def expire(self) -> None:
        for table_id in await self.store.expire(self.now()):
            if room := self.rooms.pop(table_id, None):
                for client in room.clients:
                    client.dismiss(no_table())

    def _hear(self, process: str, news: News) -> None:
        self.presence.hear(process, news)
        if "player" in news:
            self._dismiss(news["player"], news["device"])
        if room := self.rooms.get(news.get("table", "")):
            if news.get("version", 0) > room.table.version:
                self.tasks.spawn(self._refresh(room))
            if "reaction" in news:
                room.send_reaction(news["seat"], news["reaction"])

    def _dismiss(self, player: str, device: str | None) -> None:
        for room in self.rooms.values():
            for client in room.clients:
                if client.player == player and device in (None, client.device):
                    client.dismiss(signed_out())

    def _resync(self) -> None:
        """Make up for notes that were missed."""
        self.presence.resync()
        for room in self.rooms.values():
            self.tasks.spawn(self._refresh(room))

    async def _refresh(self, room: Room) -> None:
        async with room.lock:
            await self._catch_up(room)

    async def _catch_up(self, room: Room) -> bool:
        if events := await self.store.events_from(room.table.id, room.table.version + 1):
            room.publish(room.table.after_all(events))
        return bool(events)
