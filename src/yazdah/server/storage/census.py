"""Counting what a database of any revision holds, and the work that waits in it."""

import json
import time
from collections.abc import Callable
from pathlib import Path

import sqlalchemy as sa

from yazdah.server.storage.failures import cause_of, is_damage
from yazdah.server.storage.schema import events, players, reviewed_rounds, reviews, seatings, tables

__all__: list[str] = []

Counts = dict[str, int | None]
_REVIEWS_AT_ONCE = 200
# Only a finished table is kept for good.
_FINISHED = tables.c.expires_at.is_(None)
# Within a name or a message, a quotation mark is stored with a backslash.
_DEALT = sa.exists().where(events.c.table_id == tables.c.id, events.c.body.contains('"decks":'))


class Census:
    """A count is None if this revision keeps no such thing, or if damage prevents it; see `faults`."""

    def __init__(self, database: sa.Connection) -> None:
        self._database, self._inspector = database, sa.inspect(database)
        self.faults: list[str] = []

    def size(self, path: Path | None) -> int:
        """In bytes."""
        if path:
            files = (path, Path(f"{path.resolve()}-wal"))
            return sum(file.stat().st_size for file in files if file.exists())
        return int(self._database.scalar(sa.select(sa.func.pg_database_size(sa.func.current_database()))))

    def tables(self) -> Counts:
        return {
            "waiting": self._rows(tables.c.expires_at, ~_FINISHED, ~_DEALT),
            "playing": self._rows(tables.c.expires_at, ~_FINISHED, _DEALT),
            "finished": self._rows(tables.c.expires_at, _FINISHED),
        }

    def players(self) -> int | None:
        return self._rows(players.c.expires_at, players.c.expires_at.is_distinct_from(0))

    def backlog(self) -> Counts:
        now = time.time()
        untallied = (seatings.c.part == "past", seatings.c.tally_at >= 0)
        return {
            "bot_moves": self._rows(tables.c.due_at, tables.c.due_at == 0),
            "ratings": self._rows(tables.c.rate_at, tables.c.rate_at <= now),
            "reviews": self._counted(reviews.c.summary, self._unfinished_reviews),
            "progress": self._scalar(
                seatings.c.tally_at,
                sa.select(sa.func.count(seatings.c.table_id.distinct()))
                .join_from(seatings, tables)
                .where(*untallied, _FINISHED),
            ),
            "erasures": self._rows(players.c.expires_at, players.c.expires_at <= now),
        }

    def _rows(self, needed: sa.Column[object], *conditions: sa.ColumnElement[bool]) -> int | None:
        return self._scalar(needed, sa.select(sa.func.count()).select_from(needed.table).where(*conditions))

    def _scalar(self, needed: sa.Column[object], query: sa.Select[int]) -> int | None:
        return self._counted(needed, lambda: self._database.execute(query).scalar_one())

    def _counted(self, needed: sa.Column[object], count: Callable[[], int]) -> int | None:
        name = needed.table.name
        if not self._inspector.has_table(name):
            return None
        if needed.name not in (column["name"] for column in self._inspector.get_columns(name)):
            return None
        try:
            return count()
        except sa.exc.DBAPIError as error:
            if not is_damage(error):
                raise
            cause = cause_of(error)
        except (ValueError, KeyError, TypeError):
            cause = "a row is damaged"
        if (fault := f"the {name} cannot be counted: {cause}") not in self.faults:
            self.faults.append(fault)
        return None

    def _unfinished_reviews(self) -> int:
        """Not in SQL, since PostgreSQL cannot look into JSON that spells a NUL, as a name may."""
        done = sa.select(sa.func.count()).where(reviewed_rounds.c.review_id == reviews.c.id).scalar_subquery()
        query = sa.select(reviews.c.id, reviews.c.summary, done).order_by(reviews.c.id)
        unfinished, last = 0, ""
        while rows := self._database.execute(query.where(reviews.c.id > last).limit(_REVIEWS_AT_ONCE)).all():
            unfinished += sum(rounds < json.loads(summary)["round_count"] for _, summary, rounds in rows)
            last = rows[-1].id
        return unfinished
