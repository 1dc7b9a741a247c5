"""A player's own mistakes, which come back as puzzles until they are solved twice running."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.server.limits import MISTAKES_KEPT
from yazdah.server.practice.grading import Posed
from yazdah.server.storage.schema import own_mistakes
from yazdah.server.storage.statements import insert_if_new
from yazdah.server.storage.store import Store
from yazdah.server.tables.table import DAY

__all__: list[str] = []

OWN_PREFIX = "own-"
_DAYS_AFTER_A_MISS, _DAYS_AFTER_A_SOLVE = 1, 3
_SOLVES_NEEDED = 2
_POSED = sa.select(*(own_mistakes.c[name] for name in ("id", "game", "record", "seat", "move", "theme")))


class Mistake(NamedTuple):
    """`record` ends at the position, and names nobody."""

    record: str
    seat: int
    move: str
    theme: str


def keep_mistakes(
    database: sa.Connection, player: str, game: str, mistakes: Sequence[Mistake], played_at: float
) -> None:
    for mistake in mistakes:
        name = OWN_PREFIX + hashlib.sha256(f"{player} {mistake}".encode()).hexdigest()[:16]
        row = {"player_id": player, "id": name, "game": game, "played_at": played_at, "due_at": played_at}
        insert_if_new(database, own_mistakes, **row, **mistake._asdict(), solves=0)
    own = (own_mistakes.c.player_id == player, own_mistakes.c.game == game)
    newest = sa.select(own_mistakes.c.id).where(*own).order_by(own_mistakes.c.played_at.desc())
    if surplus := database.scalars(newest.offset(MISTAKES_KEPT)).all():
        database.execute(own_mistakes.delete().where(*own, own_mistakes.c.id.in_(surplus)))


async def due_mistakes(store: Store, player: str | None, game: str, now: float) -> list[str]:
    """The most recent first, while the match is still remembered."""
    due = (own_mistakes.c.player_id == player, own_mistakes.c.game == game, own_mistakes.c.due_at <= now)
    query = sa.select(own_mistakes.c.id).where(*due).order_by(own_mistakes.c.played_at.desc())
    return await store.read(query) if player else []


async def own_puzzle(store: Store, player: str | None, name: str) -> Posed | None:
    query = _POSED.where(own_mistakes.c.player_id == player, own_mistakes.c.id == name)
    for found, game, record, seat, move, theme in await store.rows(query):
        return Posed(found, game, record, seat, move, (theme,), own=True)
    return None


def reschedule(player: str, name: str, solved: bool, now: float, database: sa.Connection) -> int | None:
    """The days until it comes back, if it does. An answer before it is due changes nothing."""
    this = (own_mistakes.c.player_id == player, own_mistakes.c.id == name)
    query = sa.select(own_mistakes.c.due_at, own_mistakes.c.solves).where(*this).with_for_update()
    due_at, solves = database.execute(query).first() or (None, 0)
    if due_at is not None and due_at <= now:
        solves = (solves + 1) * solved
        days = _DAYS_AFTER_A_SOLVE if solved else _DAYS_AFTER_A_MISS
        # Early by a few hours, so that tomorrow's visit need not be as late as today's.
        due_at = None if solves >= _SOLVES_NEEDED else now + (days - 0.25) * DAY
        database.execute(own_mistakes.update().where(*this).values(due_at=due_at, solves=solves))
    return None if due_at is None else max(1, round((due_at - now) / DAY))
