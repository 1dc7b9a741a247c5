"""What the server does unasked: bots' moves, clocks and clearing up.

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
from yazdah.server.tables import actions
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_SWEEP_SECONDS = 0.5
_SWEEPS_A_HEARTBEAT, _SWEEPS_AN_EXPIRY = 4, 120
_COVER_LEVEL = "medium"


class Scheduler:
    def __init__(self, hub: Hub, thinker: Thinker) -> None:
        self._hub, self._thinker = hub, thinker
        self._busy: set[str] = set()
        self._started_at = hub.now()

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
            with suppress(Refusal):
                for table_id in await self._hub.store.due(self._hub.now()):
                    self._start(table_id)
            await asyncio.sleep(_SWEEP_SECONDS)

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
                elif self._cover(room, room.table):
                    await self._hub.change(room, partial(self._cover, room))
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

    def _cover(self, room: Room, table: Table) -> Event | None:
        return actions.cover_late_seat(table, self._hub.now(), self._started_at, room.present)
