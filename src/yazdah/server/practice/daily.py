"""The daily deal: one round, the same for everyone, against a bot that answers the same moves alike.

A day's cards are shuffled when first asked for, and stored, so nothing in the source tells them.
"""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from random import Random

import sqlalchemy as sa

from yazdah.core import HUMAN
from yazdah.games import GAMES
from yazdah.match import Match
from yazdah.server.limits import DAILY_KEPT_DAYS
from yazdah.server.practice.grading import state_for
from yazdah.server.reviews.advice import Adviser
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import daily_deals, daily_plays
from yazdah.server.storage.statements import insert_if_new, keep_player
from yazdah.server.storage.store import Store
from yazdah.server.tables.table import DAY
from yazdah.server.wire.practice import DailyJson, DailyMove, DailyResultJson, DailyStatus
from yazdah.server.wire.refusals import Refusal
from yazdah.support.child import tell_parent
from yazdah.warmup import watching

__all__: list[str] = []

_RULES, _BOT, _SEAT = "traditional", "hard", 0


class Daily:
    def __init__(self, store: Store, adviser: Adviser, now: Callable[[], float], rng: Random) -> None:
        self._store, self._adviser, self._now, self._rng = store, adviser, now, rng

    def day(self, days_ago: int = 0) -> str:
        return datetime.fromtimestamp(self._now() - days_ago * DAY, UTC).date().isoformat()

    async def status(self, player: str | None, game: str) -> DailyStatus:
        query = sa.select(daily_plays.c.points).where(*_play_of(player, game, self.day()))
        found = await self._store.read(query)
        return "new" if not found else "done" if found[0] else "begun"

    async def shown(self, player: str | None, game: str, day: str, url: str) -> DailyJson:
        record, turn, points = await self._standing(player, game, day)
        return DailyJson(
            day=day,
            ends_at=datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp() + DAY,
            bot=_BOT,
            state=await asyncio.to_thread(lambda: state_for(Match.loads(record), _SEAT, turn)),
            result=await self._result(game, day, points) if points else None,
            url=url,
        )

    async def play(self, player: str, game: str, asked: DailyMove) -> None:
        """A move for another turn changes nothing, so that one can be sent twice, or from two phones."""
        await self.check_open(player, game, asked.day)
        record, turn, points = await self._standing(player, game, asked.day)
        if asked.turn != turn or points:
            return
        record, points = await self._adviser.ask(_after_move, record, asked.day, asked.move)
        with suppress(Conflict):
            await self._store.transact(partial(_store_move, player, game, asked, record, points))

    async def check_open(self, player: str | None, game: str, day: str) -> None:
        """Yesterday's is open to those who began it."""
        begun = sa.select(daily_plays.c.turn).where(*_play_of(player, game, day))
        if day != self.day() and not (day == self.day(1) and await self._store.read(begun)):
            raise Refusal("day_over", "that day's deal is closed")

    async def finished_record(self, player: str, game: str, day: str) -> str:
        await self.check_open(player, game, day)
        record, _, points = await self._standing(player, game, day)
        if not points:
            raise Refusal("not_now", "the daily deal can be reviewed once it is played")
        return record

    async def expire(self) -> None:
        old = daily_deals.c.day < self.day(DAILY_KEPT_DAYS)
        if await self._store.read(sa.select(daily_deals.c.day).where(old).limit(1)):
            await self._store.write(daily_deals.delete().where(old))

    async def _standing(self, player: str | None, game: str, day: str) -> tuple[str, int, str | None]:
        """The player's record so far, their turn, and the points once it is counted."""
        query = sa.select(daily_plays.c.record, daily_plays.c.turn, daily_plays.c.points)
        for record, turn, points in await self._store.rows(query.where(*_play_of(player, game, day))):
            return record, turn, points
        return await self._dealt(game, day), 0, None

    async def _dealt(self, game: str, day: str) -> str:
        query = sa.select(daily_deals.c.record).where(*_deal_of(game, day))
        if not (found := await self._store.read(query)):
            record = _shuffled(game, self._rng).dumps()
            master = await self._adviser.ask(_masters_points, record, day)
            # Of two who ask at once, one shuffle stays.
            with suppress(Conflict):
                await self._store.write(
                    daily_deals.insert().values(day=day, game=game, record=record, master=master)
                )
            found = await self._store.read(query)
        dealt: str = found[0]
        return dealt

    async def _result(self, game: str, day: str, points: str) -> DailyResultJson:
        (master,) = await self._store.read(sa.select(daily_deals.c.master).where(*_deal_of(game, day)))
        done = (daily_plays.c.day == day, daily_plays.c.game == game, daily_plays.c.points.is_not(None))
        query = sa.select(daily_plays.c.points, sa.func.count()).where(*done).group_by(daily_plays.c.points)
        others = {each: count - (each == points) for each, count in await self._store.rows(query)}
        return DailyResultJson(
            points=json.loads(points),
            master=json.loads(master),
            others=[{"points": json.loads(each), "count": count} for each, count in others.items() if count],
        )


def _deal_of(game: str, day: str) -> tuple[sa.ColumnElement[bool], ...]:
    return daily_deals.c.day == day, daily_deals.c.game == game


def _play_of(player: str | None, game: str, day: str) -> tuple[sa.ColumnElement[bool], ...]:
    return daily_plays.c.day == day, daily_plays.c.game == game, daily_plays.c.player_id == player


def _store_move(
    player: str, game: str, asked: DailyMove, record: str, points: str | None, database: sa.Connection
) -> None:
    insert_if_new(database, daily_plays, day=asked.day, game=game, player_id=player, record=record, turn=0)
    unmoved = daily_plays.update().where(*_play_of(player, game, asked.day), daily_plays.c.turn == asked.turn)
    database.execute(unmoved.values(record=record, turn=asked.turn + 1, points=points))
    keep_player(database, player)


def _shuffled(game: str, rng: Random) -> Match:
    """Again, if the round would end as it is dealt."""
    while True:
        match: Match = Match(game, rules=_RULES)
        match.seats = (HUMAN, *[_BOT] * (len(match.players) - 1))
        match.deal(rng)
        if _SEAT in match.to_act:
            return match


def _bot_moves(match: Match, seat: int, level: str, day: str) -> None:
    rng = Random(f"{day} {len(match.log[-1].moves)}")
    match.play(GAMES[match.game].bot(level).choose(match.view(seat), rng), seat)


def _answered(match: Match, day: str) -> str | None:
    """Lets the bots move, and returns the round's points once it is counted."""
    while match.to_act and _SEAT not in match.to_act:
        _bot_moves(match, match.to_act[0], _BOT, day)
    return None if match.to_act else json.dumps(match.rounds[0])


def _after_move(record: str, day: str, move: str) -> tuple[str, str | None]:
    match = Match.loads(record)
    match.play(move, _SEAT)
    with watching(GAMES[match.game], tell_parent):
        points = _answered(match, day)
    return match.dumps(), points


def _masters_points(record: str, day: str) -> str:
    match = Match.loads(record)
    game = GAMES[match.game]
    with watching(game, tell_parent):
        while not (points := _answered(match, day)):
            _bot_moves(match, _SEAT, game.levels[-1], day)
    return points
