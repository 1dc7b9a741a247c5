"""Removing a player who was deleted, or never played. Their matches stay whole for the others.

Each step can be repeated, and the player's row goes last, so any process finishes what another began.
"""

from functools import partial

import sqlalchemy as sa

from yazdah.server.live.hub import Hub
from yazdah.server.players.history import table_ids
from yazdah.server.players.rewriting import clear_damaged, rewrite, sound_room, with_log
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.health import past_damage
from yazdah.server.storage.schema import players, reports, seatings
from yazdah.server.tables import actions, scrubbing, seating
from yazdah.server.tables.events import Event
from yazdah.server.tables.scrubbing import NO_LOG, Log
from yazdah.server.tables.table import Table

__all__: list[str] = []

_SWEEP_SIZE = 500


class Eraser:
    def __init__(self, hub: Hub, reviews: ReviewQueue) -> None:
        self._hub, self._store, self._reviews = hub, hub.store, reviews
        self._erasing: set[str] = set()

    async def expire(self) -> None:
        expired = sa.select(players.c.id).where(players.c.expires_at <= self._hub.now()).limit(_SWEEP_SIZE)
        for player in await self._store.read(expired):
            await self.erase(player)

    async def erase(self, player: str) -> None:
        if player in self._erasing:
            return
        self._erasing.add(player)
        try:
            # Until none is left, since a rematch may carry the name to a new table meanwhile.
            while found := await table_ids(self._store, player):
                for table_id in found:
                    await self.erase_from(table_id, player)
            await self._store.write(players.delete().where(players.c.id == player))
            await self._store.drop_old_pages()
        finally:
            self._erasing.discard(player)

    async def erase_from(self, table_id: str, player: str) -> None:
        if room := await sound_room(self._hub, table_id):
            await self._hub.change(room, partial(_leave, player))
            await self._hub.change(room, lambda table: seating.forget(table, player))
            await self._reviews.follow_names(room.table)
        with past_damage():
            await with_log(self._store, table_id, partial(_erase_log, table_id, player, not room))
            return
        # Its events cannot be written, which must not keep the player in every later table.
        await self._store.transact(lambda database: _erase_log(table_id, player, True, database, NO_LOG))


def _leave(player: str, table: Table) -> Event | None:
    """Only where others would wait, and not from a seat that is another player's too."""
    seat = table.opened_by({player})
    if not seat or len(seat.players) > 1 or not table.in_company:
        return None
    return actions.leave(table, seat.token_hash)


def _erase_log(table_id: str, player: str, damaged: bool, database: sa.Connection, log: Log) -> None:
    rewrite(database, table_id, log, scrubbing.without_player(log, player))
    # A report that was made before the seat became the player's names only its person.
    people = scrubbing.people_of(log, player)
    database.execute(
        reports.delete().where(reports.c.author.in_(people) | reports.c.subject_person.in_(people))
    )
    own = (seatings.c.player_id == player, seatings.c.table_id == table_id)
    if damaged:
        place = database.scalar(sa.select(seatings.c.seat).where(*own))
        clear_damaged(database, table_id, log, lambda at, _name: at == place, "forgotten")
    database.execute(seatings.delete().where(*own))
