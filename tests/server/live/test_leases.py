"""Due work between processes on one PostgreSQL."""

import asyncio
import time
from functools import partial
from types import SimpleNamespace

import sqlalchemy as sa

from tests.server.clients import Player, figure, gather, play
from tests.server.tables.bare import BareTable
from tests.serving import ForkedServer
from yazdah.server.live.hub import Hub
from yazdah.server.live.leases import Leases
from yazdah.server.live.scheduler import Scheduler
from yazdah.server.storage.database import open_database
from yazdah.server.storage.schema import tables
from yazdah.server.storage.store import Store
from yazdah.server.tables import actions, seating

EVERY_TABLE = sa.select(tables.c.id).order_by(tables.c.id)


def with_two_holders(postgres, scene):
    async def run():
        store, clock = Store(open_database(postgres.new_database())), SimpleNamespace(now=1000.0)
        await store.write(tables.insert().values([{"id": "a"}, {"id": "b"}]))
        await scene(*(Leases(store, tables.c.due_lease, lambda: clock.now) for _ in range(2)), clock)
        await store.close()

    asyncio.run(run())


def test_work_is_one_holders_until_its_lease_runs_out(postgres):
    async def scene(first, second, clock):
        assert await first.claim(EVERY_TABLE.limit(1)) == ["a"]
        assert await second.claim(EVERY_TABLE) == ["b"]
        clock.now += 2.9
        assert (await second.claim(EVERY_TABLE), first.holds("a")) == ([], True)
        clock.now += 0.2
        assert (sorted(await second.claim(EVERY_TABLE)), first.holds("a")) == (["a", "b"], False)
        # The one that was taken for dead cannot free what is no longer its own.
        await first.close()
        assert await first.claim(EVERY_TABLE) == []
        await second.close()
        assert sorted(await first.claim(EVERY_TABLE)) == ["a", "b"]

    with_two_holders(postgres, scene)


def test_long_work_keeps_its_lease(postgres):
    async def scene(first, second, clock):
        await first.claim(EVERY_TABLE)
        keeping = asyncio.create_task(first.keep())
        clock.now += 10
        while not first.holds("a"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        assert await second.claim(EVERY_TABLE) == []
        keeping.cancel()

    with_two_holders(postgres, scene)


def test_each_bots_move_is_thought_about_once_and_a_dead_process_is_taken_over(postgres):
    database = postgres.new_database()
    with ForkedServer(database, "--metrics") as first, ForkedServer(database, "--metrics") as second:
        (player,) = gather(first, "pasur", ["human", "easy", "easy", "easy"], options={"target": 500})
        watcher = Player(second, player.table)
        player.ready()
        play([player], 30)
        # With nobody left, the bots play on without a pause, and every sweep finds a move due.
        player.send("leave")
        version = watcher.until(lambda state: state["version"] > 600)["version"]
        assert figure(second, "bot_thoughts_total") == 0 < figure(first, "bot_thoughts_total")
        first.kill()
        watcher.until(lambda state: state["version"] > version + 100 and figure(second, "bot_thoughts_total"))


def test_a_process_whose_bots_are_behind_leaves_a_move_to_another(postgres):
    async def offered():
        stores = [Store(open_database(database)) for _ in range(2)]
        busy, idle = hubs = [Hub(store, time.time, lambda table: False) for store in stores]
        for hub, backlog in zip(hubs, (5, 0), strict=True):
            hub.bots = Scheduler(hub, SimpleNamespace(backlog=backlog, choose=partial(choose, hub)))
            hub.start()
        idle.tasks.spawn(idle.bots.run([]))
        while not busy.presence.has_peers:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        bare = BareTable("pasur", ["easy", "human"])
        room = await busy.room((await busy.open(seating.new_table_id(bare.rng), bare.opening)).id)
        await busy.change(room, lambda table: actions.ready(table, table.host, "ab"))
        while room.table.bots_to_act:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        for hub in hubs:
            await hub.close()
        assert thinkers == [idle]

    async def choose(hub, game, level, view):
        thinkers.append(hub)
        return str(view.legal_moves()[0])

    database, thinkers = postgres.new_database(), []
    asyncio.run(offered())


def test_a_sweep_that_comes_early_for_a_clock_comes_again_only_at_its_end(postgres, monkeypatch):
    async def scene():
        hub = Hub(Store(open_database(postgres.new_database())), lambda: 1005, lambda table: False)
        hub.outages.sure_play_time = lambda: clock.now
        room = await hub.room((await hub.open(seating.new_table_id(bare.rng), bare.opening)).id)
        for event in bare.log:
            await hub.change(room, lambda table, event=event: {**event, "decks": ()})
        assert (await hub.store.read(due_at), room.table.due_at) == ([1030], 1035)
        hub.tasks.spawn(Scheduler(hub, SimpleNamespace(choose=lambda *_: asyncio.Event().wait())).run([]))
        while await hub.store.read(due_at) != [1035]:
            assert not room.table.seats[0].cover
        clock.now = 1035
        while await hub.store.read(due_at) != [0]:
            pass
        await hub.close()

    monkeypatch.setattr("yazdah.server.live.scheduler._SWEEP_SECONDS", 0.01)
    bare, clock, due_at = BareTable(clock=30).start(), SimpleNamespace(now=1031), sa.select(tables.c.due_at)
    asyncio.run(scene())
