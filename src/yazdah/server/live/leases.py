"""Claims on due work, so that processes share it and none does it twice.

A lease is the moment until which a row is one process's. That value is also the proof of holding it: only its
holder renews or frees it. A dead process's leases just run out. With SQLite there is nobody to claim against.
"""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress

import sqlalchemy as sa

from yazdah.server.limits import LEASE_SECONDS
from yazdah.server.storage.store import Store
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_LOOK_SECONDS = 0.25


class Leases:
    def __init__(self, store: Store, column: sa.Column[float], now: Callable[[], float]) -> None:
        self._store, self._column, self._now = store, column, now
        self._id: sa.ColumnElement[str] = column.table.c.id
        self._held: dict[str, float] = {}
        self._given_up: dict[str, float] = {}

    def new(self) -> float:
        return self._now() + LEASE_SECONDS

    def holds(self, key: str) -> bool:
        return not self._store.shared or self._held.get(key, 0) > self._now()

    def adopt(self, key: str, lease: float) -> None:
        """One that was stored together with the change that made the work due."""
        self._held[key] = lease

    def forget(self, key: str) -> None:
        """For work that is done, so that nobody will want its lease."""
        self._held.pop(key, None)

    def give_up(self, key: str) -> None:
        if (lease := self._held.pop(key, None)) and self._store.shared:
            self._given_up[key] = lease

    async def claim(self, due: sa.Select[str]) -> Sequence[str]:
        """The rows of that query for ids which nobody else holds."""
        if not self._store.shared:
            return await self._store.read(due)
        free = due.where(self._is_free())
        # Most sweeps find nothing, and should not keep the writer from the moves.
        return await self._set(free, self.new()) if await self._store.read(free) else []

    async def claim_if_any(self, due: sa.Select[str]) -> Sequence[str] | None:
        """As `claim`, but None if there are no such rows at all, not even another's."""
        if not (found := await self._store.rows(due.add_columns(self._is_free()))):
            return None
        if not self._store.shared:
            return [key for key, _ in found]
        return (
            await self._set(due.where(self._is_free()), self.new()) if any(free for _, free in found) else []
        )

    async def keep(self) -> None:
        while self._store.shared:
            await asyncio.sleep(_LOOK_SECONDS)
            aging = self.new() - LEASE_SECONDS / 3
            with suppress(Refusal):
                if old := {key: lease for key, lease in self._held.items() if 0 < lease < aging}:
                    await self._renew(old)
                await self._free()

    async def close(self) -> None:
        """So that another process need not wait for them to run out."""
        for key in list(self._held):
            self.give_up(key)
        with suppress(Refusal):
            await self._free()

    async def _renew(self, old: Mapping[str, float]) -> None:
        lease = self.new()
        for key in await self._update(self._own(old), lease):
            if self._held.get(key) == old[key]:
                self._held[key] = lease
            elif key in self._given_up:
                self._given_up[key] = lease

    async def _free(self) -> None:
        given_up, self._given_up = self._given_up, {}
        if given_up:
            await self._update(self._own(given_up), 0)

    def _is_free(self) -> sa.ColumnElement[bool]:
        return sa.func.coalesce(self._column, 0) <= self._now()

    def _own(self, leases: Mapping[str, float]) -> sa.Select[str]:
        return sa.select(self._id).where(sa.tuple_(self._id, self._column).in_(list(leases.items())))

    async def _set(self, rows: sa.Select[str], lease: float) -> Sequence[str]:
        claimed = await self._update(rows, lease)
        self._held.update(dict.fromkeys(claimed, lease))
        return claimed

    async def _update(self, rows: sa.Select[str], lease: float) -> Sequence[str]:
        # Waiting for a row that a frozen process has locked would hold up every move here.
        unlocked = rows.with_for_update(skip_locked=True, key_share=True, of=self._id).correlate(None)
        update = sa.update(self._column.table).where(self._id.in_(unlocked)).values({self._column: lease})
        return await self._store.transact(lambda database: database.scalars(update.returning(self._id)).all())
