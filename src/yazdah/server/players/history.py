"""A player's matches. Lists come from stored summaries by index, so a long history costs nothing."""

import asyncio
import io
import json
import zipfile
from collections.abc import AsyncIterator, Sequence
from datetime import UTC, datetime

import sqlalchemy as sa

from yazdah.record import format_record
from yazdah.server.limits import LISTED_TABLES
from yazdah.server.storage.health import past_damage
from yazdah.server.storage.log import Damaged
from yazdah.server.storage.schema import events, seatings, tables
from yazdah.server.storage.store import Store
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import MyTableJson, Part, TableListJson

__all__: list[str] = []

_TO_ACT = (
    sa.select(events.c.to_act)
    .where(events.c.table_id == tables.c.id)
    .order_by(events.c.version.desc())
    .limit(1)
    .scalar_subquery()
)


async def listed_tables(store: Store, player: str, part: Part, after: str | None = None) -> TableListJson:
    """Newest first, from the one that follows the table `after`."""
    own, order = seatings.c.player_id == player, (seatings.c.opened_at, seatings.c.table_id)
    query = (
        sa.select(tables.c.summary, seatings.c.seat)
        .join_from(seatings, tables)
        .where(own, seatings.c.part == part)
    )
    if after:
        opened_at = sa.select(seatings.c.opened_at).where(own, seatings.c.table_id == after).correlate(None)
        query = query.where(sa.tuple_(*order) < sa.tuple_(opened_at.scalar_subquery(), sa.literal(after)))
    most = LISTED_TABLES[part]
    rows = await _with_turns(store, query.order_by(*(column.desc() for column in order)).limit(most + 1))
    found: list[MyTableJson] = [
        json.loads(summary)
        | {"seat": seat, "part": part}
        | ({"to_act": json.loads(to_act)} if to_act else {})
        for summary, seat, to_act in rows[:most]
    ]
    return TableListJson(tables=found, more=len(rows) > most)


async def _with_turns(store: Store, query: "sa.Select[str, int]") -> Sequence[tuple[str, int, str | None]]:
    with past_damage():
        return await store.rows(query.add_columns(_TO_ACT))
    return [(summary, seat, None) for summary, seat in await store.rows(query)]


async def table_ids(store: Store, player: str, *parts: Part) -> list[str]:
    """With no `parts`, every table whose log names the player."""
    query = (
        sa.select(seatings.c.table_id)
        .where(seatings.c.player_id == player)
        .order_by(seatings.c.opened_at.desc())
    )
    return await store.read(query.where(seatings.c.part.in_(parts)) if parts else query)


class _Outlet(io.RawIOBase):
    """Cannot seek, so that a zip file is written straight through."""

    def __init__(self) -> None:
        self.written = bytearray()

    def write(self, data: object) -> int:
        assert isinstance(data, bytes)
        self.written += data
        return len(data)

    def drained(self) -> bytes:
        data, self.written = bytes(self.written), bytearray()
        return data


async def zipped_records(store: Store, table_ids: list[str]) -> AsyncIterator[bytes]:
    """The record of each match that has started and is not damaged, one at a time, however many there are."""
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w", zipfile.ZIP_DEFLATED) as archive:
        for table_id in table_ids:
            try:
                table = await store.load(table_id)
            except Damaged:
                continue
            if table and table.status != "waiting":
                await asyncio.to_thread(_add_record, archive, table)
                yield outlet.drained()
    yield outlet.drained()


def _add_record(archive: zipfile.ZipFile, table: Table) -> None:
    day = datetime.fromtimestamp(table.opened_at, UTC).date()
    archive.writestr(f"{day}-{table.match.game}-{table.id}.toml", format_record(table.record()))
