"""The rows that a table's new events give: the log itself, and what lets others find the table by index."""

import json
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from yazdah.server.limits import UNPLAYED_DAYS
from yazdah.server.storage.database import ExecuteMany
from yazdah.server.storage.schema import events, players, seatings, tables
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.stakes import rate_at
from yazdah.server.tables.states import summary_of
from yazdah.server.tables.table import DAY, Table
from yazdah.server.wire.answers import Part

__all__: list[str] = []

_Statement = sa.Insert | sa.Update | sa.Delete
_Seatings = Mapping[str, tuple[int, Part]]
_ADD_TABLE, _ADD_EVENT, _ADD_SEATING = tables.insert(), events.insert(), seatings.insert()
_UPDATE_TABLE = tables.update().where(tables.c.id == sa.bindparam("id"))
_UPDATE_SEATING = seatings.update().where(
    seatings.c.player_id == sa.bindparam("player"), seatings.c.table_id == sa.bindparam("table")
)
_DROP_SEATING = seatings.delete().where(
    seatings.c.player_id == sa.bindparam("player"), seatings.c.table_id == sa.bindparam("table")
)
_KEEP_PLAYER = players.update().where(
    players.c.id == sa.bindparam("player"), players.c.expires_at > sa.text("0")
)
_ORDER = (_ADD_TABLE, _ADD_EVENT, _UPDATE_TABLE, _DROP_SEATING, _ADD_SEATING, _UPDATE_SEATING, _KEEP_PLAYER)
_MOST_EARLY_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Step:
    """An event, with the table before it (None if it opens one) and after it."""

    before: Table | None
    event: Event | Opening
    after: Table
    lease: float | None = None
    """On the bot's move that it makes due; 0 leaves that to any process."""


Row = tuple[_Statement, Mapping[str, object]]


def store_rows(execute: ExecuteMany, database: str, rows: Iterable[Row]) -> None:
    alike: defaultdict[tuple[_Statement, tuple[str, ...]], list[Mapping[str, object]]] = defaultdict(list)
    for statement, values in rows:
        alike[statement, tuple(values)].append(values)
    for (statement, keys), group in sorted(alike.items(), key=lambda item: _ORDER.index(item[0][0])):
        # In one order everywhere, so that two processes cannot each wait for the other's rows.
        group.sort(key=lambda values: str(values[keys[0]]))
        if database == "postgresql" and statement in (_ADD_EVENT, _UPDATE_TABLE):
            execute(_sql_from_json(statement, keys), [{"rows": json.dumps(group)}])
        else:
            execute(_sql_of(statement, keys, database), group)


@cache
def _sql_of(statement: _Statement, keys: tuple[str, ...], database: str) -> str:
    """SQLAlchemy's work for each execution would cost more than the database's."""
    dialect = sqlite.dialect(paramstyle="named") if database == "sqlite" else postgresql.psycopg.dialect()  # type: ignore[no-untyped-call]
    columns = [key for key in keys if key != "id" or statement.is_insert]
    return str(statement.compile(dialect=dialect, column_keys=columns))


@cache
def _sql_from_json(statement: _Statement, keys: tuple[str, ...]) -> str:
    """For PostgreSQL, all the rows in one round trip. JSON, since the driver is slow to write arrays."""
    name = statement.table.description
    new = f"json_populate_recordset(NULL::{name}, %(rows)s) AS new"
    if statement.is_insert:
        return f"INSERT INTO {name} SELECT * FROM {new}"
    changes = ", ".join(f"{key} = new.{key}" for key in keys if key != "id")
    return f"UPDATE {name} SET {changes} FROM {new} WHERE {name}.id = new.id"


def rows_of(step: Step) -> list[Row]:
    """Most moves give their event's row alone."""
    before, table, is_routine = step.before, step.after, _is_routine(step)
    to_act = str(list(table.match.to_act)) if is_routine else None
    event = {"table_id": table.id, "version": table.version, "body": json.dumps(step.event), "to_act": to_act}
    rows: list[Row] = [(_ADD_EVENT, event)]
    changes: dict[str, object] = {} if step.lease is None else {"due_lease": step.lease}
    for column, moment_of in _MOMENTS[:1] if is_routine else _MOMENTS:
        # Only those that change, so that a later event cannot make a rated match due again.
        if (moment := moment_of(table)) != (before and moment_of(before)):
            changes[column] = moment
    if not is_routine:
        held, holding = _seatings(before) if before else {}, _seatings(table)
        if held or holding:
            changes["summary"] = json.dumps(summary_of(table)) if holding else None
        rows += _seating_rows(step, held, holding)
    if changes or not before:
        rows.append((_UPDATE_TABLE if before else _ADD_TABLE, {"id": table.id, **changes}))
    return rows


def _is_routine(step: Step) -> bool:
    """Whether it is a move that changes nothing in the rows but whose turn it is, and until when."""
    before, event, table = step.before, step.event, step.after
    if not before or event["kind"] != "move" or table.status != "playing" or "decks" in event:
        return False
    seat = before.seats[event["seat"]]
    return (
        bool(seat.own_moves)
        and seat.cover == table.seats[event["seat"]].cover
        and before.changed_in_hour == table.changed_in_hour
    )


def sweep_at(table: Table) -> float | None:
    """A clock's end is rounded down, so that a move seldom stores it. The sweep goes by the table itself."""
    due_at = table.due_at
    if due_at and table.clock and table.status == "playing":
        return due_at - due_at % min(table.clock // 3, _MOST_EARLY_SECONDS)
    return due_at


_MOMENTS: Sequence[tuple[str, Callable[[Table], float | None]]] = (
    ("due_at", sweep_at),
    ("expires_at", attrgetter("expires_at")),
    ("rate_at", rate_at),
)


def _seating_rows(step: Step, held: _Seatings, holding: _Seatings) -> Iterator[Row]:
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
