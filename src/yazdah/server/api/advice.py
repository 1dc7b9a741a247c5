"""The wire's request for advice on a position."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import cookie_key, device_of
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import MESSAGE_BYTES
from yazdah.server.players.live_hands import holds_in_company
from yazdah.server.reviews.advice import Advised
from yazdah.server.wire.messages import QUESTION, parse
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def advice_router(services: Services) -> APIRouter:
    router, registry = APIRouter(), services.players

    @router.post("/api/advice")
    async def advice(request: Request) -> Response:
        asked = parse(QUESTION, await body_of(request, MESSAGE_BYTES))
        # Elsewhere a header sets the cookie aside. Here that would be a way round.
        cookie = cookie_key(request)
        devices = [await device_of(request, registry), await registry.device(cookie) if cookie else None]
        services.quotas.count_advice(address_of(request.scope))
        found = await services.adviser.ask(asked)
        if not isinstance(found, Advised):
            return JSONResponse(found, 202)
        # Only the asker's own seats are looked at, so the answer tells nothing of anyone else's hand.
        for player in {device.player for device in devices if device}:
            if await holds_in_company(services.hub, player, found.game, found.hands):
                raise Refusal("live_hand", "you hold this hand at a table with other people")
        return JSONResponse(found.answer)

    return router
