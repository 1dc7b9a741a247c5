"""Every change to a table goes through here: judge it, store it, and only then tell anyone."""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Protocol

from yazdah.server import logs, metrics
from yazdah.server.limits import HAND_OVER_SECONDS
from yazdah.server.live.following import Follower
from yazdah.server.live.outages import Outages
from yazdah.server.live.peers import News, Peers
from yazdah.server.live.presence import Presence
from yazdah.server.live.room import Room, ServerNews
from yazdah.server.live.tasks import Tasks
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.health import Locked, StorageFailed
from yazdah.server.storage.log import Damaged
from yazdah.server.storage.rows import Step
from yazdah.server.storage.store import Store
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.seating import TABLE_ID
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal, no_table, signed_out
from yazdah.support.text import normalised

__all__: list[str] = []

_IDLE_SECONDS, _HAND_OVER_PAUSE_SECONDS, _LOCKED_PAUSE_SECONDS = 60, 0.035, 0.5
_log = logging.getLogger(__name__)


class Bots(Protocol):
    """What the hub needs of the scheduler."""

    @property
    def backlog(self) -> float: ...

    def lease(self) -> float:
        """For a bot's move that is about to be due here. 0 offers it to the other processes."""

    def attend(self, room: Room, lease: float) -> None: ...

    def hear_offer(self, backlog: float) -> None: ...


class Hub:
    def __init__(self, store: Store, now: Callable[[], float], warming_up: Callable[[Table], bool]) -> None:
        self.rooms: dict[str, Room] = {}
        self._peers = Peers(store)
        self.outages = Outages(store, now)
        self._server_news = ServerNews(now, self.outages.play_time, warming_up)
        self.store, self.now = store, now
        self.presence, self.tasks = Presence(self._peers, self.rooms), Tasks()
        self.bots: Bots | None = None
        self._follower = Follower(store, self.rooms, self.tasks)
        self.close_room = self._follower.close_room
        self._loading: dict[str, asyncio.Task[None]] = {}

    def start(self) -> None:
        self._peers.listen(self._hear, self._resync, lambda: self._follower.doubt(self.rooms))

    async def hand_over(self) -> None:
        """Send the tables to the other processes one by one, since each must be replayed there."""
        if not self.presence.has_peers or self.store.health.failing:
            return
        rooms, began = [room for room in self.rooms.values() if room.clients], time.monotonic()
        for sent, room in enumerate(rooms, 1):
            for client in room.clients:
                client.send_elsewhere()
            due = began + sent * min(_HAND_OVER_PAUSE_SECONDS, HAND_OVER_SECONDS / len(rooms))
            await asyncio.sleep(due - time.monotonic())

    async def close(self) -> None:
        self._peers.stop()
        await self.tasks.cancel()
        await self.store.close()

    async def open(self, table_id: str, opening: Opening) -> Table:
        logs.TABLE.set(table_id)
        table = Table.opened(table_id, opening)
        await self.store.append([Step(None, opening, table)], None)
        _log.info("Opened, for %s", table.match.game)
        return table

    async def room(self, table_id: str) -> Room:
        """The table's room, with all that is stored so far. Its code may be as someone typed it."""
        table_id = normalised(table_id).lower()
        if not TABLE_ID.fullmatch(table_id):
            raise no_table()
        logs.TABLE.set(table_id)
        if table_id not in self.rooms:
            # After a restart, all who sit at a table come at once.
            if table_id not in self._loading:
                self._loading[table_id] = self.tasks.spawn(self._load(table_id), table_id)
            await asyncio.shield(self._loading[table_id])
        if not (room := self.rooms.get(table_id)):
            raise no_table()
        room.used_at = time.monotonic()
        await self._follower.refresh(room)
        return room

    async def change(
        self,
        room: Room,
        decide: Callable[[Table], Event | None],
        also: Callable[[Table, Event], Step] | None = None,
        asked_at: float | None = None,
    ) -> bool:
        """Store the event that `decide` makes of the newest table, with the step that `also` adds to it."""
        began = asked_at or time.monotonic()
        try:
            with self.store.deadline():
                async with room.lock:
                    await self.store.pace.gather()
                    event = await self._change(room, decide, also)
        except (StorageFailed, Damaged) as failure:
            self._follower.note_failure(room, failure)
            raise
        if event and event["kind"] == "move":
            by_bot = "covered" in event  # Every bot's move says whether it is.
            metrics.moves_of(room.table.match.game, by_bot).inc()
            if not by_bot:
                metrics.MOVE_SECONDS.observe(time.monotonic() - began)
        return event is not None

    def react(self, room: Room, seat: int, reaction: str) -> None:
        room.send_reaction(seat, reaction)
        self._peers.tell(table=room.table.id, seat=seat, reaction=reaction)

    def sign_out(self, player: str, device: str | None = None) -> None:
        """Close the sockets of a player's device, or of all of them, in every process."""
        self._dismiss(player, device)
        self._peers.tell(player=player, device=device)

    @contextmanager
    def setting_aside(self, table_id: str, cause: str) -> Iterator[None]:
        """Around a sweep's work on one table: the next sweep would only fail in the same way."""
        try:
            yield
        except (Refusal, Conflict):
            raise
        except Exception as error:
            damaged = Damaged(table_id, cause)
            damaged.__cause__ = error
            self._follower.set_aside(damaged)
            raise damaged from error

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
            self.close_room(table_id, no_table())

    async def _load(self, table_id: str) -> None:
        try:
            if table := await self.store.load(table_id):
                self.rooms[table_id] = Room(table, self._server_news)
                self._peers.tell(table=table_id, asks=True)
        finally:
            del self._loading[table_id]

    async def _change(
        self, room: Room, decide: Callable[[Table], Event | None], also: Callable[[Table, Event], Step] | None
    ) -> Event | None:
        while True:
            try:
                event = decide(room.table)
            except (Refusal, ValueError):
                # The client may know of a change that another process made a moment ago.
                if await self._follower.catch_up(room):
                    continue
                raise
            if event is None:
                return None
            outage = await self.outages.checked_seconds() if room.table.clock else 0
            table, event = room.table.advanced(event, self.now(), outage)
            try:
                await self._store(room, event, table, [also(table, event)] if also else [])
            except Conflict:
                if not await self._follower.catch_up(room):
                    raise no_table() from None
            except Locked:
                await asyncio.sleep(_LOCKED_PAUSE_SECONDS)
            else:
                return event

    async def _store(self, room: Room, event: Event, table: Table, more: Iterable[Step]) -> None:
        before, news, lease = room.table, News(table=table.id, version=table.version), None
        # If a bot was to move already, whoever has that lease goes on.
        if self.bots and table.bots_to_act and not before.bots_to_act and not (lease := self.bots.lease()):
            news["backlog"] = self.bots.backlog
        await self.store.append_in_time([Step(before, event, table, lease), *more], self._peers.note(**news))
        room.publish(table)
        if self.bots and lease is not None:
            self.bots.attend(room, lease)
        _log.debug("Stored event %d, %s", table.version, event["kind"])
        if table.status == "finished" != before.status:
            _log.info("Finished")

    def _hear(self, process: str, news: News) -> None:
        self.presence.hear(process, news)
        if "player" in news:
            self._dismiss(news["player"], news["device"])
        if "backlog" in news and self.bots:
            self.bots.hear_offer(news["backlog"])
        if room := self.rooms.get(news.get("table", "")):
            if news.get("version", 0) > room.table.version:
                self._follower.follow(room)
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
        self._follower.doubt(self.rooms)
