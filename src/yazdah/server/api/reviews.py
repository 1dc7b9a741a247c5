"""The wire's requests about reviews."""

import asyncio

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from yazdah.server.api.guard import body_of
from yazdah.server.api.links import shareable_origin
from yazdah.server.api.page import answer_with
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import UPLOAD_BYTES
from yazdah.server.site.files import Resource
from yazdah.server.wire.answers import OpenedReviewJson, ReviewSummaryJson
from yazdah.server.wire.messages import RETRY, UPLOAD, parse
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


def review_router(services: Services) -> APIRouter:
    router, queue = APIRouter(), services.reviews

    @router.post("/api/tables/{table_id}/review")
    async def review_table(table_id: str, request: Request) -> Response:
        table = (await services.hub.room(table_id)).table
        if not table.match.over:
            raise Refusal("not_now", "a match can be reviewed once it is over")
        review_id = queue.id_for(table)
        if not await queue.exists(review_id):
            services.quotas.count_review(address_of(request.scope))
            # With the round in which it was resigned, which the table's own record leaves out.
            await queue.open(review_id, await asyncio.to_thread(table.named_match().dumps), table)
            # A player may have deleted themselves while the record was read.
            if (newest := (await services.hub.room(table.id)).table).version != table.version:
                await queue.follow_names(newest)
        return JSONResponse(OpenedReviewJson(review=review_id), 201)

    @router.post("/api/reviews")
    async def review_record(request: Request) -> Response:
        record = parse(UPLOAD, await body_of(request, UPLOAD_BYTES)).record
        review_id = queue.id_of(f"record {record}")
        if not await queue.exists(review_id):
            services.quotas.count_review(address_of(request.scope))
            await queue.open(review_id, record)
        return JSONResponse(OpenedReviewJson(review=review_id), 201)

    @router.get("/api/reviews/{review_id}")
    async def summary(review_id: str, request: Request) -> Response:
        url = f"{shareable_origin(services.settings, request)}/r/{review_id}"
        return JSONResponse(ReviewSummaryJson(**await queue.summary(review_id), review=review_id, url=url))

    @router.get("/api/reviews/{review_id}/rounds/{number}")
    async def reviewed_round(review_id: str, number: str, request: Request) -> Response:
        body = await queue.round(review_id, int(number) if number.isdecimal() and len(number) < 9 else 0)
        if not isinstance(body, str):
            return JSONResponse(body, 202)
        return answer_with(Resource(body.encode(), "application/json"), request)

    @router.post("/api/reviews/{review_id}/retry")
    async def retry(review_id: str, request: Request) -> Response:
        asked = parse(RETRY, await body_of(request))
        return JSONResponse(await queue.retry(review_id, asked.round, asked.number, asked.move))

    return router
