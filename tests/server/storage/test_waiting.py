"""Who waits for what: deadlines, the pace of commits, and transactions that are done aside."""

import asyncio
import threading

import pytest

from tests.server.tables.bare import BareTable
from yazdah.server.storage import deadlines, pacing
from yazdah.server.storage.database import open_database
from yazdah.server.storage.health import Health, StorageFailed
from yazdah.server.storage.rows import Step
from yazdah.server.storage.store import Store
from yazdah.server.tables.table import Table


def test_each_wait_gets_its_deadline_and_a_cancelled_task_still_ends(monkeypatch):
    monkeypatch.setattr(deadlines, "DATABASE_DEADLINE_SECONDS", 0.01)
    shared = deadlines.Deadlines(Health())

    async def hang():
        with deadlines.Deadline(shared), deadlines.Deadline(shared):
            await asyncio.Event().wait()

    async def scene():
        for _ in range(2):
            with pytest.raises(StorageFailed):
                await hang()
            assert not asyncio.current_task().cancelling()
        tasks = [asyncio.create_task(hang()) for _ in range(3)]
        await asyncio.sleep(0)
        tasks[0].cancel()
        endings = await asyncio.gather(*tasks, return_exceptions=True)
        assert list(map(type, endings)) == [asyncio.CancelledError, StorageFailed, StorageFailed]

    asyncio.run(scene())


def test_changes_wait_only_in_a_crowd_and_only_until_the_next_commit(monkeypatch):
    monkeypatch.setattr(pacing, "monotonic", lambda: 1)

    async def scene():
        pace, went_on = pacing.Pace(0.001), []
        pace.note_commit()
        for _ in range(50):
            pace.note_change("a fast table")
        assert not pace.holds(pytest.fail)
        for table in range(16):
            pace.note_change(str(table))
        assert pace.holds(lambda: went_on.append(1)) and pace.holds(lambda: went_on.append(2))
        assert went_on == []
        await pace.gather()
        assert (went_on, pace.holds(pytest.fail)) == ([1, 2], False)

    asyncio.run(scene())


def test_no_move_waits_for_a_transaction_that_is_done_aside(postgres):
    async def scene():
        store, stored = Store(open_database(postgres.new_database())), threading.Event()
        slow = asyncio.create_task(store.transact(lambda _: stored.wait(10), aside=True))
        await asyncio.sleep(0)
        opening = BareTable().opening
        await store.append([Step(None, opening, Table.opened("table", opening))], None)
        stored.set()
        assert await slow
        await store.close()

    asyncio.run(scene())
