"""The wire's requests about ratings."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.server.api.identity import device_of, keyed_device
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.ratings import standings
from yazdah.server.skill.pools import POOLS
from yazdah.server.tables.seating import TABLE_ID
from yazdah.server.wire.ratings import RatedMatchJson
from yazdah.server.wire.refusals import Refusal, no_table

__all__: list[str] = []


def rating_router(services: Services) -> APIRouter:
    router, store, registry = APIRouter(prefix="/api"), services.hub.store, services.players

    @router.get("/me/ratings/{table_id}")
    async def rated_match(table_id: str, request: Request) -> Response:
        player = (await keyed_device(request, registry)).player
        if not TABLE_ID.fullmatch(table_id):
            raise no_table()
        waiting = await services.rater.settle(player)
        rating = await standings.change_at(store, player, table_id)
        return JSONResponse(RatedMatchJson(rating=rating, waiting=waiting and not rating))

    @router.api_route("/me/listing", methods=["PUT", "DELETE"])
    async def listing(request: Request) -> Response:
        device, listed = await keyed_device(request, registry), request.method == "PUT"
        if listed and not device.name:
            raise Refusal("bad_name", "the leaderboard needs a name")
        if listed:
            services.quotas.count_chore(address_of(request.scope))
        await standings.set_listed(store, device.player, listed)
        return Response(status_code=204)

    @router.get("/leaderboards/{pool}")
    async def leaderboard(pool: str, request: Request) -> Response:
        if pool not in POOLS:
            raise Refusal("not_found", f"the pools are {', '.join(POOLS)}")
        device = await device_of(request, registry)
        return JSONResponse(await standings.leaderboard(store, POOLS[pool], device and device.player))

    return router
