"""What the server does unasked: bots' moves, clocks and expiry.

Any process may do it. Each act is judged again against the newest table, so it happens exactly once.
"""

import asyncio
import time
from contextlib import suppress
from functools import partial
from itertools import count

from yazdah.server.api.services import Services
from yazdah.server.live.room import Room
from yazdah.server.tables.actions import event
from yazdah.server.tables.table import Event, Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_SWEEP_SECONDS = 0.5
_SWEEPS_A_TIDY, _SWEEPS_AN_EXPIRY = 4, 120
# Players cannot be late while the server is away: they get this long to come back.
_RECONNECT_SECONDS = 30
_COVER_LEVEL = "medium"


class Steward:
    def __init__(self, services: Services) -> None:
        self._hub, self._thinker = services.hub, services.thinker
        self._quotas, self._desk = services.quotas, services.desk
        self._busy: set[str] = set()
        self._started_at = time.time()

    def attend(self, room: Room) -> None:
        """Let a bot answer now, without waiting for the sweep."""
        if room.table.bots_to_act:
            self._start(room.table.id, room)

    async def run(self) -> None:
        for sweep in count():
            with suppress(Refusal):
                if sweep % _SWEEPS_A_TIDY == 0:
                    self._hub.tidy()
                if sweep % _SWEEPS_AN_EXPIRY == 0:
                    self._quotas.forget_idle()
                    self._hub.spawn(self._hub.expire())
                    self._hub.spawn(self._desk.expire())
                for table_id in await self._hub.store.due(time.time()):
                    self._start(table_id)
            await asyncio.sleep(_SWEEP_SECONDS)

    def _start(self, table_id: str, room: Room | None = None) -> None:
        if table_id not in self._busy:
            self._busy.add(table_id)
            self._hub.spawn(self._serve(table_id, room))

    async def _serve(self, table_id: str, room: Room | None) -> None:
        try:
            room = room or await self._hub.room(table_id)
            while True:
                if room.table.bots_to_act:
                    await self._move_bot(room)
                elif self._late_seat(room.table, room) is not None:
                    await self._hub.change(room, partial(self._cover, room=room))
                else:
                    return
        finally:
            self._busy.discard(table_id)

    async def _move_bot(self, room: Room) -> None:
        seen = room.table
        place = seen.bots_to_act[0]
        seat = seen.seats[place]
        move = await self._thinker.choose(seen.match.game, seat.bot or _COVER_LEVEL, seen.match.view(place))

        def decide(table: Table) -> Event | None:
            if table.seats[place] != seat or place not in table.bots_to_act:
                return None
            return event("move", seat=place, move=move, covered=seat.covered)

        await self._hub.change(room, decide)

    def _cover(self, table: Table, room: Room) -> Event | None:
        place = self._late_seat(table, room)
        return None if place is None else event("cover", seat=place)

    def _late_seat(self, table: Table, room: Room) -> int | None:
        if table.deadline is None or table.clock is None:
            return None
        if time.time() < max(table.deadline, self._started_at + min(table.clock, _RECONNECT_SECONDS)):
            return None
        late = [place for place in table.match.to_act if place not in table.bots_to_act]
        # The absent go first, since the last person's seat is never taken.
        return min(late, key=lambda place: table.seats[place].key in room.present)
