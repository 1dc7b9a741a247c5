"""The rows that a table's new events give: the log itself, and what lets others find the table by index."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from yazdah.server.limits import UNPLAYED_DAYS
from yazdah.server.storage.schema import events, players, seatings, tables
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.stakes import rate_at
from yazdah.server.tables.states import summary_of
from yazdah.server.tables.table import DAY, Table
from yazdah.server.wire.answers import Part

__all__: list[str] = []

_Row = Mapping[str, object]
_Seatings = Mapping[str, tuple[int, Part]]
_ADD_TABLE, _ADD_EVENT, _ADD_SEATING = tables.insert(), events.insert(), seatings.insert()
_UPDATE_TABLE = (
    tables.update()
    .where(tables.c.id == sa.bindparam("table"))
    .values(due_lease=sa.func.coalesce(sa.bindparam("lease", type_=sa.Double), tables.c.due_lease))
)
# Apart, and only on a change, so that a later event cannot make a rated match due again.
_UPDATE_RATE_AT = tables.update().where(tables.c.id == sa.bindparam("table"))
_UPDATE_SEATING = seatings.update().where(
    seatings.c.player_id == sa.bindparam("player"), seatings.c.table_id == sa.bindparam("table")
)
_DROP_SEATING = seatings.delete().where(
    seatings.c.player_id == sa.bindparam("player"), seatings.c.table_id == sa.bindparam("table")
)
_KEEP_PLAYER = players.update().where(
    players.c.id == sa.bindparam("player"), players.c.expires_at > sa.text("0")
)
# For PostgreSQL, what every move writes is one round trip. JSON, since the driver is slow to write arrays.
_FROM_JSON: Mapping[sa.ClauseElement, str] = {
    _ADD_EVENT: "INSERT INTO events (table_id, version, body) "
    "SELECT * FROM json_to_recordset(%s) AS new (table_id text, version int, body text)",
    _UPDATE_TABLE: "UPDATE tables SET due_at = new.due_at, expires_at = new.expires_at, "
    "summary = new.summary, due_lease = coalesce(lease, due_lease) FROM json_to_recordset(%s) AS new "
    '("table" text, due_at float8, expires_at float8, summary text, lease float8) WHERE id = new.table',
}
_ORDER = (
    _ADD_TABLE,
    _ADD_EVENT,
    _UPDATE_TABLE,
    _UPDATE_RATE_AT,
    _DROP_SEATING,
    _ADD_SEATING,
    _UPDATE_SEATING,
    _KEEP_PLAYER,
)


@dataclass(frozen=True, slots=True)
class Step:
    """An event, with the table before it (None if it opens one) and after it."""

    before: Table | None
    event: Event | Opening
    after: Table
    lease: float | None = None
    """On the bot's move that it makes due; 0 leaves that to any process."""


def store_steps(connection: sa.Connection, steps: Iterable[Step]) -> None:
    rows: defaultdict[sa.ClauseElement, list[_Row]] = defaultdict(list)
    # In one order everywhere, so that two processes cannot each wait for the other's rows.
    for step in sorted(steps, key=lambda step: step.after.id):
        for statement, row in _rows(step):
            rows[statement].append(row)
    rows[_KEEP_PLAYER].sort(key=lambda row: str(row["player"]))
    for statement in _ORDER:
        if not (own := rows.get(statement)):
            continue
        if connection.dialect.name == "postgresql" and statement in _FROM_JSON:
            connection.exec_driver_sql(_FROM_JSON[statement], (json.dumps(own),))
        else:
            connection.exec_driver_sql(_sql_of(statement, tuple(own[0]), connection.dialect.name), own)


@cache
def _sql_of(statement: sa.ClauseElement, keys: tuple[str, ...], database: str) -> str:
    """SQLAlchemy's work for each execution would cost more than the database's."""
    dialect = sqlite.dialect(paramstyle="named") if database == "sqlite" else postgresql.psycopg.dialect()  # type: ignore[no-untyped-call]
    return str(statement.compile(dialect=dialect, column_keys=keys))


def _rows(step: Step) -> Iterator[tuple[sa.ClauseElement, _Row]]:
    before, table = step.before, step.after
    holding = _seatings(table)
    is_mid_match = step.event["kind"] == "move" and table.status == "playing"
    held = holding if is_mid_match else _seatings(before) if before else {}
    summary = json.dumps(summary_of(table)) if holding else None
    derived = {"due_at": table.due_at, "expires_at": table.expires_at, "summary": summary}
    yield _ADD_EVENT, {"table_id": table.id, "version": table.version, "body": json.dumps(step.event)}
    if before is None:
        yield _ADD_TABLE, {"id": table.id, **derived}
    elif held or holding or (before.due_at, before.expires_at) != (table.due_at, table.expires_at):
        yield _UPDATE_TABLE, {"table": table.id, "lease": step.lease, **derived}
    if before and rate_at(before) != rate_at(table):
        yield _UPDATE_RATE_AT, {"table": table.id, "rate_at": rate_at(table)}
    if not is_mid_match:
        yield from _seating_rows(step, held, holding)


def _seating_rows(step: Step, held: _Seatings, holding: _Seatings) -> Iterator[tuple[sa.ClauseElement, _Row]]:
    before, table = step.before, step.after
    for player in held.keys() | holding.keys():
        key, (seat, part) = {"player": player, "table": table.id}, holding.get(player, (None, None))
        if player not in held:
            yield _DROP_SEATING, key
            yield (
                _ADD_SEATING,
                {
                    "player_id": player,
                    "table_id": table.id,
                    "seat": seat,
                    "part": part,
                    "opened_at": table.opened_at,
                },
            )
        elif held[player] != (seat, part):
            yield _UPDATE_SEATING, {**key, "seat": seat, "part": part}
        if player not in held or (before and before.status != table.status):
            waiting = table.status == "waiting"
            yield (
                _KEEP_PLAYER,
                {"player": player, "expires_at": table.changed_at + UNPLAYED_DAYS * DAY if waiting else None},
            )


def _seatings(table: Table) -> _Seatings:
    goes_on = table.status != "finished"
    return {
        player: (place, "current" if goes_on and seat.staying else "past")
        for place, seat in enumerate(table.seats)
        for player in seat.players
    }
