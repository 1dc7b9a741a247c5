"""The server's parts, put together."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from random import Random, SystemRandom

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp

from yazdah.errors import YazdahError
from yazdah.server import metrics
from yazdah.server.api.advice import advice_router
from yazdah.server.api.guard import Guard
from yazdah.server.api.importing import import_router
from yazdah.server.api.moderation import moderation_router
from yazdah.server.api.page import page_router
from yazdah.server.api.players import me_router, player_router
from yazdah.server.api.practice import practice_router
from yazdah.server.api.progress import progress_router
from yazdah.server.api.quick import quick_router
from yazdah.server.api.quotas import Quotas
from yazdah.server.api.ratings import rating_router
from yazdah.server.api.reviews import review_router
from yazdah.server.api.services import Services, Settings
from yazdah.server.api.sockets import with_sockets
from yazdah.server.api.tables import table_router
from yazdah.server.api.watching import watching_router
from yazdah.server.live.hub import Hub
from yazdah.server.live.scheduler import Scheduler
from yazdah.server.live.thinking import Thinker
from yazdah.server.moderation.gate import Gate
from yazdah.server.moderation.notices import follow_notices
from yazdah.server.moderation.reports import Reports
from yazdah.server.players.erasing import Eraser
from yazdah.server.players.registry import Registry
from yazdah.server.practice.daily import Daily
from yazdah.server.practice.puzzles import Puzzles
from yazdah.server.progress.tallying import Tallier
from yazdah.server.quick.matchmaker import Matchmaker
from yazdah.server.ratings.rater import Rater
from yazdah.server.reviews.advice import Adviser
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.store import Store
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

HAND_OVER = "yazdah.hand_over"
"""In the lifespan's state: what to await before the sockets are closed."""
_log = logging.getLogger(__name__)


def create_app(
    engine: sa.Engine,
    settings: Settings,
    now: Callable[[], float] = time.time,
    new_rng: Callable[[], Random] = SystemRandom,
) -> ASGIApp:
    """Tables' codes, their seeds and bots' choices come from `new_rng`. Tokens never do."""
    thinker, quotas = Thinker(new_rng), Quotas(settings.limits)
    hub = Hub(Store(engine), now, thinker.warming_up)
    reviews, scheduler = ReviewQueue(hub, thinker.warm_ups), Scheduler(hub, thinker)
    registry, eraser = Registry(hub.store, now), Eraser(hub, reviews)
    adviser = Adviser(thinker.warm_ups)
    puzzles, daily = Puzzles(hub.store, adviser, now, new_rng()), Daily(hub.store, adviser, now, new_rng())
    tallier = Tallier(hub, reviews)
    rater, matchmaker = Rater(hub, thinker), Matchmaker(hub, new_rng())
    gate = Gate(hub, settings.secret)
    services = Services(
        settings,
        hub,
        thinker,
        quotas,
        reviews,
        adviser,
        registry,
        eraser,
        new_rng(),
        puzzles,
        daily,
        tallier,
        rater,
        matchmaker,
        gate,
    )
    hub.bots = scheduler

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[dict[str, object]]:
        hub.start()
        with suppress(Refusal):
            await hub.outages.beat()
        expiries = [hub.expire, reviews.expire, eraser.expire, registry.forget_signed_out, quotas.forget_idle]
        hub.tasks.spawn(scheduler.run([*expiries, daily.expire, matchmaker.expire, Reports(hub).expire]))
        hub.tasks.spawn(follow_notices(hub, gate))
        hub.tasks.spawn(rater.run())
        hub.tasks.spawn(reviews.leases.keep())
        hub.tasks.spawn(tallier.run(unasked=settings.warm_up))
        if settings.warm_up:
            hub.tasks.spawn(thinker.warm_ups.run_all())
        _log.info("Serving on port %d", settings.port)
        yield {HAND_OVER: hub.hand_over}
        await hub.tasks.cancel()
        await asyncio.gather(*(part.leases.close() for part in (scheduler, rater, reviews)))
        await hub.close()
        reviews.close()
        adviser.close()
        _log.info("Stopped")

    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    for router in (
        watching_router,
        table_router,
        review_router,
        advice_router,
        player_router,
        me_router,
        practice_router,
        progress_router,
        rating_router,
        quick_router,
        import_router,
        moderation_router,
    ):
        app.include_router(router(services))
    app.include_router(page_router())
    for kind in (Refusal, YazdahError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    return Guard(with_sockets(app, services), services)


async def _answer_error(_request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal | YazdahError):
        metrics.REFUSALS.labels((refusal := Refusal.of(error)).code).inc()
        return refusal.response()
    assert isinstance(error, HTTPException)
    refusal = Refusal("not_found" if error.status_code == 404 else "bad_request", error.detail)
    metrics.REFUSALS.labels(refusal.code).inc()
    return JSONResponse(refusal.body(), error.status_code, error.headers)
