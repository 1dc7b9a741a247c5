"""What the server does unasked: bots' moves, clocks, passing on the host's role, and clearing up.

Any process may do it. Each act is judged again against the newest table, so it happens exactly once.
"""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from contextlib import suppress
from functools import partial
from itertools import count

from yazdah.games import GAMES
from yazdah.server.live.hub import Hub
from yazdah.server.live.room import Room
from yazdah.server.live.thinking import Thinker
from yazdah.server.tables import absence, actions
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_SWEEP_SECONDS, _BEAT_SECONDS = 0.5, 1
_SWEEPS_A_HEARTBEAT, _SWEEPS_AN_EXPIRY = 4, 120
_COVER_LEVEL = "medium"


class Scheduler:
    def __init__(self, hub: Hub, thinker: Thinker) -> None:
        self._hub, self._thinker = hub, thinker
        self._busy: set[str] = set()

    def attend(self, room: Room) -> None:
        """Let a bot answer now, without waiting for the sweep."""
        if room.table.bots_to_act:
            self._start(room.table.id, room)

    async def run(self, expiries: Sequence[Callable[[], Coroutine[object, object, None]]]) -> None:
        for sweep in count():
            if sweep % _SWEEPS_A_HEARTBEAT == 0:
                self._hub.presence.heartbeat()
                self._hub.forget_idle()
            if sweep % _SWEEPS_AN_EXPIRY == 0:
                for expire in expiries:
                    self._hub.tasks.spawn(expire())
            self._look_for_the_absent()
            with suppress(Refusal):
                for table_id in await self._hub.store.due(max(0, self._hub.outages.sure_play_time())):
                    self._start(table_id)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def watch_for_outages(self) -> None:
        """Apart from the sweep, since a failing database keeps it waiting."""
        while True:
            await asyncio.sleep(_BEAT_SECONDS)
            with suppress(Refusal):
                if await self._hub.outages.beat():
                    for room in self._hub.rooms.values():
                        if any(room.table.deadlines):
                            room.send_states()

    def _look_for_the_absent(self) -> None:
        for table_id, room in self._hub.rooms.items():
            if room.awaits_someone:
                room.send_new_offers()
                if self._due_event(room, room.table):
                    self._start(table_id, room)

    def _start(self, table_id: str, room: Room | None = None) -> None:
        if table_id not in self._busy:
            self._busy.add(table_id)
            self._hub.tasks.spawn(self._serve(table_id, room))

    async def _serve(self, table_id: str, room: Room | None) -> None:
        try:
            room = room or await self._hub.room(table_id)
            while True:
                if room.table.bots_to_act:
                    await self._move_bot(room)
                elif self._due_event(room, room.table):
                    await self._hub.change(room, partial(self._due_event, room))
                else:
                    return
        finally:
            self._busy.discard(table_id)

    async def _move_bot(self, room: Room) -> None:
        seen = room.table
        place, game = seen.bots_to_act[0], GAMES[seen.match.game]
        level = seen.seats[place].bot or (_COVER_LEVEL if _COVER_LEVEL in game.levels else game.levels[-1])
        move = await self._thinker.choose(game.name, level, seen.match.view(place))
        await self._hub.change(room, lambda table: actions.bot_move(table, seen, place, move))

    def _due_event(self, room: Room, table: Table) -> Event | None:
        absences, play_time = room.absences(), self._hub.outages.sure_play_time()
        return (
            absence.cover_late_seat(table, play_time, absences)
            or absence.replace_unready(table, play_time)
            or absence.pass_host(table, absences)
        )
