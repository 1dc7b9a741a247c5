"""The wire's request for advice on a position."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.games import find_game
from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import cookie_key, device_of
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import MESSAGE_BYTES
from yazdah.server.players.live_hands import allow_advice
from yazdah.server.wire.messages import QUESTION, parse

__all__: list[str] = []


def advice_router(services: Services) -> APIRouter:
    router, registry, adviser = APIRouter(), services.players, services.adviser

    @router.post("/api/advice")
    async def advice(request: Request) -> Response:
        asked = parse(QUESTION, await body_of(request, MESSAGE_BYTES))
        # Elsewhere a header sets the cookie aside. Here that would be a way round.
        cookie = cookie_key(request)
        devices = [await device_of(request, registry), await registry.device(cookie) if cookie else None]
        services.quotas.count_advice(address_of(request.scope))
        game = find_game(asked.game).name
        if waiting := await adviser.not_ready(game):
            return JSONResponse(waiting, 202)
        # Only the asker's own seats are looked at, so the answer tells nothing of anyone else's hand.
        for player in {device.player for device in devices if device}:
            await allow_advice(services.hub, player, game, await adviser.hands(asked), asked.keep_rated)
        return JSONResponse(await adviser.ranking(asked))

    @router.post("/api/advice/{game}/wake")
    async def wake(request: Request, game: str) -> Response:
        services.quotas.count_advice(address_of(request.scope))
        if not await adviser.not_ready(name := find_game(game).name):
            await adviser.wake(name)
        return Response(status_code=204)

    return router
