"""Players' reports of a name or a message, which wait for the host."""

import hashlib
import json
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.server.limits import REPORT_DAYS, REPORTS_AN_AUTHOR, REPORTS_KEPT
from yazdah.server.live.hub import Hub
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import reports
from yazdah.server.storage.statements import insert_if_new
from yazdah.server.tables.actions import check_places, own_seat
from yazdah.server.tables.names import fingerprint, shown_names
from yazdah.server.tables.table import DAY, Table
from yazdah.server.wire.messages import TableReport
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


class Reported(NamedTuple):
    """A name, or with `line` a message; and whose it is."""

    text: str
    player: str | None
    person: str | None = None
    table: str | None = None
    line: int | None = None

    @property
    def id(self) -> str:
        """The same whoever reports it, and for a name wherever they saw it."""
        what = (
            f"{self.table} {self.line}"
            if self.line
            else f"{self.player or self.person} {fingerprint(self.text)}"
        )
        return "r" + hashlib.sha256(what.encode()).hexdigest()[:10]


class Report(NamedTuple):
    id: str
    about: Reported
    authors: int
    at: float
    """When it was last reported."""


def reported_at(table: Table, asker: str | None, asked: TableReport) -> Reported:
    """The words come from the table, never from the one who reports them."""
    gone = Refusal("not_found", "that name or message is not at this table any more")
    if asked.line is not None and asked.seat is None:
        own_seat(table, asker)
        if not (line := next((line for line in table.chat if line.number == asked.line), None)):
            raise gone
        seat, text = table.seats[own_seat(table, line.author)], line.text
    elif asked.seat is not None and asked.line is None:
        check_places(table, asked.seat)
        seat = table.seats[asked.seat]
        if not (text := seat.name or "") or asked.name not in (None, shown_names(table.seats)[asked.seat]):
            raise gone
    else:
        raise Refusal("bad_request", "give either a seat or a line")
    if seat.token_hash == asker:
        raise Refusal("bad_request", "that is your own")
    return Reported(text, next(iter(seat.players), None), seat.token_hash, table.id, asked.line)


class Reports:
    def __init__(self, hub: Hub) -> None:
        self._store, self._now = hub.store, hub.now

    async def add(self, about: Reported, author: str, author_player: str | None) -> None:
        if about.player == author:
            raise Refusal("bad_request", "that is your own")

        def add(database: sa.Connection) -> bool:
            own = database.scalars(sa.select(reports.c.id).where(reports.c.author == author)).all()
            kept = database.scalar(sa.select(sa.func.count()).select_from(reports)) or 0
            if has_room := len(own) < REPORTS_AN_AUTHOR and kept < REPORTS_KEPT:
                insert_if_new(
                    database,
                    reports,
                    id=about.id,
                    author=author,
                    author_player=author_player,
                    subject_player=about.player,
                    subject_person=about.person,
                    table_id=about.table,
                    line=about.line,
                    text=json.dumps(about.text),
                    at=self._now(),
                )
            return has_room or about.id in own

        # Whom it is about, or the table, has just been removed.
        with suppress(Conflict):
            if not await self._store.transact(add):
                raise Refusal("too_many", "too many reports are waiting for whoever runs this server")

    async def waiting(self) -> list[Report]:
        """The newest first."""
        about = (reports.c.subject_player, reports.c.subject_person, reports.c.table_id, reports.c.line)
        query = sa.select(reports.c.id, reports.c.at, reports.c.text, *about).where(~self._expired())
        found: dict[str, Report] = {}
        for report_id, at, text, *whose in await self._store.rows(query.order_by(reports.c.at.desc())):
            report = found.get(report_id) or Report(report_id, Reported(json.loads(text), *whose), 0, at)
            found[report_id] = report._replace(authors=report.authors + 1)
        return list(found.values())

    async def dismiss(self, ids: Sequence[str]) -> None:
        await self._store.write(reports.delete().where(reports.c.id.in_(ids)))

    async def expire(self) -> None:
        if await self._store.read(sa.select(reports.c.id).where(self._expired()).limit(1)):
            await self._store.write(reports.delete().where(self._expired()))

    def _expired(self) -> sa.ColumnElement[bool]:
        return reports.c.at <= self._now() - REPORT_DAYS * DAY
