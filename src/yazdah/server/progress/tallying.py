"""Reviews finished matches in the background, and adds each to its players' progress exactly once.

The work to do is the `tally_at` of a seating. A process claims a match by putting that off, so that another
takes over if it dies, and clears it in the transaction that adds the match.
"""

import asyncio
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Self

import sqlalchemy as sa

from yazdah.core.extras import HasPuzzles
from yazdah.games import GAMES
from yazdah.insights.counting import mistakes_of, tally_round
from yazdah.insights.tally import Tally
from yazdah.reviewing import review_round
from yazdah.server import logs
from yazdah.server.live.hub import Hub
from yazdah.server.practice.mistakes import Mistake, keep_mistakes
from yazdah.server.progress.totals import add_match
from yazdah.server.reviews.jobs import loaded
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import players, seatings, tables
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_LOOK_SECONDS, _CLAIM_SECONDS = 5, 120
_MOST_COUNTED = 100
_MISTAKES_A_MATCH = 3
# Only a finished table is kept for good.
_UNTALLIED = (
    sa.select(seatings.c.table_id)
    .join_from(seatings, tables)
    .where(seatings.c.part == "past", seatings.c.tally_at >= 0, tables.c.expires_at.is_(None))
)


class Findings(NamedTuple):
    """Of one seat. `mistakes` are the costliest, with their costs."""

    tally: Tally
    mistakes: Sequence[tuple[float, Mistake]] = ()

    def joined(self, other: Self) -> "Findings":
        costliest = sorted([*self.mistakes, *other.mistakes], reverse=True)[:_MISTAKES_A_MATCH]
        return Findings(self.tally + other.tally, costliest)


class Tallier:
    def __init__(self, hub: Hub, reviews: ReviewQueue) -> None:
        self._hub, self._store, self._reviews = hub, hub.store, reviews
        # The players who are looking at their progress, in the order of their turns.
        self._waiting: dict[str, None] = {}
        self._called = asyncio.Event()

    async def unreviewed(self, player: str) -> int:
        """How many of their matches are yet to be added, up to a hundred. Those now go first."""
        own = self._untallied().where(seatings.c.player_id == player)
        found = await self._store.read(own.limit(_MOST_COUNTED))
        if found:
            self._waiting[player] = None
            self._called.set()
        return len(found)

    async def run(self, unasked: bool) -> None:
        """Unless `unasked`, only for the players who look."""
        while True:
            self._called.clear()
            # A match that fails stays claimed for a while, so it holds up no other.
            with suppress(Refusal, Conflict):
                while table_id := await self._next(unasked):
                    logs.TABLE.set(table_id)
                    with self._hub.setting_aside(table_id, "it cannot be added to its players' progress"):
                        await self._tally(table_id)
            logs.TABLE.set(None)
            with suppress(TimeoutError):
                await asyncio.wait_for(self._called.wait(), _LOOK_SECONDS)

    def _untallied(self) -> sa.Select[str]:
        return _UNTALLIED.where(self._store.is_sound(seatings.c.table_id))

    async def _next(self, unasked: bool) -> str | None:
        due = self._untallied().where(seatings.c.tally_at <= self._hub.now())
        due = due.order_by(seatings.c.opened_at.desc())
        found: list[str]
        for player in list(self._waiting):
            del self._waiting[player]
            if found := await self._store.read(due.where(seatings.c.player_id == player).limit(1)):
                self._waiting[player] = None
                return found[0]
        return next(iter(await self._store.read(due.limit(1))), None) if unasked else None

    async def _table(self, table_id: str) -> Table | None:
        """One that has just ended is still in memory, and needs no replay."""
        room = self._hub.rooms.get(table_id)
        return room.table if room and room.table.match.over else await self._store.load(table_id)

    async def _tally(self, table_id: str) -> None:
        seats = await self._store.transact(partial(_claim, table_id, self._hub.now()), aside=True)
        if not (seats and (table := await self._table(table_id)) and table.match.over):
            return
        found = dict.fromkeys(seats.values(), Findings(Tally(matches=1)))
        if isinstance(GAMES[table.match.game], HasPuzzles) and any(table.seats[seat].turn for seat in found):
            record = await asyncio.to_thread(table.match.dumps)
            for number in range(1, len(table.match.log) + 1):
                more = await self._reviews.when_idle(
                    table.match.game, _findings, record, number, list(found), table_id
                )
                found = {seat: findings.joined(more[seat]) for seat, findings in found.items()}
        await self._store.transact(
            partial(_keep, table, {player: found[seat] for player, seat in seats.items()}), aside=True
        )


def _claim(table_id: str, now: float, database: sa.Connection) -> dict[str, int]:
    """Each player's seat, unless another process was first."""
    due = (seatings.c.table_id == table_id, seatings.c.part == "past", seatings.c.tally_at <= now)
    claimed = seatings.update().where(*due).values(tally_at=now + _CLAIM_SECONDS)
    rows = database.execute(claimed.returning(seatings.c.player_id, seatings.c.seat))
    return {row.player_id: row.seat for row in rows}


def _keep(table: Table, found: Mapping[str, Findings], database: sa.Connection) -> None:
    for player, (tally, mistakes) in sorted(found.items()):
        own = (
            seatings.c.table_id == table.id,
            seatings.c.player_id == player,
            seatings.c.tally_at.is_not(None),
        )
        is_first = database.execute(seatings.update().where(*own).values(tally_at=None)).rowcount
        if (
            is_first
            and tally.moves
            and database.scalar(sa.select(players.c.id).where(players.c.id == player))
        ):
            add_match(database, player, table.match.game, tally, table.opened_at)
            keep_mistakes(database, player, table.match.game, [each for _, each in mistakes], table.opened_at)


def _findings(record: str, number: int, seats: Sequence[int], table_id: str) -> dict[int, Findings]:
    """It needs the kernels, so the review's process runs it."""
    match = loaded(record)
    reviewed = review_round(match, number)
    return {
        seat: Findings(
            tally_round(match, reviewed, seat, f"{table_id} {seat}"),
            [
                (move.cost, Mistake(position.dumps(), seat, str(move.move), themes[0]))
                for move, position, themes in mistakes_of(match, reviewed, seat)
            ],
        )
        for seat in seats
    }
