"""What the server does unasked: bots' moves, clocks, passing on the host's role, and clearing up.

Any process may do it, and a lease keeps the others from thinking about the same move. Lease or no lease,
each act is judged again against the newest table, so it happens exactly once.
"""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

import sqlalchemy as sa

from yazdah.games import GAMES
from yazdah.server import metrics
from yazdah.server.live.hub import Hub
from yazdah.server.live.leases import Leases
from yazdah.server.live.room import Room
from yazdah.server.live.thinking import Thinker
from yazdah.server.storage.health import StorageFailed, past_damage
from yazdah.server.storage.rows import sweep_at
from yazdah.server.storage.schema import tables
from yazdah.server.tables import absence, actions
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_SWEEP_SECONDS, _BEAT_SECONDS = 0.5, 1
_SWEEP_SIZE = 500
_LOOKS_A_HEARTBEAT, _LOOKS_AN_EXPIRY = 2, 120
_BACKLOG_TO_SHARE = 2
_COVER_LEVEL = "medium"
_ANY_DUE = sa.select(tables.c.id).where(tables.c.due_at <= sa.bindparam("moment")).limit(1)


class Scheduler:
    def __init__(self, hub: Hub, thinker: Thinker) -> None:
        self._hub, self._thinker = hub, thinker
        self.leases = Leases(hub.store, tables.c.due_lease, hub.now)
        self._busy: set[str] = set()
        self._called = asyncio.Event()

    @property
    def backlog(self) -> float:
        return self._thinker.backlog

    def lease(self) -> float:
        return 0 if self.backlog >= _BACKLOG_TO_SHARE and self._hub.presence.has_peers else self.leases.new()

    def attend(self, room: Room, lease: float) -> None:
        """Let a bot answer now, without waiting for the sweep."""
        self.leases.adopt(room.table.id, lease)
        self._start(room.table.id, room)

    def hear_offer(self, backlog: float) -> None:
        if self.backlog < backlog:
            self._called.set()

    async def run(self, expiries: Sequence[Callable[[], Coroutine[object, object, None]]]) -> None:
        """What waits for the database has a task of its own, so that nothing else waits with it."""
        for loop in (self._sweep, self._watch_for_outages, self.leases.keep):
            self._hub.tasks.spawn(loop())
        for look in count():
            if look % _LOOKS_A_HEARTBEAT == 0:
                self._hub.presence.heartbeat()
                self._hub.forget_idle()
            if look % _LOOKS_AN_EXPIRY == 0:
                for expire in expiries:
                    self._hub.tasks.spawn(expire())
            self._look_for_the_absent()
            await asyncio.sleep(_SWEEP_SECONDS)

    async def _sweep(self) -> None:
        while True:
            self._called.clear()
            with suppress(Refusal):
                for table_id in await self._claim_due(max(0, self._hub.outages.sure_play_time())):
                    self._start(table_id)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._called.wait(), _SWEEP_SECONDS)

    async def _claim_due(self, moment: float) -> Sequence[str]:
        store = self._hub.store
        with past_damage():
            # Most sweeps find nothing, and building a query costs more than running one.
            if not await store.read(_ANY_DUE, moment=moment):
                return []
            due = sa.select(tables.c.id).where(tables.c.due_at <= moment, store.is_sound(tables.c.id))
            return await self.leases.claim(due.order_by(tables.c.due_at).limit(_SWEEP_SIZE))
        # One damaged page would otherwise stop every clock.
        times = {table_id: room.table.due_at for table_id, room in self._hub.rooms.items()}
        return [table_id for table_id, due_at in times.items() if due_at is not None and due_at <= moment]

    async def _watch_for_outages(self) -> None:
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            with suppress(Refusal):
                if await self._beat():
                    for room in self._hub.rooms.values():
                        if any(room.table.deadlines):
                            room.send_states()

    async def _beat(self) -> bool:
        store = self._hub.store
        # The beat's own small write may go through while no move does.
        if store.health.failing:
            await store.check()
        try:
            return await self._hub.outages.beat()
        except StorageFailed as failure:
            if failure.damage:
                await store.check()  # So that it is a failure even if nobody asks.
            raise

    def _look_for_the_absent(self) -> None:
        for table_id, room in self._hub.rooms.items():
            if room.awaits_someone:
                room.send_new_offers()
                if self._due_event(room, room.table):
                    self._start(table_id, room)

    def _start(self, table_id: str, room: Room | None = None) -> None:
        if table_id not in self._busy:
            self._busy.add(table_id)
            self._hub.tasks.spawn(self._serve(table_id, room), table_id)

    async def _serve(self, table_id: str, room: Room | None) -> None:
        is_done = False
        try:
            with self._hub.setting_aside(table_id, "the server cannot play on from its last event"):
                is_done = await self._do_due_work(room or await self._hub.room(table_id))
        finally:
            self._busy.discard(table_id)
            (self.leases.forget if is_done else self.leases.give_up)(table_id)

    async def _do_due_work(self, room: Room) -> bool:
        """Say whether it did any, and left none."""
        worked = False
        while True:
            if not room.table.bots_to_act:
                if not self._due_event(room, room.table):
                    if not worked:
                        await self._put_off(room.table)
                    return worked
                await self._hub.change(room, partial(self._due_event, room))
            elif not (self.leases.holds(room.table.id) and await self._move_bot(room)):
                return False
            worked = True

    async def _put_off(self, table: Table) -> None:
        """The sweep came early for a clock, and would come again twice a second."""
        if (end := table.due_at) and (sweep_at(table) or 0) <= self._hub.outages.sure_play_time() < end:
            # A move since then has stored a later time, or a bot's 0.
            early = (tables.c.id == table.id, tables.c.due_at >= sweep_at(table), tables.c.due_at < end)
            rows = sa.select(tables.c.id).where(*early).with_for_update(skip_locked=True, key_share=True)
            await self._hub.store.write(
                tables.update().where(tables.c.id.in_(rows.correlate(None))).values(due_at=end)
            )

    async def _move_bot(self, room: Room) -> bool:
        """False if the table has moved on meanwhile: another process may have taken it over."""
        seen = room.table
        place, game = seen.bots_to_act[0], GAMES[seen.match.game]
        level = seen.seats[place].bot or (_COVER_LEVEL if _COVER_LEVEL in game.levels else game.levels[-1])
        move = await self._thinker.choose(game.name, level, seen.match.view(place))
        metrics.BOT_THOUGHTS.inc()
        return await self._hub.change(room, lambda table: actions.bot_move(table, seen, place, move))

    def _due_event(self, room: Room, table: Table) -> Event | None:
        absences, play_time = room.absences(), self._hub.outages.sure_play_time()
        return (
            absence.cover_late_seat(table, play_time, absences)
            or absence.replace_unready(table, play_time)
            or absence.pass_host(table, absences)
        )
