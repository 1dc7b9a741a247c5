"""Reading a table from its stored events, any of which may be damaged."""

import json
from collections.abc import Iterator

import sqlalchemy as sa

from yazdah.games import GAMES
from yazdah.server.storage.failures import cause_of, is_damage
from yazdah.server.storage.schema import events
from yazdah.server.tables.events import Event
from yazdah.server.tables.states import StateWriter, for_seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

StoredEvents = list[tuple[int, str]]
EVENTS_FROM = (
    sa.select(events.c.version, events.c.body)
    .where(events.c.table_id == sa.bindparam("table"), events.c.version >= sa.bindparam("first"))
    .order_by(events.c.version)
)


class Damaged(Refusal):
    """One table cannot be read. `cause` is for the host, and quotes nothing that is stored."""

    def __init__(self, table_id: str, cause: str) -> None:
        super().__init__("damaged", "this table's stored moves are damaged; the server's log names it")
        self.table_id, self.cause = table_id, cause


def stored_events(table_id: str, first: int, database: sa.Connection) -> StoredEvents:
    try:
        return [
            (row[0], row[1]) for row in database.execute(EVENTS_FROM, {"table": table_id, "first": first})
        ]
    except sa.exc.DBAPIError as error:
        if is_damage(error):
            raise Damaged(table_id, cause_of(error)) from None
        raise


def replayed(table_id: str, stored: StoredEvents) -> Table:
    """From all of its events."""
    return checked(continued(opened(table_id, stored), stored[1:]))


def opened(table_id: str, stored: StoredEvents) -> Table:
    if not stored or stored[0][0] != 1:
        raise Damaged(table_id, "event 1 is missing")
    try:
        return Table.opened(table_id, json.loads(stored[0][1]))
    except Exception as error:
        raise Damaged(table_id, f"event 1 cannot be replayed ({type(error).__name__})") from None


def checked(table: Table) -> Table:
    """One that the server can also show, and play on."""
    try:
        for_seat(StateWriter().shared(table, 0, {}, warming_up=False), table, None)
        playable = {seat.bot for seat in table.seats} <= {None, *GAMES[table.match.game].levels}
    except Exception:
        playable = False
    if not playable:
        raise Damaged(table.id, "its events add up to no table that can be played")
    return table


def continued(table: Table, stored: StoredEvents) -> Table:
    reached = table.version

    def in_order() -> Iterator[Event]:
        nonlocal reached
        for version, body in stored:
            if version != (reached := reached + 1):
                raise Damaged(table.id, f"event {reached} is missing")
            yield json.loads(body)

    try:
        return table.after_all(in_order())
    except Damaged:
        raise
    except Exception as error:
        # The error's own words may name cards.
        raise Damaged(table.id, f"event {reached} cannot be replayed ({type(error).__name__})") from None
