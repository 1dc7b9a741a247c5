"""Serves the page."""

from functools import cache

from fastapi import APIRouter, HTTPException, Request, Response

from yazdah.server.site.files import PACKAGE, Resource
from yazdah.server.site.release import FALLBACK_LANGUAGE, Site

__all__: list[str] = []

FOREVER = "public, max-age=31536000, immutable"


def answer_with(
    file: Resource, request: Request, caching: str = "no-cache", vary: str = "Accept-Encoding"
) -> Response:
    headers = {"Cache-Control": caching, "ETag": file.etag, "Vary": vary}
    if file.etag in request.headers.get("if-none-match", ""):
        return Response(status_code=304, headers=headers)
    if "gzip" in _accepted(request.headers.get("accept-encoding", "")):
        headers["Content-Encoding"] = "gzip"
        return Response(file.compressed, media_type=file.media_type, headers=headers)
    return Response(file.body, media_type=file.media_type, headers=headers)


def _language_for(site: Site, request: Request) -> str:
    wishes = [
        request.query_params.get("lang", ""),
        *_accepted(request.headers.get("accept-language", "")),
    ]
    codes = (wish.lower().partition("-")[0] for wish in wishes)
    return next((code for code in codes if code in site.texts), FALLBACK_LANGUAGE)


def _accepted(header: str) -> list[str]:
    """The values of an Accept-… header, most wanted first."""
    weights = {}
    for part in header.split(","):
        value, _, weight = part.replace(" ", "").partition(";q=")
        try:
            weights[value] = float(weight or 1)
        except ValueError:
            continue
    return sorted((value for value in weights if weights[value] > 0), key=lambda value: -weights[value])


@cache
def _site() -> Site:
    return Site(PACKAGE)


def page_router() -> APIRouter:
    site = _site()
    router = APIRouter(include_in_schema=False)
    methods = ["GET", "HEAD"]
    by_language = "Accept-Encoding, Accept-Language"

    async def page(request: Request) -> Response:
        pages = site.pages[request.scope["route"].path]
        return answer_with(pages[_language_for(site, request)], request, vary=by_language)

    for address in site.pages:
        router.add_api_route(address, page, methods=methods)

    @router.api_route("/manifest.webmanifest", methods=methods)
    async def manifest(request: Request) -> Response:
        return answer_with(site.manifests[_language_for(site, request)], request, vary=by_language)

    @router.api_route("/worker.js", methods=methods)
    async def worker(request: Request) -> Response:
        return answer_with(site.worker, request)

    @router.api_route("/assets/{version}/{path:path}", methods=methods)
    async def asset(request: Request, version: str, path: str) -> Response:
        # Another release's address must fail, or these bytes would be cached under it for good.
        if version != site.version or path not in site.files:
            raise HTTPException(404)
        return answer_with(site.files[path], request, FOREVER)

    return router
