"""What the host's commands do. Each step can be repeated, so a command that was cut short is run again."""

import json
import logging
import sys
import time
from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager
from functools import partial
from logging.handlers import BufferingHandler
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.errors import SetupError
from yazdah.server.live.hub import Hub
from yazdah.server.live.warming import WarmUps
from yazdah.server.moderation import lookup, notices
from yazdah.server.moderation.gate import new_secret, with_secret
from yazdah.server.players.erasing import Eraser
from yazdah.server.players.history import table_ids
from yazdah.server.players.registry import Registry
from yazdah.server.players.rewriting import clear_damaged, drop_review, rewrite, sound_room, with_log
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.database import existing_database, newest_revision
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import (
    gate,
    listed_players,
    players,
    removed_names,
    reports,
    reviews,
    tables,
)
from yazdah.server.storage.statements import insert_if_new
from yazdah.server.storage.store import Store
from yazdah.server.tables import scrubbing
from yazdah.server.tables.events import Event
from yazdah.server.tables.names import REMOVED, fingerprint
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


class Holder(NamedTuple):
    """Whose a name is: players', a person's at a table, or both."""

    players: Collection[str]
    table: str | None = None
    person: str | None = None


@asynccontextmanager
async def moderating(location: str | None) -> AsyncIterator["Moderator"]:
    engine, revision = existing_database(location)
    if revision != newest_revision():
        engine.dispose()
        raise SetupError(
            "the database is from an older Yazdah; start `yazdah serve` on it once, to upgrade it"
        )
    hub = Hub(Store(engine), time.time, lambda table: False)
    # The store tells a failure's cause to the log alone.
    logging.getLogger("yazdah").addHandler(logged := BufferingHandler(sys.maxsize))
    try:
        yield Moderator(hub)
    except (Refusal, Conflict):
        cause = logged.buffer[-1].getMessage() if logged.buffer else "The table changed meanwhile"
        raise SetupError(f"the command did not finish, and can safely be run again. {cause}") from None
    finally:
        await hub.close()


class Moderator:
    def __init__(self, hub: Hub) -> None:
        self.hub, self._store = hub, hub.store
        self._reviews = ReviewQueue(hub, WarmUps())

    async def remove_name(self, name: str | None, holder: Holder) -> int:
        """Wherever its holder has used it, with any that was removed before. Says at how many tables."""
        marks = {fingerprint(name)} if name else set()
        for player in holder.players:
            await self._store.transact(partial(_take_from_player, player, frozenset(marks)))
        first = [holder.table] if holder.table else []
        for player in holder.players:
            marks |= {*await Registry(self._store, self.hub.now).removed_names(player)}
        newest_first = [each for player in holder.players for each in await table_ids(self._store, player)]
        pending, done, people, changed = [*first, *newest_first], set(), {holder.person}, 0
        while marks and pending:
            if (table_id := pending.pop(0)) in done:
                continue
            done.add(table_id)
            log = await lookup.log_of(self._store, table_id)
            people |= {person for player in holder.players for person in scrubbing.people_of(log, player)}
            if scrubbing.without_names(log, people, marks) != log:
                log = await self._unname(table_id, people, marks)
                changed += 1
            # A rematch carries the name along, even that of a person with no player.
            if any(person.key in people for person in lookup.people_in(log)):
                pending += lookup.rematches_of(log)
        await self._store.transact(partial(_drop_name_reports, holder, people, marks))
        await self._store.drop_old_pages()
        return changed

    async def remove_line(self, table_id: str, number: int) -> None:
        def unsay(table: Table) -> Event | None:
            shown = any(line.number == number for line in table.chat)
            return Event(kind="unsay", number=number) if shown else None

        def scrub(database: sa.Connection, log: scrubbing.Log) -> None:
            rewrite(database, table_id, log, scrubbing.without_line(log, number))
            database.execute(reports.delete().where(reports.c.table_id == table_id, reports.c.line == number))
            notices.post(database, self.hub.now(), "table", table_id)

        if room := await sound_room(self.hub, table_id):
            await self.hub.outages.read()
            await self.hub.change(room, unsay)
        await with_log(self._store, table_id, scrub)
        await self._store.drop_old_pages()

    async def remove_table(self, table_id: str) -> None:
        """What it did to ratings and progress stays."""

        def remove(database: sa.Connection, log: scrubbing.Log) -> None:
            drop_review(database, table_id, log)
            database.execute(tables.delete().where(tables.c.id == table_id))
            notices.post(database, self.hub.now(), "table", table_id)

        await with_log(self._store, table_id, remove)
        await self._store.drop_old_pages()

    async def remove_review(self, review_id: str) -> bool:
        """Says whether it was a table's."""
        own = reviews.c.id == review_id
        of_table = await self._store.read(sa.select(reviews.c.id).where(own, reviews.c.expires_at.is_(None)))
        await self._store.write(reviews.delete().where(own))
        await self._store.drop_old_pages()
        return bool(of_table)

    async def remove_player(self, player: str) -> int:
        """As if they had deleted themselves. Says from how many tables."""
        eraser, done = Eraser(self.hub, self._reviews), set[str]()
        # Listed first, since a running server may take up the erasing too.
        found = await table_ids(self._store, player)
        await Registry(self._store, self.hub.now).delete(player)
        self.hub.sign_out(player)
        await self._store.transact(lambda database: notices.post(database, self.hub.now(), "player", player))
        while found:
            for table_id in found:
                await self.hub.outages.read()
                await eraser.erase_from(table_id, player)
                await self._store.transact(
                    partial(notices.post, now=self.hub.now(), kind="table", subject=table_id)
                )
            done, found = done.union(found), await table_ids(self._store, player)
        await eraser.erase(player)
        return len(done)

    async def set_blocked(self, player: str, blocked: bool) -> None:
        def change(database: sa.Connection) -> None:
            at = self.hub.now() if blocked else None
            database.execute(players.update().where(players.c.id == player).values(blocked_at=at))
            notices.post(database, self.hub.now(), "player", player)

        await self._store.transact(change)

    async def link(self, renew: bool) -> str | None:
        """None if no server has been closed on this database."""

        def change(database: sa.Connection) -> None:
            if database.execute(gate.update().values(secret=new_secret())).rowcount:
                notices.post(database, self.hub.now(), "gate")

        if renew:
            await self._store.transact(change)
        rows = await self._store.rows(sa.select(gate.c.origin, gate.c.secret))
        return next((with_secret(f"{origin}/", secret) for origin, secret in rows), None)

    async def _unname(self, table_id: str, people: set[str | None], marks: set[str]) -> scrubbing.Log:
        def rename(table: Table) -> Event | None:
            for place, seat in enumerate(table.seats):
                if (
                    seat.token_hash
                    and seat.token_hash in people
                    and seat.name
                    and fingerprint(seat.name) in marks
                ):
                    return Event(kind="rename", seat=place, key=seat.token_hash, name=REMOVED)
            return None

        def scrub(database: sa.Connection, log: scrubbing.Log) -> scrubbing.Log:
            rewrite(database, table_id, log, scrubbing.without_names(log, people, marks))
            if not room:
                clear_damaged(database, table_id, log, lambda _, name: fingerprint(name) in marks, "unnamed")
            notices.post(database, self.hub.now(), "table", table_id)
            return log

        if room := await sound_room(self.hub, table_id):
            await self.hub.outages.read()
            while await self.hub.change(room, rename):
                pass
            await self._reviews.follow_names(room.table)
        return await with_log(self._store, table_id, scrub)


def _take_from_player(player: str, marks: frozenset[str], database: sa.Connection) -> None:
    own = players.c.id == player
    if not (stored := database.scalar(sa.select(players.c.name).where(own).with_for_update())):
        return
    for mark in marks:
        insert_if_new(database, removed_names, player_id=player, fingerprint=mark)
    if (name := json.loads(stored)) and fingerprint(name) in marks:
        database.execute(players.update().where(own).values(name=json.dumps(None)))
        database.execute(listed_players.delete().where(listed_players.c.player_id == player))


def _drop_name_reports(
    holder: Holder, people: set[str | None], marks: set[str], database: sa.Connection
) -> None:
    about = (reports.c.id, reports.c.subject_player, reports.c.subject_person, reports.c.text)
    for report_id, player, person, text in database.execute(
        sa.select(*about).where(reports.c.line.is_(None))
    ).all():
        if (player in holder.players or (person and person in people)) and fingerprint(
            json.loads(text)
        ) in marks:
            database.execute(reports.delete().where(reports.c.id == report_id))
