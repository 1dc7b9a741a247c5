"""The wire's request for a player's progress."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.server.api.identity import keyed_device
from yazdah.server.api.services import Services
from yazdah.server.progress.totals import progress_of
from yazdah.server.wire.progress import PlayerProgressJson

__all__: list[str] = []


def progress_router(services: Services) -> APIRouter:
    router = APIRouter()

    @router.get("/api/me/progress")
    async def progress(request: Request) -> Response:
        player = (await keyed_device(request, services.players)).player
        # In this order, or a match that is added between the two would be in neither.
        unreviewed = await services.tallier.unreviewed(player)
        games = await progress_of(services.hub.store, player)
        return JSONResponse(PlayerProgressJson(games=games, unreviewed=unreviewed))

    return router
