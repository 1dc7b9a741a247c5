"""Changing what is stored of a table, to take a name or words out of it. A damaged table is no obstacle."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, cast

import sqlalchemy as sa

from yazdah.server.live.hub import Hub
from yazdah.server.live.room import Room
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.failures import is_damage
from yazdah.server.storage.schema import events, reviews, tables
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.names import FORGOTTEN, UNNAMED
from yazdah.server.tables.scrubbing import Log
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


async def sound_room(hub: Hub, table_id: str) -> Room | None:
    """None if the table is damaged or gone."""
    try:
        return await hub.room(table_id)
    except Refusal as refusal:
        if refusal.code not in ("damaged", "no_table"):
            raise
        return None


def read_log(database: sa.Connection, table_id: str, locked: bool = False) -> Log:
    """All of it that can be parsed."""
    opening, later = cast(Opening, {"seats": []}), dict[int, Event]()
    for version, body in _bodies(database, table_id, locked):
        with suppress(ValueError, TypeError, KeyError):
            parsed = json.loads(body)
            if version > 1 and all(isinstance(text, str) for text in (parsed["kind"], parsed.get("key", ""))):
                later[version] = parsed
            elif version == 1 and all(isinstance(seat["key"], str | None) for seat in parsed["seats"]):
                opening = parsed
    return Log(opening, later)


def rewrite_log(database: sa.Connection, table_id: str, change: Callable[[Log], Log]) -> Log:
    """Gives the log as it was."""
    # Locked, or two people who delete themselves at once could each put the other's name back.
    before = read_log(database, table_id, locked=True)
    after = change(before)
    old = {1: before.opening, **before.events}
    for version, event in {1: after.opening, **after.events}.items():
        if event != old[version]:
            that = (events.c.table_id == table_id, events.c.version == version)
            database.execute(events.update().where(*that).values(body=json.dumps(event)))
    return before


def drop_review(database: sa.Connection, table_id: str, log: Log) -> None:
    review_id = ReviewQueue.id_of(f"table {table_id} {log.opening.get('seed')}")
    database.execute(reviews.delete().where(reviews.c.id == review_id))


def clear_damaged(
    database: sa.Connection,
    table_id: str,
    log: Log,
    goes: Callable[[int, str], bool],
    mark: Literal["forgotten", "unnamed"],
) -> None:
    """Its summary and review cannot be made again, so the one is edited and the other dropped."""
    drop_review(database, table_id, log)
    own = tables.c.id == table_id
    with suppress(ValueError, TypeError, KeyError):
        summary = json.loads(database.scalar(sa.select(tables.c.summary).where(own)) or "")
        for place, seat in enumerate(summary["seats"]):
            if seat["name"] and goes(place, seat["name"]):
                seat.update({"name": FORGOTTEN if mark == "forgotten" else UNNAMED, mark: True})
        database.execute(tables.update().where(own).values(summary=json.dumps(summary)))


def _bodies(database: sa.Connection, table_id: str, locked: bool) -> list[tuple[int, str]]:
    versions = sa.select(events.c.version).where(events.c.table_id == table_id).order_by(events.c.version)
    whole = versions.add_columns(events.c.body)
    whole = whole.with_for_update() if locked else whole
    rows = _unless_damaged(database, whole) or [
        row
        for (version,) in _unless_damaged(database, versions)
        for row in _unless_damaged(database, whole.where(events.c.version == version))
    ]
    return cast(list[tuple[int, str]], rows)


def _unless_damaged(database: sa.Connection, query: sa.Executable) -> list[tuple[object, ...]]:
    try:
        with database.begin_nested():
            return [tuple(row) for row in database.execute(query)]
    except sa.exc.DBAPIError as error:
        if not is_damage(error):
            raise
        return []
