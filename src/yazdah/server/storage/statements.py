"""Small steps that several transactions share."""

from functools import cache

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from yazdah.server.storage.schema import players, tables, uptime

__all__: list[str] = []

UPTIME = sa.select(uptime.c.alive_at, uptime.c.outage, sa.exists().where(tables.c.due_at > 0))
"""What live/outages.py goes by, and with it every move at a table with a clock."""


def insert_if_new(database: sa.Connection, table: sa.Table, /, **row: object) -> None:
    database.execute(_inserting_if_new(database.dialect.name, table), row)


@cache
def _inserting_if_new(database: str, table: sa.Table) -> sa.Insert:
    insert = postgresql.insert(table) if database == "postgresql" else sqlite.insert(table)
    return insert.on_conflict_do_nothing()


def keep_player(database: sa.Connection, player: str) -> None:
    """They have played something now, so they no longer expire."""
    database.execute(
        players.update().where(players.c.id == player, players.c.expires_at > 0).values(expires_at=None)
    )
