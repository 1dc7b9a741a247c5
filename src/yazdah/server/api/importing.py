"""The wire's request that adds a match from a device to its player's history."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.errors import YazdahError
from yazdah.faults import fault_of
from yazdah.server.api.guard import body_of
from yazdah.server.api.identity import keyed_device
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import UPLOAD_BYTES
from yazdah.server.storage.failures import Conflict
from yazdah.server.storage.rows import Step
from yazdah.server.tables.importing import events_of, table_id_for
from yazdah.server.tables.scrubbing import Log, people_of, without_names
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import ImportedMatchJson
from yazdah.server.wire.messages import PLAYED_ELSEWHERE, parse
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def import_router(services: Services) -> APIRouter:
    router, hub = APIRouter(), services.hub

    @router.post("/api/me/matches")
    async def add_match(request: Request) -> Response:
        asked = parse(PLAYED_ELSEWHERE, await body_of(request, UPLOAD_BYTES))
        player = (await keyed_device(request, services.players)).player
        services.quotas.count_chore(address_of(request.scope))
        # A device's clock may be anything.
        table_id, at = table_id_for(player, asked.id), min(asked.at or hub.now(), hub.now())
        removed = await services.players.removed_names(player)

        def steps() -> list[Step]:
            opening, played = events_of(asked.record, player, at, services.rng)
            log = Log(opening, {})
            opening = without_names(log, people_of(log, player), removed).opening
            opened = Table.opened(table_id, opening)
            return [Step(None, opening, opened), Step(opened, played, opened.after(played))]

        try:
            await hub.store.append(await asyncio.to_thread(steps), None)
        except YazdahError as error:
            raise Refusal("bad_record", str(error), fault_of(error)) from None
        except Conflict:
            # It is there already; or else the player has just been deleted, and this says that it is not.
            await hub.room(table_id)
            return JSONResponse(ImportedMatchJson(table=table_id))
        return JSONResponse(ImportedMatchJson(table=table_id), 201)

    return router
