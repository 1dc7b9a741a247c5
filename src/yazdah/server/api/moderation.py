"""The wire's requests that report a name or a message, and the one that enters a closed server."""

from fastapi import APIRouter, Request, Response

from yazdah.server.api.entry import ENTRY_PATH, give_pass
from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import bearer, caller_at, keyed_device
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.moderation.reports import Reported, Reports, reported_at
from yazdah.server.players import keys
from yazdah.server.ratings import standings
from yazdah.server.skill.pools import POOLS
from yazdah.server.wire.messages import ENTRY, LEADER_REPORT, TABLE_REPORT, parse
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def moderation_router(services: Services) -> APIRouter:
    router, hub, reports = APIRouter(), services.hub, Reports(services.hub)

    @router.post("/api/tables/{table_id}/reports")
    async def report_at_table(table_id: str, request: Request) -> Response:
        asked = parse(TABLE_REPORT, await body_of(request))
        services.quotas.count_report(address_of(request.scope))
        table = (await hub.room(table_id)).table
        token = bearer(request)
        # Unlike a seat's token, a player's key need open no seat here: a watcher sees names too.
        if token and token.startswith(keys.KEY_PREFIX) and not table.opened_by({keys.hash_of(token)}):
            token = None
        caller = await caller_at(table, request, token, services.players)
        seat = table.opened_by({caller.person})
        player = caller.device.player if caller.device else next(iter(seat.players if seat else ()), None)
        if not (author := player or caller.person):
            raise Refusal("no_key", "a report needs a seat's token or a player's key")
        await reports.add(reported_at(table, caller.person, asked), author, player)
        return Response(status_code=204)

    @router.post("/api/leaderboards/{pool}/reports")
    async def report_leader(pool: str, request: Request) -> Response:
        asked = parse(LEADER_REPORT, await body_of(request))
        services.quotas.count_report(address_of(request.scope))
        author = (await keyed_device(request, services.players)).player
        for player, leader in await standings.leaders(hub.store, POOLS[pool]) if pool in POOLS else ():
            if leader["id"] == asked.id and leader["name"]:
                await reports.add(Reported(leader["name"], player), author, author)
                return Response(status_code=204)
        raise Refusal("not_found", "that name is not on this leaderboard")

    if services.gate.secret:

        @router.post(ENTRY_PATH)
        async def enter(request: Request) -> Response:
            secret = parse(ENTRY, await body_of(request)).secret
            await services.gate.check(secret)
            return give_pass(request, Response(status_code=204), secret)

    return router
