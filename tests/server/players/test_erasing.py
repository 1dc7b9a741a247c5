"""Erasing beside a hub in this process, so that other things can happen at a chosen moment."""

import asyncio
from functools import partial
from random import Random
from types import SimpleNamespace

import sqlalchemy as sa

from tests.server.tables.bare import BareTable
from yazdah.server.live.hub import Hub
from yazdah.server.players.erasing import Eraser
from yazdah.server.storage.database import open_database
from yazdah.server.storage.schema import events
from yazdah.server.storage.store import Store
from yazdah.server.tables import seating


def erase(tmp_path, bare, meanwhile=None):
    """Stores the table and erases player 0; `meanwhile` runs once. Gives the table and all stored events."""

    async def run():
        hub = Hub(Store(open_database(str(tmp_path / "db"))), lambda: bare.now, lambda table: False)
        room = await hub.room((await hub.open(seating.new_table_id(Random(0)), bare.opening)).id)
        for event in bare.log:
            await hub.change(room, lambda table, event=event: event)
        pending = [partial(meanwhile, hub)] if meanwhile else []

        async def follow_names(table):
            if pending:
                await pending.pop()()

        await Eraser(hub, SimpleNamespace(follow_names=follow_names)).erase("player 0")
        stored = await hub.store.read(sa.select(events.c.body))
        await hub.close()
        return room.table, "".join(stored)

    return asyncio.run(run())


def test_a_rematch_that_opens_during_the_erasing_loses_the_name_too(tmp_path):
    bare = BareTable(name="Sara")
    rematch = seating.open_rematch(bare.table, "1", bare.now, bare.rng)
    _, stored = erase(tmp_path, bare, lambda hub: hub.open(seating.new_table_id(Random(1)), rematch))
    assert ("follows" in stored, "Sara" in stored, "player 0" in stored) == (True, False, False)


def test_a_seat_that_is_another_players_too_stays_theirs(tmp_path):
    bare = BareTable(name="Sara")
    bare.do(seating.adopt, "new phone", "0", True)
    table, stored = erase(tmp_path, bare)
    assert (table.seats[0].playing, table.seats[0].players, "Sara" in stored) == (True, ("new phone",), False)
