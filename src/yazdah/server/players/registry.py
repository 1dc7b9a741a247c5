"""The stored players, and the devices that hold their keys."""

import asyncio
import json
import re
import secrets
from collections.abc import Callable, Collection
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.server.limits import DEVICE_LINK_SECONDS, DEVICES_LISTED, UNPLAYED_DAYS
from yazdah.server.players import keys
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import devices, players, removed_names
from yazdah.server.storage.store import Store
from yazdah.server.tables.names import fingerprint
from yazdah.server.tables.table import DAY
from yazdah.server.wire.answers import DeviceJson
from yazdah.server.wire.refusals import Refusal, blocked, signed_out

__all__: list[str] = []

COOKIE_DAYS = 400  # The longest that browsers allow.
_ID_LENGTH = 16
DEVICE_ID = re.compile(f"[0-9a-f]{{{_ID_LENGTH}}}")
_DEVICE = (
    sa.select(players.c.id, players.c.name, players.c.recovery_hash, players.c.blocked_at, devices.c.seen_at)
    .select_from(devices.outerjoin(players))
    .where(devices.c.key_hash == sa.bindparam("key_hash"))
)


class Device(NamedTuple):
    """A key in use, and whose it is."""

    key_hash: str
    player: str
    name: str | None
    has_recovery: bool
    seen_at: float

    @property
    def id(self) -> str:
        return self.key_hash[:_ID_LENGTH]


class Registry:
    def __init__(self, store: Store, now: Callable[[], float]) -> None:
        self._store, self._now = store, now

    async def create(self, name: str | None, system: str | None, recovery: str | None) -> tuple[str, str]:
        """The new player and their key."""
        player, key = secrets.token_hex(8), keys.new_key()
        row = {
            "id": player,
            "name": json.dumps(name),
            "recovery_hash": recovery and await asyncio.to_thread(keys.recovery_hash, recovery),
            "expires_at": self._now() + UNPLAYED_DAYS * DAY,
        }
        await self._store.write(players.insert().values(row), self._new_device(player, key, system))
        return player, key

    async def recover(self, code: str, system: str | None) -> tuple[str, str]:
        """The player whom a recovery code or a device link stands for, and one more key of theirs."""
        hashed, key = await asyncio.to_thread(keys.recovery_hash, code), keys.new_key()
        linked = (players.c.link_hash == hashed) & (players.c.link_expires_at > self._now())
        for player, blocked_at in await self._store.rows(
            sa.select(players.c.id, players.c.blocked_at).where((players.c.recovery_hash == hashed) | linked)
        ):
            if blocked_at is not None:
                raise blocked()
            with suppress(Conflict):
                await self._store.write(self._new_device(player, key, system))
                return player, key
        raise Refusal("bad_code", "no player has this code")

    async def device(self, key: str) -> Device | None:
        """None for a key that was never given out here, or whose player has expired."""
        key_hash = keys.hash_of(key)
        for player, name, recovery, blocked_at, seen_at in await self._store.rows(_DEVICE, key_hash=key_hash):
            if player is None or name is None:
                raise signed_out()
            if blocked_at is not None:
                raise blocked()
            return Device(key_hash, player, json.loads(name), recovery is not None, seen_at)
        return None

    async def any_blocked(self, among: Collection[str]) -> bool:
        query = sa.select(players.c.id).where(players.c.id.in_(among), players.c.blocked_at.is_not(None))
        return bool(among and await self._store.read(query))

    async def removed_names(self, player: str) -> list[str]:
        """Their fingerprints."""
        return await self._store.read(
            sa.select(removed_names.c.fingerprint).where(removed_names.c.player_id == player)
        )

    async def check_name(self, device: Device | None, name: str) -> None:
        """A page remembers its player's name, and would otherwise bring a removed one back."""
        if device and fingerprint(name) in await self.removed_names(device.player):
            raise Refusal("name_removed", "whoever runs this server has removed this name; choose another")

    async def note_visit(self, device: Device) -> None:
        if self._now() - device.seen_at > DAY:
            await self._store.write(
                devices.update().where(devices.c.key_hash == device.key_hash).values(seen_at=self._now())
            )

    async def devices_of(self, asking: Device) -> list[DeviceJson]:
        query = sa.select(devices.c.key_hash, devices.c.system, devices.c.seen_at).where(
            devices.c.player_id == asking.player
        )
        return [
            DeviceJson(
                device=key_hash[:_ID_LENGTH],
                system=system,
                seen_at=seen_at,
                current=key_hash == asking.key_hash,
            )
            for key_hash, system, seen_at in await self._store.rows(
                query.order_by(devices.c.seen_at.desc()).limit(DEVICES_LISTED)
            )
        ]

    async def rename(self, player: str, name: str) -> None:
        await self._store.write(self._changing(player).values(name=json.dumps(name)))

    async def renew_recovery(self, player: str) -> str:
        code = keys.new_recovery_code()
        await self._store.write(
            self._changing(player).values(recovery_hash=await asyncio.to_thread(keys.recovery_hash, code))
        )
        return code

    async def new_device_link(self, player: str) -> str:
        code = keys.new_token()
        hashed = await asyncio.to_thread(keys.recovery_hash, code)
        await self._store.write(
            self._changing(player).values(link_hash=hashed, link_expires_at=self._now() + DEVICE_LINK_SECONDS)
        )
        return code

    async def sign_out(self, player: str, device_id: str) -> None:
        """A link that the device made must not let it back in."""
        that = sa.func.substr(devices.c.key_hash, 1, _ID_LENGTH) == device_id
        await self._store.write(
            self._signing_out(player).where(that), self._changing(player).values(link_hash=None)
        )

    async def delete(self, player: str) -> None:
        """Their keys and codes stop working at once. `Eraser` does the rest."""
        emptied = self._changing(player).values(
            name=None, recovery_hash=None, link_hash=None, expires_at=0, blocked_at=None
        )
        await self._store.write(self._signing_out(player), emptied)

    async def forget_signed_out(self) -> None:
        """Once their cookies have expired."""
        stale = (devices.c.player_id.is_(None), devices.c.seen_at < self._now() - COOKIE_DAYS * DAY)
        if await self._store.read(sa.select(devices.c.key_hash).where(*stale).limit(1)):
            await self._store.write(devices.delete().where(*stale))

    def _new_device(self, player: str, key: str, system: str | None) -> sa.Insert:
        return devices.insert().values(
            key_hash=keys.hash_of(key), player_id=player, system=system, seen_at=self._now()
        )

    def _signing_out(self, player: str) -> sa.Update:
        return (
            devices.update()
            .where(devices.c.player_id == player)
            .values(player_id=None, system=None, seen_at=self._now())
        )

    @staticmethod
    def _changing(player: str) -> sa.Update:
        return players.update().where(players.c.id == player, players.c.name.is_not(None))
