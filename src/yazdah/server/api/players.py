"""The wire's requests about players."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import get_args

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, StreamingResponse

from yazdah.server.api.entry import renew_pass
from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import bearer, cookie_key, device_of, keyed_device, set_cookie, system_of
from yazdah.server.api.links import link_with_qr
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.players import history, keys
from yazdah.server.players.registry import DEVICE_ID, Device
from yazdah.server.players.rewriting import sound_room
from yazdah.server.ratings import standings
from yazdah.server.tables import seating
from yazdah.server.tables.names import checked_name
from yazdah.server.wire import answers
from yazdah.server.wire.messages import ADOPTION, NEW_PLAYER, RECOVER, RENAME, parse
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

# A long history is erased in the background.
_ERASING_SECONDS = 5


def player_router(services: Services) -> APIRouter:
    """For those who have no key yet."""
    router, registry, quotas = APIRouter(), services.players, services.quotas

    async def known(request: Request) -> Device | None:
        """Neither a failing database nor a block must pass for a stranger, whose cookie would be replaced."""
        try:
            return await device_of(request, registry)
        except Refusal as refusal:
            if refusal.code in ("storage", "blocked"):
                raise
            return None

    @router.post("/api/players")
    async def create(request: Request) -> Response:
        asked = parse(NEW_PLAYER, await body_of(request))
        name = None if asked.browser and asked.name is None else checked_name(asked.name or "")
        if asked.browser and (device := await known(request)):
            return JSONResponse(answers.SignedInJson(player=device.player))
        quotas.count_player(address_of(request.scope))
        recovery = None if asked.browser else keys.new_recovery_code()
        player, key = await registry.create(name, system_of(request), recovery)
        answer = answers.SignedInJson(player=player)
        if recovery:
            answer["key"], answer["recovery"] = key, recovery
        return set_cookie(request, JSONResponse(answer, 201), key)

    @router.post("/api/players/recover")
    async def recover(request: Request) -> Response:
        asked = parse(RECOVER, await body_of(request))
        with quotas.guess(address_of(request.scope)):
            quotas.count_player(address_of(request.scope))
            player, key = await registry.recover(asked.recovery, system_of(request))
        answer = answers.SignedInJson(player=player)
        return set_cookie(request, JSONResponse(answer if asked.browser else {**answer, "key": key}), key)

    @router.get("/api/visit")
    async def visit(request: Request) -> Response:
        """A page cannot read its cookies, so it asks. Their lives start afresh."""
        return renew_pass(request, await visited(request))

    async def visited(request: Request) -> Response:
        try:
            device = await device_of(request, registry)
        except Refusal as refusal:
            if refusal.code == "blocked":
                return JSONResponse(answers.VisitJson(me=None, signed_out=False, blocked=True))
            if refusal.code != "signed_out":
                raise
            return set_cookie(request, JSONResponse(answers.VisitJson(me=None, signed_out=True)), None)
        response = JSONResponse(
            answers.VisitJson(me=device and await _me(services, device), signed_out=False)
        )
        if device and not bearer(request):
            set_cookie(request, response, cookie_key(request))
        return response

    return router


def me_router(services: Services) -> APIRouter:
    router, hub, registry = APIRouter(prefix="/api/me"), services.hub, services.players

    asker = partial(keyed_device, registry=registry)

    @router.get("")
    async def me(request: Request) -> Response:
        return JSONResponse(await _me(services, await asker(request)))

    @router.patch("")
    async def rename(request: Request) -> Response:
        device, name = await asker(request), checked_name(parse(RENAME, await body_of(request)).name)
        services.quotas.count_chore(address_of(request.scope))
        await registry.check_name(device, name)
        await registry.rename(device.player, name)
        for table_id in await history.table_ids(hub.store, device.player, "current"):
            if room := await sound_room(hub, table_id):
                await hub.change(room, partial(seating.rename, player=device.player, name=name))
        return JSONResponse(await _me(services, device._replace(name=name)))

    @router.delete("")
    async def delete(request: Request) -> Response:
        player = (await asker(request)).player
        await registry.delete(player)
        hub.sign_out(player)
        await asyncio.wait([hub.tasks.spawn(services.eraser.erase(player))], timeout=_ERASING_SECONDS)
        return set_cookie(request, Response(status_code=204), None)

    @router.get("/tables")
    async def tables(request: Request) -> Response:
        player, asked = (await asker(request)).player, request.query_params
        part = next((part for part in get_args(answers.Part) if part == asked.get("part")), None)
        if not part or not ((after := asked.get("after")) is None or seating.TABLE_ID.fullmatch(after)):
            raise Refusal("bad_request", 'part must be "current" or "past", and after a table')
        return JSONResponse(await history.listed_tables(hub.store, player, part, after))

    @router.post("/seats")
    async def adopt(request: Request) -> Response:
        player, asked = (await asker(request)).player, parse(ADOPTION, await body_of(request))
        own = []
        for seat in asked.seats:
            if not (room := await sound_room(hub, seat.table)):
                continue
            token_hash = keys.hash_of(seat.token)
            if not (
                (held := room.table.opened_by({token_hash})) and await registry.any_blocked(held.players)
            ):
                await hub.change(
                    room, partial(seating.adopt, player=player, token_hash=token_hash, share=asked.share)
                )
            own += [room.table.id] if room.table.opened_by({player}) else []
        return JSONResponse(answers.AdoptedJson(tables=own))

    @router.get("/records")
    async def records(request: Request) -> Response:
        found = await history.table_ids(hub.store, (await asker(request)).player, "current", "past")
        services.quotas.count_chore(address_of(request.scope))
        download = {"Content-Disposition": 'attachment; filename="yazdah-records.zip"'}
        return StreamingResponse(
            history.zipped_records(hub.store, found), headers=download, media_type="application/zip"
        )

    @router.post("/recovery")
    async def renew_recovery(request: Request) -> Response:
        player = (await asker(request)).player
        services.quotas.count_chore(address_of(request.scope))
        return JSONResponse(answers.RecoveryJson(recovery=await registry.renew_recovery(player)), 201)

    @router.post("/link")
    async def link_device(request: Request) -> Response:
        player = (await asker(request)).player
        services.quotas.count_chore(address_of(request.scope))
        code = await registry.new_device_link(player)
        return JSONResponse(await link_with_qr(services, request, f"/me#code={code}"), 201)

    @router.get("/devices")
    async def devices(request: Request) -> Response:
        return JSONResponse(answers.DeviceListJson(devices=await registry.devices_of(await asker(request))))

    @router.delete("/devices/{device_id}")
    async def sign_out(device_id: str, request: Request) -> Response:
        device, response = await asker(request), Response(status_code=204)
        if DEVICE_ID.fullmatch(device_id):
            await registry.sign_out(device.player, device_id)
            hub.sign_out(device.player, device_id)
        return set_cookie(request, response, None) if device_id == device.id else response

    return router


async def _me(services: Services, device: Device) -> answers.MeJson:
    with suppress(Refusal):
        await services.players.note_visit(device)
    await services.rater.settle(device.player)
    current = await history.listed_tables(services.hub.store, device.player, "current")
    past = await history.listed_tables(services.hub.store, device.player, "past")
    return answers.MeJson(
        player=device.player,
        name=device.name,
        has_recovery=device.has_recovery,
        tables=sorted([*current["tables"], *past["tables"]], key=lambda table: -table["opened_at"]),
        more_current=current["more"],
        more_past=past["more"],
        ratings=await standings.ratings_of(services.hub.store, device.player),
        listed=await standings.is_listed(services.hub.store, device.player),
    )
