"""What a host's monitors ask for."""

from collections import Counter
from typing import get_args

from fastapi import APIRouter, Response
from fastapi.responses import JSONResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4, disable_created_metrics, generate_latest

from yazdah.server import metrics
from yazdah.server.api.services import Services
from yazdah.server.wire.answers import Status

__all__: list[str] = []


def watching_router(services: Services) -> APIRouter:
    router = APIRouter()

    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> Response:
        await services.hub.store.check()
        return JSONResponse({"status": "ok"})

    async def figures() -> Response:
        _read_gauges(services)
        return Response(generate_latest(metrics.REGISTRY), media_type=CONTENT_TYPE_PLAIN_0_0_4)

    if services.settings.metrics:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        router.get("/metrics")(figures)
    return router


def _read_gauges(services: Services) -> None:
    """From memory alone, so that they can be had while the database fails."""
    rooms, health = [room for room in services.hub.rooms.values() if room.clients], services.hub.store.health
    statuses = Counter(room.table.status for room in rooms)
    for status in get_args(Status):
        metrics.TABLES.labels(status).set(statuses[status])
    metrics.PLAYERS.set(sum(len(room.here) for room in rooms))
    metrics.SOCKETS.set(sum(len(room.clients) for room in rooms))
    metrics.BOT_QUEUE.set(services.thinker.waiting)
    metrics.REVIEW_QUEUE.set(services.reviews.waiting)
    metrics.DATABASE_UP.set(not health.failing)
    metrics.DAMAGED_TABLES.set(len(health.set_aside))
