"""One release of the page: its HTML, manifest and service worker, and its files under a content hash."""

import hashlib
import html
import json
import posixpath
import re
from collections.abc import Mapping
from functools import cached_property
from itertools import product
from pathlib import Path, PurePosixPath
from string import Template
from typing import Any

from yazdah.games import GAMES
from yazdah.server.site.files import MEDIA_TYPES, SHELL, Resource, files_in
from yazdah.server.wire.answers import CatalogueJson

__all__: list[str] = []

FALLBACK_LANGUAGE = "en"
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "manifest-src 'self'; worker-src 'self'; base-uri 'none'; form-action 'self'; connect-src 'self'"
)
# Such a folder's style sheets load only with the module of the same name, and its texts are for later.
_ON_DEMAND = re.compile("/(real|practice|progress|device|report)/")
_IMPORT = re.compile(r'^(?:import|export)\s[^;]*?"(\.[^"]+\.js)";', re.MULTILINE)


class Site:
    """Every file of the page, read once. Paths mirror the package, so relative imports work unchanged.

    Given the `catalogue`, the page stands alone: it asks no server, and its addresses are all relative.
    """

    def __init__(self, package: Path, catalogue: CatalogueJson | None = None) -> None:
        self.files, self._catalogue = files_in(package), catalogue
        listing = "".join(path + file.etag for path, file in self.files.items())
        self.version = hashlib.sha256(listing.encode()).hexdigest()[:12]
        self._base = "" if catalogue else "/"
        self.root = f"{self._base}assets/{self.version}"
        self._template = Template(self.files.pop(f"{SHELL}/index.html").body.decode())
        self.routes: dict[str, dict[str, Any]] = json.loads(self.files.pop(f"{SHELL}/routes.json").body)
        self.games = {
            name: {**json.loads(about.body), "engine": f"games/{name}/web/engine/index.js" in self.files}
            for name in GAMES
            if (about := self.files.pop(f"games/{name}/web/about.json", None))
        }
        if catalogue:
            self._drop_what_needs_a_server()
        self.texts = self._join_texts()
        self._join_styles()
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

    def imports(self, path: str) -> list[str]:
        named = _IMPORT.findall(self.files[path].body.decode())
        return [posixpath.normpath(posixpath.join(path, "..", name)) for name in named]

    def _drop_what_needs_a_server(self) -> None:
        """A file host has one page, so every other address goes behind its #."""
        self.routes = {
            name: {**route, "address": re.sub("^/(?=[^#])", "/#/", route["address"])}
            for name, route in self.routes.items()
            if not route.get("server")
        }
        self.games = {
            name: {**about, "screens": [screen for screen in about["screens"] if screen in self.routes]}
            for name, about in self.games.items()
            if about["engine"]
        }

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

    def _join_styles(self) -> None:
        """The shell's make one file, which is 6 KB less to load. All lie one folder deep, as it does."""
        joined = b"".join(self.files.pop(path).body for path in self._styles(SHELL))
        self.files[f"{SHELL}/css/all.css"] = Resource(joined, MEDIA_TYPES[".css"])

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
        styles[f"{SHELL}/ratings/outcome.js"] = styles[f"{SHELL}/report/dialog.js"] = []
        styles |= {f"games/{game}/web/index.js": self._styles(f"games/{game}/") for game in self.games}
        styles[f"{SHELL}/deal/check.js"] = styles[f"{SHELL}/device/index.js"] = []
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
            "server": not self._catalogue,
            "catalogue": self._catalogue,
        }
        return json.dumps(release, ensure_ascii=False, separators=(",", ":"))

    def _page(self, screen: str, language: str) -> Resource:
        text = self.texts[language]
        # Naming the modules at once saves a slow connection a round trip for each level of imports.
        modules = sorted(self._needs(f"{SHELL}/main.js", screen))
        links = [f'<link rel="stylesheet" href="{self.root}/{path}">' for path in self._styles(SHELL)]
        links += [f'<link rel="modulepreload" href="{self.root}/{path}">' for path in modules]
        page = self._template.substitute(
            policy=f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">' * bool(self._catalogue),
            base=self._base,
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
            **({"id": "/"} if self._base else {}),
            "start_url": self._base or "./",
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
        files = {
            f"{self.root}/{path}": file for path, file in self.files.items() if not path.endswith(".png")
        }
        # By their content, so that an upgrade fetches only those that have changed.
        engine = {address: file.digest for address, file in files.items() if "/engine/" in address}
        release = {
            "version": self.version,
            "files": [address for address in files if address not in engine],
            "engine": engine,
            "pages": "^(/index.html|{})$".format(re.sub(r"\{\w+\}", "[^/]+", "|".join(addresses))),
        }
        return Resource(f"const RELEASE = {json.dumps(release)};\n".encode() + source, MEDIA_TYPES[".js"])


def _screen(route: Mapping[str, Any]) -> str:
    return f"{SHELL}/screens/{route['screen']}.js"
