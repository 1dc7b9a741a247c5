"""The server's parts, put together."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import sqlalchemy as sa
from fastapi import FastAPI, Request, Response
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp
from starlette.websockets import WebSocket

from yazdah.errors import YazdahError
from yazdah.server.api.guard import Guard
from yazdah.server.api.page import page_router
from yazdah.server.api.reviews import review_router
from yazdah.server.api.services import Services, Settings
from yazdah.server.api.sockets import Conversation
from yazdah.server.api.tables import api_router
from yazdah.server.limits import Quotas
from yazdah.server.live.hub import Hub
from yazdah.server.live.scheduler import Steward
from yazdah.server.live.thinking import Thinker
from yazdah.server.reviews.queue import Desk
from yazdah.server.storage.store import Store
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def create_app(engine: sa.Engine, settings: Settings) -> ASGIApp:
    thinker, quotas = Thinker(), Quotas(settings.limits)
    hub = Hub(Store(engine), thinker.warming_up)
    services = Services(settings, hub, thinker, quotas, Desk(hub))
    steward = Steward(services)
    hub.on_change = steward.attend

    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        hub.peers.listen(hub.hear, hub.resync)
        hub.spawn(steward.run())
        if settings.warm_up:
            thinker.warm_up()
        yield
        await hub.close()
        services.desk.close()

    async def converse(socket: WebSocket) -> None:
        await Conversation(services, socket).hold(socket.path_params["table_id"])

    # FastAPI's own documentation pages would load scripts from another host.
    app = FastAPI(lifespan=lifespan, openapi_url=None)
    app.router.add_websocket_route("/api/tables/{table_id}/socket", converse)
    app.include_router(api_router(services))
    app.include_router(review_router(services))
    app.include_router(page_router())
    for kind in (Refusal, YazdahError, HTTPException):
        app.add_exception_handler(kind, _answer_error)
    return Guard(app, services)


async def _answer_error(_request: Request, error: Exception) -> Response:
    if isinstance(error, Refusal | YazdahError):
        return Refusal.of(error).response()
    assert isinstance(error, HTTPException)
    refusal = Refusal("not_found" if error.status_code == 404 else "bad_request", error.detail)
    return JSONResponse(refusal.body(), error.status_code, error.headers)
