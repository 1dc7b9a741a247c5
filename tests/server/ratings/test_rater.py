"""Which matches a process takes up to rate, on PostgreSQL, where it also holds their leases."""

import asyncio
import time

from yazdah.server.live.hub import Hub
from yazdah.server.ratings import rater
from yazdah.server.storage.database import open_database
from yazdah.server.storage.schema import seatings, tables
from yazdah.server.storage.store import Store


class SlowRater(rater.Rater):
    """Its rating only takes a match off the list, once it `may_finish`."""

    def __init__(self, hub):
        super().__init__(hub, None)
        self.store, self.started, self.may_finish = hub.store, [], asyncio.Event()

    async def _rate(self, table_id):
        self.started.append(table_id)
        await self.may_finish.wait()
        await self.store.write(tables.update().where(tables.c.id == table_id).values(rate_at=None))


def with_a_rater(postgres, scene):
    async def run():
        hub = Hub(Store(open_database(postgres.new_database())), time.time, lambda table: False)
        await scene(hub, SlowRater(hub))
        await hub.close()

    asyncio.run(run())


def test_a_backlog_is_rated_twenty_matches_at_a_time(postgres, monkeypatch):
    async def scene(hub, slow):
        async def counted(due):
            sweeps.put_nowait(claimed := await claim(due))
            return claimed

        sweeps, claim, slow.leases.claim = asyncio.Queue(), slow.leases.claim, counted
        await hub.store.write(tables.insert().values([{"id": str(n), "rate_at": 0} for n in range(30)]))
        hub.tasks.spawn(slow.run())
        assert [len(await sweeps.get()) for _ in range(3)] == [20, 0, 0]
        slow.may_finish.set()
        while len(slow.started) < 30:
            await sweeps.get()
        assert sorted(map(int, slow.started)) == list(range(30))

    monkeypatch.setattr(rater, "_SWEEP_SECONDS", 0.01)
    with_a_rater(postgres, scene)


def test_a_match_that_ends_between_the_look_and_the_claim_is_rated_too(postgres):
    """It would otherwise keep its lease for good, and never be rated."""

    async def scene(hub, slow):
        async def after_the_other_ends(work):
            hub.store.transact = transact
            await hub.store.write(tables.update().values(rate_at=0))
            return await transact(work)

        await hub.store.write(
            tables.insert().values([{"id": "a", "rate_at": 0}, {"id": "b", "rate_at": None}]),
            seatings.insert().values([{"player_id": "p", "table_id": code, "opened_at": 0} for code in "ab"]),
        )
        transact, hub.store.transact = hub.store.transact, after_the_other_ends
        slow.may_finish.set()
        assert (await slow.settle("p"), sorted(slow.started)) == (False, ["a", "b"])

    with_a_rater(postgres, scene)
