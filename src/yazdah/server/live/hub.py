"""Every change to a table goes through here: judge it, store it, and only then tell anyone.

The hub keeps a room for each table in use. A room is only a cache of the log: it catches up whenever it is
asked for, when another process announces a newer version, when a write finds its version taken, and after
any failure that may have left it behind.
"""

import asyncio
import logging
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Protocol

from yazdah.server import logs, metrics
from yazdah.server.limits import ABANDONED_TRANSACTION_SECONDS
from yazdah.server.live.outages import Outages
from yazdah.server.live.peers import News, Peers
from yazdah.server.live.presence import Presence
from yazdah.server.live.room import Room, ServerNews
from yazdah.server.live.tasks import Tasks
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.health import StorageFailed
from yazdah.server.storage.log import Damaged
from yazdah.server.storage.rows import Step
from yazdah.server.storage.store import Store
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.seating import TABLE_ID
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal, no_table, signed_out
from yazdah.support.text import normalised

__all__: list[str] = []

_IDLE_SECONDS = 60
_LOOK_SECONDS = 0.5
# A COMMIT that is still on its way can arrive until the database gives its transaction up.
_LOOKS_AFTER_A_FAILURE = round(ABANDONED_TRANSACTION_SECONDS / _LOOK_SECONDS) + 2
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
        # The rooms that may be behind the log, and how many more looks each is owed.
        self._in_doubt: dict[str, int] = {}
        self._settling: asyncio.Task[None] | None = None

    def start(self) -> None:
        self._peers.listen(self._hear, self._resync, lambda: self._doubt(self.rooms, looks=1))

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
            if not (table := await self.store.load(table_id)):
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
        began = time.monotonic()
        try:
            async with self.store.deadline(), room.lock:
                await self.store.gather()
                event = await self._change(room, decide, also)
        except (StorageFailed, Damaged) as failure:
            self._fell_behind(room, failure)
            raise
        if event and event["kind"] == "move":
            by_bot = "covered" in event  # Every bot's move says whether it is.
            metrics.MOVES.labels(room.table.match.game, "bot" if by_bot else "person").inc()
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
            self._set_aside(damaged)
            raise damaged from error

    def close_room(self, table_id: str, reason: Refusal) -> None:
        if room := self.rooms.pop(table_id, None):
            for client in room.clients:
                client.dismiss(reason)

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

    async def _change(
        self, room: Room, decide: Callable[[Table], Event | None], also: Callable[[Table, Event], Step] | None
    ) -> Event | None:
        while True:
            try:
                event = decide(room.table)
            except (Refusal, ValueError):
                # The client may know of a change that another process made a moment ago.
                if await self._catch_up(room):
                    continue
                raise
            if event is None:
                return None
            outage = await self.outages.checked_seconds() if room.table.clock else 0
            table, event = room.table.advanced(event, self.now(), outage)
            try:
                await self._store(room, event, table, [also(table, event)] if also else [])
            except Conflict:
                if not await self._catch_up(room):
                    raise no_table() from None
            else:
                return event

    async def _store(self, room: Room, event: Event, table: Table, more: Iterable[Step]) -> None:
        before, news, lease = room.table, News(table=table.id, version=table.version), None
        # If a bot was to move already, whoever has that lease goes on.
        if self.bots and table.bots_to_act and not before.bots_to_act and not (lease := self.bots.lease()):
            news["backlog"] = self.bots.backlog
        await self.store.append([Step(before, event, table, lease), *more], self._peers.note(**news))
        room.publish(table)
        if self.bots and lease is not None:
            self.bots.attend(room, lease)
        _log.debug("Stored event %d, %s", table.version, event["kind"])
        if table.match.over and not before.match.over:
            _log.info("Finished")

    def _hear(self, process: str, news: News) -> None:
        self.presence.hear(process, news)
        if "player" in news:
            self._dismiss(news["player"], news["device"])
        if "backlog" in news and self.bots:
            self.bots.hear_offer(news["backlog"])
        if room := self.rooms.get(news.get("table", "")):
            if news.get("version", 0) > room.table.version:
                self.tasks.spawn(self._refresh(room), room.table.id)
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
        self._doubt(self.rooms, looks=1)

    async def _refresh(self, room: Room) -> None:
        try:
            async with self.store.deadline(), room.lock:
                await self._catch_up(room)
        except (StorageFailed, Damaged) as failure:
            self._fell_behind(room, failure)
            raise

    async def _catch_up(self, room: Room) -> bool:
        if (newest := await self.store.caught_up(room.table)) is room.table:
            return False
        room.publish(newest)
        return True

    def _fell_behind(self, room: Room, failure: StorageFailed | Damaged) -> None:
        if isinstance(failure, Damaged):
            self._set_aside(failure)
        else:
            self._doubt([room.table.id], _LOOKS_AFTER_A_FAILURE)

    def _set_aside(self, damaged: Damaged) -> None:
        self.store.health.note_damage(damaged)
        self.close_room(damaged.table_id, damaged)

    def _doubt(self, table_ids: Iterable[str], looks: int) -> None:
        for table_id in table_ids:
            self._in_doubt[table_id] = max(looks, self._in_doubt.get(table_id, 0))
        if not self._settling or self._settling.done():
            self._settling = self.tasks.spawn(self._settle_doubts())

    async def _settle_doubts(self) -> None:
        """A look counts only if a write then goes through, since an earlier one may still be hanging."""
        while looks := self._in_doubt:
            self._in_doubt, counted = {}, False
            with suppress(Refusal):
                await self._catch_up_all([table_id for table_id in looks if table_id in self.rooms])
                await self.store.check()
                counted = True
            for table_id, left in looks.items():
                if left > counted and table_id in self.rooms:
                    self._doubt([table_id], left - counted)
            await asyncio.sleep(_LOOK_SECONDS)

    async def _catch_up_all(self, table_ids: list[str]) -> None:
        try:
            versions = await self.store.versions(table_ids)
        except StorageFailed as failure:
            if not failure.damage:
                raise
            versions = dict.fromkeys(table_ids)
        for table_id in table_ids:
            if table_id not in versions:
                self.close_room(table_id, no_table())
            elif (room := self.rooms.get(table_id)) and versions[table_id] != room.table.version:
                self.tasks.spawn(self._refresh(room), table_id)
