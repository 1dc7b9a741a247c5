import asyncio

import pytest

from tests.server.tables.bare import BareTable
from yazdah.server.live.hub import Hub
from yazdah.server.live.outages import Outages
from yazdah.server.storage.database import open_database
from yazdah.server.storage.schema import tables, uptime
from yazdah.server.storage.store import Store
from yazdah.server.tables import actions, seating


@pytest.mark.parametrize(("started_at", "time_left"), [(990, 40), (1600, 30)])
def test_a_clock_that_has_no_note_still_leaves_time_to_reconnect(tmp_path, started_at, time_left):
    """As after an upgrade, or a stop in the second in which the clock began."""

    async def start():
        store = Store(open_database(str(tmp_path / "db")))
        await store.write(tables.insert().values(id="table", due_at=1000))
        outages = Outages(store, lambda: started_at)
        await outages.beat()
        await store.close()
        return outages.sure_play_time()

    assert 1000 - asyncio.run(start()) == time_left


def test_a_process_that_alone_was_cut_off_takes_no_time_from_the_next_player(tmp_path):
    bare = BareTable("pasur", ["human", "human"], clock=20)

    async def start_on_waking():
        hub = Hub(Store(open_database(str(tmp_path / "db"))), lambda: bare.now, lambda table: False)
        room = await hub.room((await hub.open(seating.new_table_id(bare.rng), bare.opening)).id)
        await hub.change(room, lambda table: seating.join(table, "1", None, "Omid"))
        await hub.change(room, lambda table: actions.ready(table, "0", "ab"))
        bare.now += 100
        await hub.store.write(uptime.update().values(alive_at=bare.now))  # Another process's note.
        await hub.change(room, lambda table: actions.ready(table, "1", "ab"))
        await hub.close()
        return room.table.due_at

    assert asyncio.run(start_on_waking()) == bare.now + 20
