"""How running servers learn what a command has changed.

A command does all its work in the database, whether or not a server runs, and leaves a notice of what it
touched. A notice is only a hint to look again, so it does no harm to act on one twice.
Servers never write here.
"""

import asyncio
from collections.abc import Mapping
from contextlib import suppress
from typing import Literal

import sqlalchemy as sa

from yazdah.server.live.hub import Hub
from yazdah.server.moderation.gate import Gate
from yazdah.server.storage.schema import notices, players
from yazdah.server.tables.table import DAY
from yazdah.server.wire.refusals import Refusal, blocked, signed_out

__all__: list[str] = []

_LOOK_SECONDS = 1
_NEWER = sa.select(notices.c.number, notices.c.kind, notices.c.subject).where(
    notices.c.number > sa.bindparam("done")
)


def post(
    database: sa.Connection, now: float, kind: Literal["table", "player", "gate"], subject: str = ""
) -> None:
    # One at a time, so that notices appear in the order of their numbers. SQLite has only one writer anyway.
    if database.dialect.name == "postgresql":
        database.execute(sa.text("LOCK TABLE notices IN EXCLUSIVE MODE"))
    number = (database.scalar(sa.select(sa.func.max(notices.c.number))) or 0) + 1
    database.execute(notices.delete().where(notices.c.at < now - DAY))
    database.execute(notices.insert().values(number=number, kind=kind, subject=subject, at=now))


async def follow_notices(hub: Hub, gate: Gate) -> None:
    done = seen = 0
    while True:
        with suppress(Refusal):
            found = await hub.store.rows(_NEWER, done=done)
            # Players before tables, so that whoever was removed is told so before their seat goes.
            for kind, subject in sorted({(kind, subject) for _, kind, subject in found}):
                if kind == "table":
                    await _reload(hub, subject)
                elif kind == "player":
                    await _turn_away(hub, subject)
                else:
                    await gate.refresh()
            # Each is read twice, for a room or a socket that was on its way in the first time.
            done, seen = seen, max([seen, *(number for number, _, _ in found)])
        await asyncio.sleep(_LOOK_SECONDS)


async def _reload(hub: Hub, table_id: str) -> None:
    """From its first event, since earlier ones may have been rewritten."""
    hub.store.health.set_aside.discard(table_id)
    if not (room := hub.rooms.get(table_id)):
        return
    async with room.lock:
        try:
            table = await hub.store.load(table_id)
            ending = Refusal("table_removed", "whoever runs this server has removed this table")
        except Refusal as refusal:
            if refusal.code != "damaged":
                raise
            table, ending = None, refusal
        if table:
            room.publish(table)
        else:
            hub.close_room(table_id, ending)


async def _turn_away(hub: Hub, player: str) -> None:
    query = sa.select(players.c.blocked_at).where(players.c.id == player, players.c.name.is_not(None))
    found = await hub.store.read(query)
    if found == [None]:
        return
    for room in hub.rooms.values():
        # A seat's token opens it with no key, so a socket may not know its player.
        owners: Mapping[str | None, tuple[str, ...]] = {
            seat.token_hash: seat.players for seat in room.table.seats
        }
        for client in room.clients:
            seated = owners.get(client.person, ())
            if client.player == player or (found and player in seated and client.player not in seated):
                client.dismiss(blocked() if found else signed_out())
