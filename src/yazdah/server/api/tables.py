"""The wire's requests about tables."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.match import Match, steps_of
from yazdah.record import format_record
from yazdah.server.api.catalogue import catalogue
from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import bearer, caller_at, device_of
from yazdah.server.api.links import link_with_qr
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.players import keys
from yazdah.server.tables import seating
from yazdah.server.tables.actions import own_seat
from yazdah.server.tables.names import checked_name
from yazdah.server.tables.states import state_of_position
from yazdah.server.wire.answers import OpenedTableJson, TakenSeatJson
from yazdah.server.wire.messages import NEW_SEAT, NEW_TABLE, PRACTICE, Practice, parse

__all__: list[str] = []

_JSON = "application/json"


def table_router(services: Services) -> APIRouter:
    router, hub = APIRouter(), services.hub

    @router.get("/api/games")
    async def games() -> Response:
        return JSONResponse(catalogue())

    @router.post("/api/tables")
    async def open_table(request: Request) -> Response:
        asked, token = parse(NEW_TABLE, await body_of(request)), keys.new_token()
        device = await device_of(request, services.players)
        await services.players.check_name(device, asked.name)
        opening = seating.open_table(
            asked, keys.hash_of(token), device and device.player, hub.now(), services.rng
        )
        services.quotas.count_table(address_of(request.scope))
        table = await hub.open(seating.new_table_id(services.rng), opening)
        return JSONResponse(
            OpenedTableJson(table=table.id, seat=own_seat(table, table.host), token=token), 201
        )

    @router.post("/api/tables/{table_id}/seats")
    async def take_seat(table_id: str, request: Request) -> Response:
        body = await body_of(request)
        room, asked = await hub.room(table_id), parse(NEW_SEAT, body)
        name, token = checked_name(asked.name), asked.token or keys.new_token()
        device, person = await device_of(request, services.players), keys.hash_of(token)
        player = device and device.player
        await services.players.check_name(device, name)
        await hub.change(room, lambda table: seating.join(table, person, player, name))
        # A player who sat here already gets that seat. Its token is not kept, but their key does as well.
        new = room.table.opened_by({person})
        seat = new or room.table.opened_by({player})
        place = own_seat(room.table, (seat and seat.token_hash) or person)
        return JSONResponse(TakenSeatJson(seat=place, token=token if new else bearer(request)), 201)

    @router.get("/api/tables/{table_id}")
    async def state(table_id: str, request: Request) -> Response:
        room = await hub.room(table_id)
        caller = await caller_at(room.table, request, bearer(request), services.players)
        return Response(room.state(room.table.seat_of(caller.person)), media_type=_JSON)

    @router.get("/api/tables/{table_id}/invite")
    async def invite(table_id: str, request: Request) -> Response:
        table = (await hub.room(table_id)).table
        return JSONResponse(await link_with_qr(services, request, f"/t/{table.id}"))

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


def _practice_state(asked: Practice) -> str:
    match: Match = Match(asked.game, asked.players, rules=asked.rules, options=asked.options)
    for recorded in asked.rounds:
        match.deal(recorded.deck)
        for move in recorded.moves:
            match.play(move)
    match.view(asked.seat)  # Refuses a seat that is not there, and a match with no round.
    movers = [seat for _, seat in steps_of(match)]
    return state_of_position(match, asked.seat, [movers.count(seat) for seat in range(asked.players)])
