"""Serves the page: its HTML, manifest and service worker, and its files under a content hash."""

import gzip
import hashlib
import html
import json
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path, PurePosixPath
from string import Template

from fastapi import APIRouter, HTTPException, Request, Response

__all__: list[str] = []

PACKAGE = Path(__file__).parents[2]
SHELL = "web"
FALLBACK_LANGUAGE = "en"
FOREVER = "public, max-age=31536000, immutable"
MEDIA_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
}


@dataclass(frozen=True)
class Resource:
    body: bytes
    media_type: str

    @cached_property
    def compressed(self) -> bytes:
        return gzip.compress(self.body, mtime=0)

    @cached_property
    def etag(self) -> str:
        return f'W/"{hashlib.sha256(self.body).hexdigest()[:16]}"'

    def answer(self, request: Request, caching: str = "no-cache", vary: str = "Accept-Encoding") -> Response:
        headers = {"Cache-Control": caching, "ETag": self.etag, "Vary": vary}
        if self.etag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" in _accepted(request.headers.get("accept-encoding", "")):
            headers["Content-Encoding"] = "gzip"
            return Response(self.compressed, media_type=self.media_type, headers=headers)
        return Response(self.body, media_type=self.media_type, headers=headers)


class Site:
    """Every file of the page, read once. Paths mirror the package, so relative imports work unchanged."""

    def __init__(self, package: Path) -> None:
        self.files = dict(_read_files(package))
        listing = "".join(path + file.etag for path, file in self.files.items())
        self.version = hashlib.sha256(listing.encode()).hexdigest()[:12]
        self.root = f"/assets/{self.version}"
        template = Template(self.files.pop(f"{SHELL}/index.html").body.decode())
        self.worker = self._worker(self.files.pop(f"{SHELL}/worker.js").body)
        self.texts: dict[str, dict[str, str]] = {
            PurePosixPath(path).stem: json.loads(file.body)
            for path, file in self.files.items()
            if path.startswith(f"{SHELL}/lang/")
        }
        self.pages = {language: self._page(template, language) for language in self.texts}
        self.manifests = {language: self._manifest(language) for language in self.texts}

    def language_for(self, request: Request) -> str:
        wishes = [
            request.query_params.get("lang", ""),
            *_accepted(request.headers.get("accept-language", "")),
        ]
        codes = (wish.lower().partition("-")[0] for wish in wishes)
        return next((code for code in codes if code in self.texts), FALLBACK_LANGUAGE)

    def _urls(self, *suffixes: str) -> list[str]:
        return [f"{self.root}/{path}" for path in self.files if path.endswith(suffixes)]

    def _page(self, template: Template, language: str) -> Resource:
        text = self.texts[language]
        # Naming every module at once saves a slow connection a round trip for each level of imports.
        links = [f'<link rel="stylesheet" href="{url}">' for url in self._urls(".css")]
        links += [f'<link rel="modulepreload" href="{url}">' for url in self._urls(".js")]
        names = {code: other["language.name"] for code, other in self.texts.items()}
        page = template.substitute(
            language=language,
            direction=text["language.direction"],
            languages=html.escape(json.dumps(names, ensure_ascii=False)),
            title=html.escape(text["app.name"]),
            description=html.escape(text["app.tagline"]),
            noscript=html.escape(text["app.noscript"]),
            shell=f"{self.root}/{SHELL}",
            links="\n".join(links),
        )
        return Resource(page.encode(), MEDIA_TYPES[".html"])

    def _manifest(self, language: str) -> Resource:
        text = self.texts[language]
        images = f"{self.root}/{SHELL}/img"
        manifest = {
            "id": "/",
            "start_url": "/",
            "name": text["app.name"],
            "description": text["app.tagline"],
            "lang": language,
            "dir": text["language.direction"],
            "display": "standalone",
            "background_color": "#f6efe0",
            "theme_color": "#14365c",
            "icons": [
                {"src": f"{images}/icon-{size}.png", "sizes": f"{size}x{size}", "purpose": "any maskable"}
                for size in (192, 512)
            ],
        }
        return Resource(json.dumps(manifest).encode(), "application/manifest+json")

    def _worker(self, source: bytes) -> Resource:
        release = {"version": self.version, "files": self._urls(".css", ".js", ".json", ".svg")}
        return Resource(f"const RELEASE = {json.dumps(release)};\n".encode() + source, MEDIA_TYPES[".js"])


def _read_files(package: Path) -> Iterator[tuple[str, Resource]]:
    for folder in [package / SHELL, *sorted(package.glob("games/*/web"))]:
        for path in sorted(folder.rglob("*")):
            if media_type := MEDIA_TYPES.get(path.suffix):
                yield path.relative_to(package).as_posix(), Resource(path.read_bytes(), media_type)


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

    @router.api_route("/", methods=methods)
    @router.api_route("/t/{table}", methods=methods)
    @router.api_route("/r/{review}", methods=methods)
    async def page(request: Request) -> Response:
        return site.pages[site.language_for(request)].answer(request, vary=by_language)

    @router.api_route("/manifest.webmanifest", methods=methods)
    async def manifest(request: Request) -> Response:
        return site.manifests[site.language_for(request)].answer(request, vary=by_language)

    @router.api_route("/worker.js", methods=methods)
    async def worker(request: Request) -> Response:
        return site.worker.answer(request)

    @router.api_route("/assets/{version}/{path:path}", methods=methods)
    async def asset(request: Request, version: str, path: str) -> Response:
        # Another release's address must fail, or these bytes would be cached under it for good.
        if version != site.version or path not in site.files:
            raise HTTPException(404)
        return site.files[path].answer(request, FOREVER)

    return router
