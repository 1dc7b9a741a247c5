"""The wire's requests about tables."""

import asyncio

import segno
from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.match import Match, steps_of
from yazdah.record import format_record
from yazdah.server.api.addresses import is_local, network_urls
from yazdah.server.api.catalogue import catalogue
from yazdah.server.api.guard import body_of
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services, Settings
from yazdah.server.tables import actions
from yazdah.server.tables.states import state_of_position
from yazdah.server.wire.answers import InviteJson, OpenedTableJson, TakenSeatJson
from yazdah.server.wire.messages import NEW_SEAT, NEW_TABLE, PRACTICE, Practice, checked_name, parse

__all__: list[str] = []

_JSON = "application/json"


def table_router(services: Services) -> APIRouter:
    router, hub = APIRouter(), services.hub

    @router.api_route("/healthz", methods=["GET", "HEAD"])
    async def health() -> Response:
        await hub.store.check()
        return JSONResponse({"status": "ok"})

    @router.get("/api/games")
    async def games() -> Response:
        return JSONResponse(catalogue())

    @router.post("/api/tables")
    async def open_table(request: Request) -> Response:
        token = actions.new_token()
        asked = parse(NEW_TABLE, await body_of(request))
        opening = actions.open_table(asked, actions.hash_of(token), hub.now(), services.rng)
        services.quotas.count_table(address_of(request.scope))
        table = await hub.open(actions.new_table_id(services.rng), opening)
        seat = actions.own_seat(table, table.host)
        return JSONResponse(OpenedTableJson(table=table.id, seat=seat, token=token), 201)

    @router.post("/api/tables/{table_id}/seats")
    async def take_seat(table_id: str, request: Request) -> Response:
        body = await body_of(request)
        room, asked = await hub.room(table_id), parse(NEW_SEAT, body)
        name, token = checked_name(asked.name), asked.token or actions.new_token()
        credential = actions.hash_of(token)
        await hub.change(room, lambda table: actions.join(table, credential, name))
        return JSONResponse(TakenSeatJson(seat=actions.own_seat(room.table, credential), token=token), 201)

    @router.get("/api/tables/{table_id}")
    async def state(table_id: str, request: Request) -> Response:
        room, credentials = await hub.room(table_id), request.headers.get("authorization")
        seat = (
            actions.own_seat(room.table, actions.hash_of(credentials.rpartition(" ")[2]))
            if credentials
            else None
        )
        return Response(room.state(seat), media_type=_JSON)

    @router.get("/api/tables/{table_id}/invite")
    async def invite(table_id: str, request: Request) -> Response:
        table = (await hub.room(table_id)).table
        url = f"{shareable_origin(services.settings, request)}/t/{table.id}"
        code = await asyncio.to_thread(segno.make_qr, url, error="m")
        return JSONResponse(InviteJson(url=url, qr=["".join(map(str, row)) for row in code.matrix]))

    @router.get("/api/tables/{table_id}/record")
    async def record(table_id: str) -> Response:
        table = (await hub.room(table_id)).table
        text = await asyncio.to_thread(lambda: format_record(table.record()))
        download = {"Content-Disposition": f'attachment; filename="{table.match.game}-{table.id}.toml"'}
        return Response(text, media_type="application/toml; charset=utf-8", headers=download)

    @router.post("/api/practice")
    async def practice(request: Request) -> Response:
        asked = parse(PRACTICE, await body_of(request))
        return Response(await asyncio.to_thread(_practice_state, asked), media_type=_JSON)

    return router


def shareable_origin(settings: Settings, request: Request) -> str:
    """A host who opened the page at localhost must not send that to a phone."""
    if settings.public_url:
        return settings.public_url
    if is_local(request.url.hostname or "") and (urls := network_urls(settings.host, settings.port)):
        return urls[0]
    return f"{request.url.scheme}://{request.url.netloc[:260]}"


def _practice_state(asked: Practice) -> str:
    match: Match = Match(asked.game, asked.players, rules=asked.rules, options=asked.options)
    for recorded in asked.rounds:
        match.deal(recorded.deck)
        for move in recorded.moves:
            match.play(move)
    match.view(asked.seat)  # Refuses a seat that is not there, and a match with no round.
    movers = [seat for _, seat in steps_of(match)]
    return state_of_position(match, asked.seat, [movers.count(seat) for seat in range(asked.players)])
