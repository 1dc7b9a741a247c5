"""The page's files as they are served, and its text in every language."""

import json
import re
import shutil
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from yazdah.games import GAMES
from yazdah.server.api.page import page_router
from yazdah.server.site.files import PACKAGE, SHELL
from yazdah.server.site.release import Site

SITE = Site(PACKAGE)
TEXTS: dict[str, dict[str, Any]] = SITE.texts
SCRIPTS = {path: file.body.decode() for path, file in SITE.files.items() if path.endswith(".js")}
FOLDERS = [SHELL, *(f"games/{game}/web" for game in GAMES)]
LAYERS = [
    "core",
    "engine",
    "tables",
    "art",
    "ui",
    "board",
    "report",
    "review",
    "practice",
    "progress",
    "deal",
    "chat",
    "ratings",
    "me",
    "setup",
    "real",
    "device",
    "match",
    "screens",
    "main.js",
]


@pytest.fixture(scope="module")
def client() -> TestClient:
    app = FastAPI()
    app.include_router(page_router())
    return TestClient(app)


@pytest.fixture
def package(tmp_path: Path) -> Path:
    for folder in FOLDERS:
        shutil.copytree(PACKAGE / folder, tmp_path / folder, ignore=shutil.ignore_patterns("data.json"))
    return tmp_path


def texts_in(folder: str, language: str) -> dict[str, Any]:
    return json.loads((PACKAGE / folder / "lang" / f"{language}.json").read_bytes())


def blanks(entry: str | dict[str, str]) -> set[str]:
    return set(re.findall(r"\{(\w+)\}", entry if isinstance(entry, str) else entry["other"]))


@pytest.mark.parametrize(
    ("address", "accepted", "expected"),
    [
        ("/", "", 'lang="en" dir="ltr"'),
        ("/?lang=fa", "en", 'lang="fa" dir="rtl"'),
        ("/?lang=en", "fa", 'lang="en" dir="ltr"'),
        ("/t/abc", "fa-IR,fa;q=0.9,en;q=0.8", 'lang="fa" dir="rtl"'),
        ("/", "de, en;q=0.5, fa;q=0.7", 'lang="fa" dir="rtl"'),
        ("/?lang=<b>", "fa;q=0, xx;q=what", 'lang="en" dir="ltr"'),
    ],
)
def test_the_language_follows_the_address_then_the_browser(
    client: TestClient, address: str, accepted: str, expected: str
) -> None:
    answer = client.get(address, headers={"Accept-Language": accepted})
    assert f"<html {expected}" in answer.text
    assert "Accept-Language" in answer.headers["vary"]


def test_the_page_is_checked_on_each_load_and_its_files_never_again(client: TestClient) -> None:
    page = client.get("/")
    assert page.headers["cache-control"] == "no-cache"
    assert client.get("/", headers={"If-None-Match": page.headers["etag"]}).status_code == 304
    named = page.text + client.get("/manifest.webmanifest").text + client.get("/worker.js").text
    assets = set(re.findall(r'"(/assets/[\w/.-]+\.\w+)"', named))
    assert assets > {f"{SITE.root}/{path}" for path in SCRIPTS}
    for address in assets:
        answer = client.get(address)
        assert (answer.status_code, answer.headers["content-encoding"]) == (200, "gzip")
        assert "immutable" in answer.headers["cache-control"]


def test_a_client_without_gzip_gets_plain_bytes(client: TestClient) -> None:
    answer = client.get(f"{SITE.root}/{SHELL}/main.js", headers={"Accept-Encoding": "identity"})
    assert "content-encoding" not in answer.headers
    assert answer.content == SITE.files[f"{SHELL}/main.js"].body and b"import " in answer.content


@pytest.mark.parametrize(
    "address",
    [f"/assets/older/{SHELL}/main.js", f"{SITE.root}/server/page.py", f"{SITE.root}/{SHELL}/%2e%2e/page.py"],
)
def test_only_this_release_of_the_page_is_served(client: TestClient, address: str) -> None:
    assert client.get(address).status_code == 404


def test_a_changed_file_moves_every_address_and_renews_the_worker(package: Path) -> None:
    before = Site(package)
    (package / SHELL / "main.js").write_text("// changed")
    after = Site(package)
    assert before.root not in after.pages["/"]["en"].body.decode()
    assert before.worker.etag != after.worker.etag


def test_a_new_screen_is_one_route_and_one_file(package: Path) -> None:
    routes = SITE.routes | {"player": {"address": "/p/{id}", "screen": "player"}}
    (package / SHELL / "routes.json").write_text(json.dumps(routes))
    (package / SHELL / "screens" / "player.js").write_text('import {\n  graph,\n} from "../review/graph.js";')
    site = Site(package)
    preloaded = re.findall(r'modulepreload" href=".*/web/(.*)"', site.pages["/p/{id}"]["en"].body.decode())
    assert {"screens/player.js", "review/graph.js", "review/words.js"} < set(preloaded)
    assert "screens/home.js" not in preloaded
    assert "|/p/[^/]+" in site.worker.body.decode()


def test_a_new_language_begins_with_one_file_and_games_speak_english_until_they_have_it(
    package: Path,
) -> None:
    text = texts_in(SHELL, "en") | {"language.name": "Deutsch", "app.name": "Elf"}
    (package / SHELL / "lang" / "de.json").write_text(json.dumps(text))
    site = Site(package)
    pages = site.pages["/"]
    assert site.texts["de"]["pasur.pool"] == "The pool"
    assert "<title>Elf</title>" in pages["de"].body.decode()
    assert "Deutsch" in pages["fa"].body.decode()


def test_the_page_is_under_260_kb_and_with_its_engine_under_3_mb() -> None:
    """The service worker fetches them all, once the first screen is up."""
    sizes = {path: len(file.compressed) for path, file in {**SITE.files, "/": SITE.pages["/"]["fa"]}.items()}
    assert sum(size for path, size in sizes.items() if "/engine/" not in path) < 260_000
    assert sum(sizes.values()) < 3_000_000


@pytest.mark.parametrize(
    "folder", sorted(str(path.parent.relative_to(PACKAGE)) for path in PACKAGE.rglob("lang"))
)
@pytest.mark.parametrize("language", sorted(TEXTS.keys() - {"en"}))
def test_no_string_is_missing_from_a_language(folder: str, language: str) -> None:
    text, english = texts_in(folder, language), texts_in(folder, "en")
    assert text.keys() == english.keys()
    assert [key for key, entry in text.items() if blanks(entry) - blanks(english[key])] == []


def test_the_shell_names_no_game() -> None:
    names = {text[f"{game}.title"] for game in GAMES for text in TEXTS.values()} | GAMES.keys()
    files = [path for path in (PACKAGE / SHELL).rglob("*.*") if path.suffix != ".png"]
    assert [
        path for path in files if re.search("|".join(names), path.read_text("utf-8"), re.IGNORECASE)
    ] == []
    assert TEXTS["en"]["app.tagline"] == "Pasur and Chor Voli, with family near or far"


def may_import(source: str, target: str) -> bool:
    owner, _, inside = source.rpartition("web/")
    other, _, wanted = target.rpartition("web/")
    layer, below = inside.partition("/")[0], wanted.partition("/")[0]
    if other:
        return other == owner and (below not in ("real", "practice", "engine") or layer == below)
    if owner:
        return below in {"core", "art", "ui", "board"} or below == layer in ("real", "engine")
    if (layer, wanted) == ("engine", "deal/dice.js"):
        return True
    if layer == below:
        return layer != "screens"
    return LAYERS.index(below) < LAYERS.index(layer) and (below != "tables" or wanted == "tables/index.js")


def test_imports_go_one_way() -> None:
    graph = {path: SITE.imports(path) for path in SCRIPTS}
    edges = [(source, target) for source, targets in graph.items() for target in targets]
    assert len(edges) == len(re.findall(r'from "[^"]+";', "".join(SCRIPTS.values())))
    assert [edge for edge in edges if not may_import(*edge)] == []
    TopologicalSorter(graph).prepare()  # Raises on a cycle.
    dynamic = [path for path, text in SCRIPTS.items() if "import(" in re.sub(r"(?s)/\*.*?\*/", "", text)]
    assert dynamic == ["web/boot.js", "web/core/loading.js", "web/engine/jobs.js"]


def test_only_the_remote_table_knows_a_tables_addresses_and_token() -> None:
    knowing = [
        path for path, text in SCRIPTS.items() if re.search(r'[`"](/api)?/tables|#token|\.token', text)
    ]
    assert sorted(knowing) == [
        f"web/tables/{name}.js" for name in ("claim", "connection", "fairness", "remote", "requests")
    ]


def test_persian_has_no_latin_words_or_digits() -> None:
    sentences = {key: re.sub(r"\{\w+\}", "", text) for key, text in TEXTS["fa"].items()}
    latin = [key for key, text in sentences.items() if re.search(r"\d|[a-z]|[يك]", text, re.ASCII)]
    assert latin == ["language.direction", "language.locale", "language.preset"]


def test_every_key_that_the_scripts_name_has_a_text() -> None:
    groups = "|".join({key.partition(".")[0] for key in TEXTS["en"]})
    source = re.sub(r'\b(h|load|save|keysFrom)\(\s*"[\w.]+"', "", "".join(SCRIPTS.values()))
    named = set(re.findall(rf'"((?:{groups})\.[\w.]+)"', source))
    assert len(named) > 150
    assert {key for key in named if not TEXTS["en"].keys() & {key, f"fault.{key}"}} == set()


def test_only_the_screens_that_load_the_later_texts_name_them() -> None:
    later = json.loads(SITE.files[f"{SHELL}/lang/later/fa.json"].body)
    assert len(later) > 100
    release = json.loads(SITE._release)
    early = SITE._needs(f"{SHELL}/main.js", *(release["needs"].keys() - release["later"]))
    assert {key for path in early for key in re.findall(r'"([\w.]+)"', SCRIPTS[path])} & later.keys() == set()


def test_every_error_of_the_wire_has_a_text() -> None:
    reference = (Path(__file__).parents[3] / "docs" / "wire.md").read_text(encoding="utf-8")
    first_cells = re.findall(r"^\| (`.*?) \|", reference.partition("## Errors")[2], re.MULTILINE)
    codes = re.findall(r"`(\w+)`", "".join(first_cells))
    assert "table_full" in codes
    assert [code for code in codes if f"error.{code}" not in TEXTS["en"]] == []
