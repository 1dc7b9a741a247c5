"""The wire's request for a quick match."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from starlette.types import Message

from yazdah.games import find_game, find_preset
from yazdah.server.api.guard import ON_SHUTDOWN, body_of
from yazdah.server.api.identity import device_of
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import PATIENCE_SECONDS, QUICK_WAIT_SECONDS
from yazdah.server.players import keys
from yazdah.server.quick.pairing import Seeker, quick_pool
from yazdah.server.ratings.standings import ratings_of
from yazdah.server.skill.estimates import START
from yazdah.server.tables.actions import own_seat
from yazdah.server.tables.names import checked_name
from yazdah.server.wire.answers import OpenedTableJson
from yazdah.server.wire.messages import QUICK_MATCH, parse
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_NAMELESS = "Guest"


def quick_router(services: Services) -> APIRouter:
    router, hub, matchmaker = APIRouter(), services.hub, services.matchmaker

    async def seeker_of(request: Request, token: str) -> Seeker:
        asked = parse(QUICK_MATCH, await body_of(request))
        game, device = find_game(asked.game), await device_of(request, services.players)
        rules, pool = find_preset(game, asked.rules), quick_pool(game.name)
        name = ((device and device.name) or _NAMELESS) if asked.name is None else checked_name(asked.name)
        if asked.name is not None:
            await services.players.check_name(device, name)
        held = await ratings_of(hub.store, device.player) if device else []
        rating = next((each["rating"] for each in held if pool and each["pool"] == pool.name), START)
        player, now = device and device.player, hub.now()
        return Seeker(keys.hash_of(token), player, name, game.name, rules, rating, now, now)

    @router.post("/api/quick")
    async def quick(request: Request) -> Response:
        token, address, told = keys.new_token(), address_of(request.scope), False
        seeker = await seeker_of(request, token)
        services.quotas.count_table(address)
        with services.quotas.socket(address):
            try:
                table = (await hub.room(await _while_wanted(request, await matchmaker.enter(seeker)))).table
                seat, told = own_seat(table, seeker.token_hash), True
                return JSONResponse(OpenedTableJson(table=table.id, seat=seat, token=token), 201)
            finally:
                await matchmaker.withdraw(seeker.token_hash, told)

    return router


async def _while_wanted(request: Request, seated: "asyncio.Future[str]") -> str:
    # With the body read, all that can still arrive is the end of the connection.
    ended = asyncio.ensure_future(request.receive())
    request.scope[ON_SHUTDOWN] = ended.cancel
    try:
        either: list[asyncio.Future[str] | asyncio.Future[Message]] = [seated, ended]
        await asyncio.wait(
            either, timeout=QUICK_WAIT_SECONDS + PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
        if ended.done() or not seated.done():
            raise Refusal("busy", "the server cannot find a match just now; ask again")
        return seated.result()
    finally:
        ended.cancel()
