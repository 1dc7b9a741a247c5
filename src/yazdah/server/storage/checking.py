"""Looking for damage: in each table's log, and in SQLite's file."""

from collections.abc import Iterator

import sqlalchemy as sa

from yazdah.server.storage.failures import cause_of, is_damage
from yazdah.server.storage.log import Damaged, replayed, stored_events
from yazdah.server.storage.schema import events, tables

__all__: list[str] = []

_LAST = sa.bindparam("last", type_=sa.String)
# Three places that name the tables, since a zeroed page may have taken one: the index, the log, the rows.
_NEXT_ID: list[sa.Executable] = [
    sa.select(sa.func.min(tables.c.id)).where(tables.c.id > _LAST),
    sa.select(sa.func.min(events.c.table_id)).where(events.c.table_id > _LAST),
]
_NEXT_ID_BY_ROWS = sa.text("SELECT min(id) FROM tables NOT INDEXED WHERE id > :last")
_ROW = sa.select(tables.c.expires_at).where(tables.c.id == sa.bindparam("table"))


class Check:
    """`damaged` gives the cause for each such table. `faults` are those that belong to no one table."""

    def __init__(self, database: sa.Connection) -> None:
        self._database = database
        self.tables = 0
        self.damaged: dict[str, str] = {}
        self.faults: list[str] = []

    def replay_tables(self) -> None:
        for table_id in self._table_ids():
            try:
                stored = stored_events(table_id, 1, self._database)
                # A server may have removed it since it was listed.
                if not self._database.execute(_ROW, {"table": table_id}).first():
                    continue
                replayed(table_id, stored)
            except Damaged as damage:
                self.damaged[table_id] = damage.cause
            except sa.exc.DBAPIError as error:
                self.damaged[table_id] = _damage(error)
            self.tables += 1

    def check_file(self) -> None:
        try:
            found = self._database.exec_driver_sql("PRAGMA integrity_check").scalars().all()
        except sa.exc.DBAPIError as error:
            found = [_damage(error)]
        # One row may hold many lines, under a heading.
        lines = [line for row in found for line in row.splitlines() if not line.startswith("***")]
        if lines != ["ok"]:
            self.faults.append(f"SQLite's integrity check: {lines[0]}" + ", and more" * (len(lines) > 1))

    def _table_ids(self) -> Iterator[str]:
        queries = _NEXT_ID + [_NEXT_ID_BY_ROWS] * (self._database.dialect.name == "sqlite")
        last: str | None = ""
        while last is not None:
            for query in queries:
                try:
                    last = self._database.scalar(query, {"last": last})
                    break
                except sa.exc.DBAPIError as error:
                    cause = _damage(error)
            else:
                self.faults.append(f"the rest of the tables cannot be listed: {cause}")
                return
            if last is not None:
                yield last


def _damage(error: sa.exc.DBAPIError) -> str:
    if not is_damage(error):
        raise error
    return cause_of(error)
