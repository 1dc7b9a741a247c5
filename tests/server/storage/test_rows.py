"""Most moves write their event alone. What is derived from the events must be right all the same."""

import json
from random import Random

import pytest
import sqlalchemy as sa

from tests.server.tables.bare import BareTable
from tests.server.tables.test_never_stuck import SETUPS, do_something
from yazdah.server.storage.rows import Step, rows_of, store_rows, sweep_at
from yazdah.server.storage.schema import metadata
from yazdah.server.tables.stakes import rate_at
from yazdah.server.tables.states import summary_of
from yazdah.server.tables.table import DAY, Table


def store(database, step):
    store_rows(database.exec_driver_sql, "sqlite", rows_of(step))


def assert_derived(database, table):
    ask = database.exec_driver_sql
    *moments, summary = ask("SELECT due_at, expires_at, rate_at, summary FROM tables").one()
    assert moments == [sweep_at(table), table.expires_at, rate_at(table)]
    current = {player for seat in table.seats if seat.staying for player in seat.players}
    found = set(ask("SELECT player_id FROM seatings WHERE part = 'current'").scalars())
    assert found == (set() if table.match.over else current)
    to_act = ask("SELECT to_act FROM events ORDER BY version DESC").scalar()
    if any(seat.players for seat in table.seats):
        listed = json.loads(summary) | ({"to_act": json.loads(to_act)} if to_act else {})
        assert listed == json.loads(json.dumps(summary_of(table)))


@pytest.mark.parametrize(("game", "seats", "options"), SETUPS)
def test_the_rows_follow_the_table_whatever_people_do(game, seats, options):
    engine = sa.create_engine("sqlite://")
    metadata.create_all(engine)
    for seed in range(6):
        bare, rng = BareTable(game, seats, seed, options=options, clock=20).start(), Random(seed)
        for step in range(40):
            bare.now += rng.choices([1, DAY], [20, 1])[0]
            do_something(bare, rng, f"guest {step}")
            # Even someone who has left may move.
            if (to_act := bare.table.match.to_act) and bare.table.seats[to_act[0]].token_hash:
                bare.move()
        with engine.connect() as database:
            store(database, Step(None, bare.opening, table := Table.opened("table", bare.opening)))
            for event in bare.log:
                store(database, Step(table, event, table := table.after(event)))
                assert_derived(database, table)


def test_most_moves_write_one_row():
    bare, counts = BareTable(clock=30).start(), []
    for _ in range(40):
        before, bare.now = bare.table, bare.now + 1
        bare.move()
        counts.append(len(rows_of(Step(before, bare.log[-1], bare.table))))
    assert counts.count(1) >= 34
