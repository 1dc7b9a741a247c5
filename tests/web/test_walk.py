"""Every screen and dialog on the narrowest phone, in both languages, with the longest names.

The screens are those of the files in `tours/`. `--screenshots FOLDER` also saves each in both themes.
"""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.serving import SkippingServer
from tests.web.inspection import NARROW, faint_in_light, latin, overflow, small_targets, violations
from tests.web.touring import WRONG_MOVE
from yazdah.server.site.files import PACKAGE

TOURS = {
    file.stem: import_module(f"tests.web.tours.{file.stem}")
    for file in sorted(Path(__file__).with_name("tours").glob("*.py"))
}
ROUTES = json.loads((PACKAGE / "web" / "routes.json").read_text())
DIALOGS = {
    key
    for module in PACKAGE.rglob("*.js")
    for key in re.findall(r'(?:openDialog|confirm\w*)\("([\w.]+)"', module.read_text(encoding="utf-8"))
}
# A pause then lasts until it is skipped, while axe's own timers still run.
HOLD_PAUSES = "{ const set = setTimeout; setTimeout = (work, ms) => set(work, ms > 150 ? 1e9 : ms); }"
BUSY = "[data-busy], .emblem.turning, progress"


def route_of(address):
    """The most exact route that the address begins with."""
    place = "/" + address.split("/", 3)[3]
    patterns = {name: re.sub(r"\{\w+}", "[^/#]+", route["address"]) for name, route in ROUTES.items()}
    fitting = [name for name, pattern in patterns.items() if re.match(pattern, place)]
    return max(fitting, key=lambda name: len(patterns[name]))


def photograph(page, folder, name):
    usual = page.get_attribute("html", "data-theme")
    for theme in sorted(["light", "dark"], key=usual.__eq__):
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        page.screenshot(path=folder / theme / f"{name}.png", full_page=not page.locator("dialog").count())


@pytest.fixture(scope="module")
def skipping_server(tmp_path_factory):
    """One for all the tours, so that its kernels are loaded once and a record is reviewed once."""
    folder = tmp_path_factory.mktemp("walk")
    with SkippingServer(folder / "yazdah.sqlite3", folder) as started:
        yield started


def test_some_tour_answers_for_every_route_and_dialog():
    assert ROUTES.keys() | DIALOGS <= {place for tour in TOURS.values() for place in tour.VISITS}


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize("tour", TOURS)
@pytest.mark.parametrize(
    ("language", "theme"), [pytest.param("en", "light", marks=pytest.mark.second_variant), ("fa", "dark")]
)
def test_every_screen_fits_is_accessible_and_speaks_one_language(
    visit, skipping_server, pytestconfig, tour, language, theme
):
    def arrive(path, held=False):
        pauses = {"speed": "slow", "before": lambda page: page.add_init_script(HOLD_PAUSES)} if held else {}
        return visit(skipping_server.url + path, locale=language, color_scheme=theme, **NARROW | pauses)

    faults, visited = {}, set()
    for screen, visitor in TOURS[tour].tour(arrive, skipping_server):
        page = visitor.page
        expect(page.locator(BUSY)).to_have_count(0)
        visited.add(route_of(page.url))
        visited.update(page.locator(".dialog-head h2").evaluate_all("all => all.map(({ id }) => id)"))
        faults[screen] = overflow(page) + small_targets(page) + violations(page)
        faults[screen] += latin(page, typed=WRONG_MOVE) + faint_in_light(page) if language == "fa" else []
        if folder := pytestconfig.option.screenshots:
            photograph(page, folder / language, f"{tour} {len(faults):02} {screen}".replace(" ", "-"))
        page.locator(".notice").evaluate_all("all => all.forEach((notice) => notice.remove())")
    faults["not visited"] = sorted(set(TOURS[tour].VISITS) - visited)
    assert [f"{screen}: {fault}" for screen, found in faults.items() for fault in found] == []


def test_a_request_to_another_host_is_found(visit, shared_server):
    visitor = visit(shared_server.url, bypass_csp=True)
    same_server = f"http://localhost:{shared_server.port}/healthz"
    with visitor.page.expect_console_message(lambda message: "another host" in message.text):
        visitor.page.evaluate("(address) => void (new Image().src = address)", same_server)
    assert f"asked another host: {same_server}" in visitor.faults
    visitor.faults.clear()


@pytest.mark.parametrize(
    ("markup", "style", "fault"),
    [
        ("", "width: 400px; height: 1px", "the page scrolls sideways"),
        ("", "position: fixed; left: -9px; width: 20px; height: 20px", "off screen"),
        ("یک خط بلند", "width: 20px; overflow: hidden; white-space: nowrap", "leaves"),
        ("یک خط بلند", "height: 4px; overflow: hidden", "leaves"),
        ("یک خط", "width: 20px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "shortened"),
        ("یک word", "", "Latin"),
        ("دور 2", "", "Latin"),
        ("<i aria-label='Close'></i>", "", "Latin"),
        ("<i title='Close'></i>", "", "Latin"),
    ],
)
def test_a_planted_fault_is_found(visit, shared_server, markup, style, fault):
    visitor = visit(shared_server.url, locale="fa", **NARROW)
    visitor.sees(".game-tile")
    plant = """([innerHTML, style]) => document.body
        .appendChild(Object.assign(document.createElement("div"), { innerHTML })).style.cssText = style"""
    visitor.page.evaluate(plant, [markup, style])
    assert fault in " ".join(overflow(visitor.page) + latin(visitor.page))


def test_text_that_is_faint_only_in_the_light_theme_is_found(visit, shared_server):
    visitor = visit(shared_server.url, locale="fa", color_scheme="dark", **NARROW)
    visitor.sees(".game-tile")
    visitor.page.evaluate("""() => {
        const line = Object.assign(document.createElement("p"), { textContent: "یک خط" });
        line.style.color = "#ccc";
        document.querySelector(".game-tile").prepend(line);
    }""")
    (fault,) = faint_in_light(visitor.page)
    assert fault.startswith("color-contrast") and violations(visitor.page) == []
