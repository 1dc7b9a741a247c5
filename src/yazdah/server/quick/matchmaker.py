"""The queue for quick matches, which is in the database so that every process shares it.

A process vouches for its own seekers twice a second, and in the same transaction seats all who can be seated.
A seeker whose process has fallen silent is passed over.
"""

import asyncio
import json
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from random import Random

import sqlalchemy as sa

from yazdah.server.live.hub import Hub
from yazdah.server.quick.pairing import Seeker, open_quick_table, parties
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.rows import Step, rows_of, store_rows
from yazdah.server.storage.schema import players, seekers
from yazdah.server.tables.actions import leave
from yazdah.server.tables.seating import new_table_id
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal, signed_out

__all__: list[str] = []

_LOOK_SECONDS, _SILENCE_SECONDS, _FORGOTTEN_SECONDS = 0.5, 2, 60
_QUEUE_LOCK = 0x7175696B


class Matchmaker:
    def __init__(self, hub: Hub, rng: Random) -> None:
        self._hub, self._rng = hub, rng
        self._waiting: dict[str, asyncio.Future[str]] = {}
        self._looking: asyncio.Task[None] | None = None

    async def enter(self, seeker: Seeker) -> "asyncio.Future[str]":
        """The future is its table's code. `withdraw` must follow, whatever happens."""
        try:
            await self._hub.store.transact(partial(_add, seeker))
        except Conflict:
            raise signed_out() from None
        seated = self._waiting[seeker.token_hash] = asyncio.get_running_loop().create_future()
        if not self._looking or self._looking.done():
            self._looking = self._hub.tasks.spawn(self._look())
        return seated

    async def withdraw(self, token_hash: str, told: bool) -> None:
        """A seat that its seeker was never `told` of is freed."""
        self._waiting.pop(token_hash, None)
        with suppress(Refusal):
            table_id = await self._hub.store.transact(partial(_remove, token_hash))
            if table_id and not told:
                await self._hub.change(await self._hub.room(table_id), partial(leave, person=token_hash))

    async def expire(self) -> None:
        """Remove what dead processes left, since it holds names."""
        stale = seekers.c.seen_at < self._hub.now() - _FORGOTTEN_SECONDS
        if not self._waiting and await self._hub.store.read(sa.select(seekers.c.seen_at).where(stale)):
            await self._hub.store.write(seekers.delete().where(stale))

    async def _look(self) -> None:
        while own := list(self._waiting):
            with suppress(Refusal, Conflict):
                found = await self._hub.store.transact(partial(self._seat, own))
                for token_hash in filter(self._waiting.__contains__, own):
                    if token_hash not in found:
                        lost = Refusal("not_now", "the request has lost its place; ask again")
                        self._waiting.pop(token_hash).set_exception(lost)
                    elif table_id := found[token_hash]:
                        self._waiting.pop(token_hash).set_result(table_id)
            await asyncio.sleep(_LOOK_SECONDS)

    def _seat(self, own: Collection[str], database: sa.Connection) -> dict[str, str | None]:
        """The table of each of this process's seekers, where they have one."""
        _lock(database)
        now, is_own = self._hub.now(), seekers.c.token_hash.in_(own)
        database.execute(seekers.update().where(is_own).values(seen_at=now))
        deleted = sa.exists().where(players.c.id == seekers.c.player_id, players.c.name.is_(None))
        rows = database.execute(
            sa.select(*(seekers.c[field] for field in Seeker._fields)).where(
                seekers.c.table_id.is_(None), seekers.c.seen_at > now - _SILENCE_SECONDS, ~deleted
            )
        )
        for party in parties([Seeker(*row)._replace(name=json.loads(row.name)) for row in rows], now):
            opening = open_quick_table(party, now, self._rng)
            table = Table.opened(new_table_id(self._rng), opening)
            store_rows(database.exec_driver_sql, database.dialect.name, rows_of(Step(None, opening, table)))
            seated = seekers.c.token_hash.in_([seeker.token_hash for seeker in party])
            database.execute(seekers.update().where(seated).values(table_id=table.id))
        found = database.execute(sa.select(seekers.c.token_hash, seekers.c.table_id).where(is_own))
        return {row.token_hash: row.table_id for row in found}


def _lock(database: sa.Connection) -> None:
    """One change to the queue at a time. SQLite has only one writer anyway."""
    if database.dialect.name == "postgresql":
        database.execute(sa.select(sa.func.pg_advisory_xact_lock(_QUEUE_LOCK)))


def _add(seeker: Seeker, database: sa.Connection) -> None:
    _lock(database)
    if seeker.player_id:
        database.execute(
            seekers.update().where(seekers.c.player_id == seeker.player_id).values(superseded=True)
        )
    database.execute(seekers.insert().values(seeker._replace(name=json.dumps(seeker.name))._asdict()))


def _remove(token_hash: str, database: sa.Connection) -> str | None:
    _lock(database)
    own = seekers.c.token_hash == token_hash
    table_id: str | None = database.scalar(sa.select(seekers.c.table_id).where(own))
    database.execute(seekers.delete().where(own))
    return table_id
