"""Rates the matches that are due. The process with the lease does, and `ledger` lets only one succeed."""

import asyncio
import time
from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from yazdah.games import GAMES
from yazdah.server.live.hub import Hub
from yazdah.server.live.leases import Leases
from yazdah.server.live.thinking import Thinker
from yazdah.server.ratings import ledger
from yazdah.server.skill.margins import margins_over, replays
from yazdah.server.skill.pools import POOLS, Pool, pool_name
from yazdah.server.storage.schema import seatings, tables
from yazdah.server.tables import stakes
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_SWEEP_SECONDS, _SWEEP_SIZE = 2, 20
_SETTLING_SECONDS, _LOOK_SECONDS = 5, 0.05
# A server at home may have been off all week, and then nobody could have played on.
_UP_BEFORE_LAPSES_SECONDS = 3600


class Rater:
    def __init__(self, hub: Hub, thinker: Thinker) -> None:
        self._hub, self._thinker, self._up_since = hub, thinker, hub.now()
        self._busy: dict[str, asyncio.Task[None]] = {}
        self.leases = Leases(hub.store, tables.c.rate_lease, hub.now)

    async def run(self) -> None:
        self._hub.tasks.spawn(self.leases.keep())
        while True:
            with suppress(Refusal):
                # Each may have the strongest bot think, while people wait for theirs.
                due = self._due(tables.c.id.not_in(list(self._busy))).limit(
                    max(0, _SWEEP_SIZE - len(self._busy))
                )
                for table_id in await self.leases.claim(due):
                    self._start(table_id)
            await asyncio.sleep(_SWEEP_SECONDS)

    async def settle(self, player: str) -> bool:
        """Rate this player's decided matches now, and say whether any still waits."""
        seated = sa.exists().where(seatings.c.table_id == tables.c.id, seatings.c.player_id == player)
        until = time.monotonic() + _SETTLING_SECONDS
        while (claimed := await self.leases.claim_if_any(self._due(seated))) is not None:
            own = [self._start(table_id) for table_id in claimed]
            if time.monotonic() >= until:
                return True
            if own:
                await asyncio.wait(own, timeout=until - time.monotonic())
                if any(not task.done() or task.cancelled() or task.exception() for task in own):
                    return True
            else:
                await asyncio.sleep(_LOOK_SECONDS)
        return False

    def _due(self, *where: sa.ColumnElement[bool]) -> sa.Select[str]:
        now, is_sound = self._hub.now(), self._hub.store.is_sound(tables.c.id)
        moment = now if now - self._up_since >= _UP_BEFORE_LAPSES_SECONDS else 0
        query = sa.select(tables.c.id).where(tables.c.rate_at <= moment, is_sound, *where)
        return query.order_by(tables.c.rate_at).limit(_SWEEP_SIZE)

    def _start(self, table_id: str) -> asyncio.Task[None]:
        if table_id not in self._busy:
            self._busy[table_id] = self._hub.tasks.spawn(self._rate_or_set_aside(table_id), table_id)
        return self._busy[table_id]

    async def _rate_or_set_aside(self, table_id: str) -> None:
        try:
            with self._hub.setting_aside(table_id, "it cannot be rated"):
                await self._rate(table_id)
        finally:
            del self._busy[table_id]
            self.leases.give_up(table_id)

    async def _rate(self, table_id: str) -> None:
        room = await self._hub.room(table_id)
        await self._hub.change(room, lambda table: stakes.lapse(table, self._hub.now()))
        if stakes.rate_at(room.table) == 0:
            table = room.table.lapsed or room.table
            pool = POOLS[pool_name(table.match)]
            results = [(stake, await self._margins(pool, table, stake)) for stake in stakes.stakes_at(table)]
            await self._hub.store.transact(partial(ledger.enter, pool, table, results), aside=True)

    async def _margins(self, pool: Pool, table: Table, stake: stakes.Stake) -> list[float]:
        match, most = table.match, table.rated_rounds
        if not pool.by_par:
            return margins_over(match, match.sides[stake.place], stake.rivals)[:most]
        if not table.seats[stake.place].own_moves:
            return []
        # A stand-in must not set the par.
        async for _ in self._thinker.warm_ups.until_bots_ready(match.game):
            pass
        choose = partial(self._thinker.choose, match.game, GAMES[match.game].levels[-1])
        return [
            replay.margin_over(await choose(replay.state.view(stake.place)))
            for replay in await asyncio.to_thread(lambda: list(replays(match, stake.place)))
            if most is None or replay.number <= most
        ]
