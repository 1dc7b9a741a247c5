"""Serves the page: its HTML, manifest and service worker, and its files under a content hash."""

import gzip
import hashlib
import html
import json
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import product
from pathlib import Path, PurePosixPath
from string import Template

from fastapi import APIRouter, HTTPException, Request, Response

from yazdah.games import GAMES

__all__: list[str] = []

PACKAGE = Path(__file__).parents[2]
SHELL = "web"
# Such a folder's style sheets load only with the module of the same name, and its texts are for later.
_ON_DEMAND = re.compile("/(real|practice|progress)/")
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
_COMMENT = re.compile(rb"^ *//[^\n]*| */\*\*.*?\*/", re.MULTILINE | re.DOTALL)
_INDENT = re.compile(rb"^ +", re.MULTILINE)
_IMPORT = re.compile(r'^(?:import|export)\s[^;]*?"(\.[^"]+\.js)";', re.MULTILINE)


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
        self._template = Template(self.files.pop(f"{SHELL}/index.html").body.decode())
        self.routes: dict[str, dict[str, str]] = json.loads(self.files.pop(f"{SHELL}/routes.json").body)
        self.games = {
            name: json.loads(about.body)
            for name in GAMES
            if (about := self.files.pop(f"games/{name}/web/about.json", None))
        }
        self.texts = self._join_texts()
        # What follows a # never reaches the server, so those routes share the page of their path.
        screens = {
            route["address"]: _screen(route) for route in self.routes.values() if "#" not in route["address"]
        }
        self.worker = self._worker(self.files.pop(f"{SHELL}/worker.js").body, list(screens))
        self.pages = {
            address: {language: self._page(screen, language) for language in self.texts}
            for address, screen in screens.items()
        }
        self.manifests = {language: self._manifest(language) for language in self.texts}

    def language_for(self, request: Request) -> str:
        wishes = [
            request.query_params.get("lang", ""),
            *_accepted(request.headers.get("accept-language", "")),
        ]
        codes = (wish.lower().partition("-")[0] for wish in wishes)
        return next((code for code in codes if code in self.texts), FALLBACK_LANGUAGE)

    def imports(self, path: str) -> list[str]:
        named = _IMPORT.findall(self.files[path].body.decode())
        return [posixpath.normpath(posixpath.join(path, "..", name)) for name in named]

    def _needs(self, *entries: str) -> set[str]:
        """These modules and all that they import."""
        found = set(entries)
        while more := {path for module in found for path in self.imports(module)} - found:
            found |= more
        return found

    def _styles(self, folder: str) -> list[str]:
        """Those that come with the shell or with a game as a whole."""
        return [
            path
            for path in self.files
            if path.startswith(folder) and path.endswith(".css") and not _ON_DEMAND.search(path)
        ]

    def _with_own_styles(self, modules: set[str]) -> list[str]:
        beside = (module.removesuffix(".js") + ".css" for module in modules if _ON_DEMAND.search(module))
        return sorted(modules | (self.files.keys() & beside))

    def _join_texts(self) -> dict[str, dict[str, str]]:
        """Makes each language two files, for now and for later. A part that lacks it speaks the fallback."""
        parts = {path: json.loads(self.files.pop(path).body) for path in [*self.files] if "/lang/" in path}
        later = {key for path, part in parts.items() if _ON_DEMAND.search(path) for key in part}
        texts: dict[str, dict[str, str]] = {}
        for path in filter(lambda path: path.startswith(f"{SHELL}/lang/"), parts):
            language = PurePosixPath(path).stem
            text = texts[language] = {}
            for code, part in product((FALLBACK_LANGUAGE, language), parts):
                text |= parts[part] if part.endswith(f"/{code}.json") else {}
            titles = [text[f"{game}.title"] for game in self.games]
            listed = text["common.and"].join(
                filter(None, [text["common.comma"].join(titles[:-1]), *titles[-1:]])
            )
            text["app.tagline"] = text["app.tagline"].replace("{games}", listed)
            for name, is_later in [(path, False), (f"{SHELL}/lang/later/{language}.json", True)]:
                half = {key: entry for key, entry in text.items() if (key in later) == is_later}
                self.files[name] = Resource(
                    json.dumps(half, ensure_ascii=False).encode(), MEDIA_TYPES[".json"]
                )
        return texts

    @cached_property
    def _release(self) -> str:
        """What core/release.js reads."""
        styles = {_screen(route): list[str]() for route in self.routes.values()}
        styles[f"{SHELL}/ratings/outcome.js"] = []
        styles |= {f"games/{game}/web/index.js": self._styles(f"games/{game}/") for game in self.games}
        styles[f"{SHELL}/deal/check.js"] = []
        parts = product(self.games, (route["part"] for route in self.routes.values() if "part" in route))
        styles |= {path: [] for game, part in parts if (path := f"games/{game}/web/{part}") in self.files}
        always = self._needs(f"{SHELL}/main.js")
        needs = {
            entry: self._with_own_styles(self._needs(entry) - always) + own for entry, own in styles.items()
        }
        release = {
            "languages": {code: text["language.name"] for code, text in self.texts.items()},
            "routes": self.routes,
            "games": self.games,
            "needs": needs,
            "later": [entry for entry, paths in needs.items() if any(map(_ON_DEMAND.search, paths))],
        }
        return json.dumps(release, ensure_ascii=False, separators=(",", ":"))

    def _page(self, screen: str, language: str) -> Resource:
        text = self.texts[language]
        # Naming the modules at once saves a slow connection a round trip for each level of imports.
        modules = sorted(self._needs(f"{SHELL}/main.js", screen))
        links = [f'<link rel="stylesheet" href="{self.root}/{path}">' for path in self._styles(SHELL)]
        links += [f'<link rel="modulepreload" href="{self.root}/{path}">' for path in modules]
        page = self._template.substitute(
            language=language,
            direction=text["language.direction"],
            release=html.escape(self._release),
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

    def _worker(self, source: bytes, addresses: list[str]) -> Resource:
        release = {
            "version": self.version,
            "files": [f"{self.root}/{path}" for path in self.files if not path.endswith(".png")],
            "pages": "^({})$".format(re.sub(r"\{\w+\}", "[^/]+", "|".join(addresses))),
        }
        return Resource(f"const RELEASE = {json.dumps(release)};\n".encode() + source, MEDIA_TYPES[".js"])


def _screen(route: dict[str, str]) -> str:
    return f"{SHELL}/screens/{route['screen']}.js"


def _read_files(package: Path) -> Iterator[tuple[str, Resource]]:
    for folder in [package / SHELL, *sorted(package.glob("games/*/web"))]:
        for path in sorted(folder.rglob("*")):
            if media_type := MEDIA_TYPES.get(path.suffix):
                body = _without_comments(path.read_bytes()) if path.suffix == ".js" else path.read_bytes()
                if path.suffix in (".js", ".css"):
                    body = _INDENT.sub(b"", body)
                yield path.relative_to(package).as_posix(), Resource(body, media_type)


def _without_comments(script: bytes) -> bytes:
    """They hold the types, and are a fifth of the download. Lines keep their numbers, for a stack trace."""
    return _COMMENT.sub(lambda comment: b"\n" * comment[0].count(b"\n"), script)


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
        return pages[site.language_for(request)].answer(request, vary=by_language)

    for address in site.pages:
        router.add_api_route(address, page, methods=methods)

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
