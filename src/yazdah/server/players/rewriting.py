"""Changing what is stored of a table, to take a name or words out of it. A damaged table is no obstacle."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from typing import Literal, TypeVar

import sqlalchemy as sa

from yazdah.server.live.hub import Hub
from yazdah.server.live.room import Room
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.health import past_damage
from yazdah.server.storage.log import EVENTS_FROM
from yazdah.server.storage.schema import events, reviews, tables
from yazdah.server.storage.store import Store
from yazdah.server.tables.events import Event
from yazdah.server.tables.names import FORGOTTEN, UNNAMED
from yazdah.server.tables.scrubbing import NO_LOG, Log
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

# More events than a lost page or two of the database can have held.
_LONGEST_GAP = 200
_Result = TypeVar("_Result")


async def sound_room(hub: Hub, table_id: str) -> Room | None:
    """None if the table is damaged or gone."""
    try:
        return await hub.room(table_id)
    except Refusal as refusal:
        if refusal.code not in ("damaged", "no_table"):
            raise
        return None


async def with_log(store: Store, table_id: str, work: Callable[[sa.Connection, Log], _Result]) -> _Result:
    """Do `work` in a transaction, with all of the table's log that can be read and parsed."""
    query = EVENTS_FROM.params(table=table_id, first=1)

    def attempt(wanted: "sa.Select[int, str]", database: sa.Connection) -> _Result:
        # Locked, or two people who delete themselves at once could each put the other's name back.
        return work(database, _parsed(database.execute(wanted.with_for_update())))

    with past_damage():
        return await store.transact(partial(attempt, query))
    # Found beforehand, since a transaction that meets damage can write nothing more.
    readable, version = [0], 0
    while (version := version + 1) < readable[-1] + _LONGEST_GAP:
        with past_damage():
            readable += [found for found, _ in await store.rows(query.where(events.c.version == version))]
    return await store.transact(partial(attempt, query.where(events.c.version.in_(readable[1:]))))


def rewrite(database: sa.Connection, table_id: str, before: Log, after: Log) -> None:
    old = {1: before.opening, **before.events}
    for version, event in {1: after.opening, **after.events}.items():
        if event != old[version]:
            that = (events.c.table_id == table_id, events.c.version == version)
            database.execute(events.update().where(*that).values(body=json.dumps(event)))


def drop_review(database: sa.Connection, table_id: str, log: Log) -> None:
    review_id = ReviewQueue.id_of_table(table_id, log.opening.get("seed"))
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


def _parsed(rows: Iterable[tuple[int, str]]) -> Log:
    opening, later = NO_LOG.opening, dict[int, Event]()
    for version, body in rows:
        with suppress(ValueError, TypeError, KeyError):
            parsed = json.loads(body)
            if version == 1 and all(isinstance(seat["key"], str | None) for seat in parsed["seats"]):
                opening = parsed
            elif version > 1 and isinstance(parsed["kind"], str) and isinstance(parsed.get("key", ""), str):
                later[version] = parsed
    return Log(opening, later)
