"""Reviews: stored, and queued for their missing rounds.

No process owns one. Whichever is asked for a missing round takes the review up, unless another has its lease,
so a restart loses nothing.
A stored round is never made again, so each names its own engine: an upgrade may come between two of them.
"""

import asyncio
import hashlib
import json
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar, TypeVarTuple

import sqlalchemy as sa

from yazdah.reviewing import first_engine
from yazdah.server.limits import REVIEWS_WAITING
from yazdah.server.live.hub import Hub
from yazdah.server.live.leases import Leases
from yazdah.server.live.warming import LOOK_SECONDS, WarmUps
from yazdah.server.reviews import jobs
from yazdah.server.reviews.worker import Worker
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.schema import reviewed_rounds, reviews
from yazdah.server.tables.states import summary_of
from yazdah.server.tables.table import DAY, Table
from yazdah.server.wire.answers import (
    NotReadyJson,
    OccupantJson,
    RetriedMoveJson,
    ReviewedMatchJson,
    ReviewedRoundJson,
    StateJson,
    encode,
)
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_UPLOAD_KEPT_DAYS = 180
_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")


@dataclass(slots=True)
class _Waiting:
    game: str
    round_count: int
    done: int = 0


class ReviewQueue:
    def __init__(self, hub: Hub, warm_ups: WarmUps) -> None:
        # A community keeps it busy all day, and it must give way to every move.
        self.worker = Worker(niceness=12)
        # Reading a record is quick, and must not wait behind analysis.
        self._reader = Worker()
        self._hub, self._store, self._warm_ups = hub, hub.store, warm_ups
        self._queue: dict[str, _Waiting] = {}
        self._working = False
        self.leases = Leases(hub.store, reviews.c.lease, hub.now)

    @property
    def waiting(self) -> int:
        return len(self._queue)

    @staticmethod
    def id_of(source: str) -> str:
        return hashlib.sha256(source.encode()).hexdigest()[:20]

    @classmethod
    def id_of_table(cls, table_id: str, seed: str | None) -> str:
        """The seed keeps anyone who lacks the table's link from working out the review's."""
        return cls.id_of(f"table {table_id} {seed}")

    def id_for(self, table: Table) -> str:
        return self.id_of_table(table.id, table.seed)

    async def exists(self, review_id: str) -> bool:
        return bool(await self._store.read(sa.select(reviews.c.id).where(reviews.c.id == review_id)))

    async def open(self, review_id: str, record: str, table: Table | None = None) -> None:
        """A table's review is kept for good, and calls its bots as the table does."""
        self._check_room()
        found = await self._reader.ask(jobs.summary, record)
        if table:
            found["summary"]["seats"] = _seats_of(table)
        row = {
            "id": review_id,
            "record": found["record"],
            "summary": encode(found["summary"]),
            "expires_at": None if table else self._hub.now() + _UPLOAD_KEPT_DAYS * DAY,
        }
        with suppress(Conflict):
            await self._store.write(reviews.insert().values(row))
        self._take_up(review_id, found["summary"])

    async def summary(self, review_id: str) -> ReviewedMatchJson:
        stored: ReviewedMatchJson = json.loads(await self._column(reviews.c.summary, review_id))
        return stored

    async def record(self, review_id: str) -> str:
        return await self._column(reviews.c.record, review_id)

    async def round(self, review_id: str, number: int) -> str | NotReadyJson:
        """As JSON, once it is ready."""
        summary = await self.summary(review_id)
        count = summary["round_count"]
        if not 1 <= number <= count:
            raise Refusal("not_found", f"the match has rounds 1 to {count}")
        if stored := await self._stored_round(review_id, summary, number):
            return encode(stored)
        progress = self._warm_ups.review_progress(summary["game"])
        self._take_up(review_id, summary)
        if progress is None:
            progress = self.worker.compiled
        return (
            NotReadyJson(waiting=True) if progress is None else NotReadyJson(waiting=True, warm_up=progress)
        )

    async def retry(
        self, review_id: str, number: int, move_number: int, move: str | None
    ) -> StateJson | RetriedMoveJson:
        engine = None
        if move is not None:
            summary = await self.summary(review_id)
            await self._warm_ups.until_finished(summary["game"])
            if stored := await self._stored_round(review_id, summary, number):
                engine = stored["engine"]
        record = await self.record(review_id)
        return await self.worker.ask(jobs.retry, record, number, move_number, move, engine)

    async def when_idle(
        self, game: str, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments
    ) -> _Result:
        """For work that nobody is waiting for: every review that was asked for goes first."""
        await self._warm_ups.until_finished(game)
        while self._queue:  # noqa: ASYNC110 (as the queue itself waits for a warm-up)
            await asyncio.sleep(LOOK_SECONDS)
        return await self.worker.run(job, *arguments)

    async def follow_names(self, table: Table) -> None:
        """Give the table's review, if it has one, the names that the table has now."""
        if not await self.exists(review_id := self.id_for(table)):
            return
        summary, record = await self.summary(review_id), await asyncio.to_thread(table.named_match().dumps)
        summary["seats"] = _seats_of(table)
        await self._store.write(
            reviews.update().where(reviews.c.id == review_id).values(record=record, summary=encode(summary))
        )

    async def expire(self) -> None:
        expired = reviews.c.expires_at <= self._hub.now()
        if found := await self._store.read(sa.select(reviews.c.id).where(expired).limit(100)):
            await self._store.write(reviews.delete().where(reviews.c.id.in_(found)))

    def close(self) -> None:
        self.worker.stop()
        self._reader.stop()

    async def _column(self, column: sa.Column[str], review_id: str) -> str:
        query = sa.select(column).where(reviews.c.id == review_id)
        if not review_id.isalnum() or not (found := await self._store.read(query)):
            raise Refusal("no_review", "there is no such review, or it has expired")
        return found[0]

    async def _stored_round(
        self, review_id: str, summary: ReviewedMatchJson, number: int
    ) -> ReviewedRoundJson | None:
        # A number too large for its column would be an error of the database's.
        if not 1 <= number <= summary["round_count"]:
            return None
        key = (reviewed_rounds.c.review_id == review_id, reviewed_rounds.c.number == number)
        if not (bodies := await self._store.read(sa.select(reviewed_rounds.c.body).where(*key))):
            return None
        stored: ReviewedRoundJson = json.loads(bodies[0])
        stored.setdefault("engine", first_engine(summary["game"]))
        return stored

    def _check_room(self) -> None:
        if len(self._queue) >= REVIEWS_WAITING:
            raise Refusal("busy", f"{REVIEWS_WAITING} reviews are waiting already; try again shortly")

    def _take_up(self, review_id: str, summary: ReviewedMatchJson) -> None:
        if review_id not in self._queue:
            self._check_room()
            self._queue[review_id] = _Waiting(summary["game"], summary["round_count"])
        if not self._working:
            self._working = True
            self._hub.tasks.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._queue:
                may_run = self._warm_ups.review_may_run
                if not (ready := [key for key, waiting in self._queue.items() if may_run(waiting.game)]):
                    await asyncio.sleep(LOOK_SECONDS)
                    continue
                # The least advanced goes next, so that a long match delays nobody's first round.
                review_id = min(ready, key=lambda waiting: self._queue[waiting].done)
                try:
                    finished = await self._advance(review_id, self._queue[review_id])
                except Refusal:
                    finished = True  # Whoever still wants it will ask again.
                if finished:
                    del self._queue[review_id]
                    self.leases.give_up(review_id)
        finally:
            self._working = False

    async def _advance(self, review_id: str, waiting: _Waiting) -> bool:
        """Review one more round, and say whether none is left for this process."""
        own = sa.select(reviews.c.id).where(reviews.c.id == review_id)
        if not (self.leases.holds(review_id) or await self.leases.claim(own)):
            return True
        (waiting.done,) = await self._store.read(
            sa.select(sa.func.count()).where(reviewed_rounds.c.review_id == review_id)
        )
        if waiting.done < waiting.round_count:
            waiting.done += 1
            body = await self.worker.run(jobs.reviewed_round, await self.record(review_id), waiting.done)
            row = {"review_id": review_id, "number": waiting.done, "body": encode(body)}
            with suppress(Conflict):
                await self._store.write(reviewed_rounds.insert().values(row))
        return waiting.done >= waiting.round_count


def _seats_of(table: Table) -> list[OccupantJson]:
    seats = summary_of(table)["seats"]
    for seat, name in zip(seats, table.named_match().players, strict=True):
        seat["name"] = name
    return list(seats)
