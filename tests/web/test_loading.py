"""What the page costs to load, and what it does when its server is slow, away or upgraded."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.serving import Server
from tests.web.visitor import PASUR_CARD, polling, reach_decision

pytestmark = pytest.mark.cold
TRANSFERS = """() => ["navigation", "resource"].flatMap((type) => performance.getEntriesByType(type))
    .map(({ name, transferSize }) => [new URL(name).pathname, transferSize])"""


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_the_first_load_is_under_150_kb_and_the_next_fetches_no_file(visit, shared_server, game):
    player = visit(shared_server.url, locale="fa")
    player.tap(f"[data-game={game}] .primary")
    reach_decision(player)
    first = sum(size for _, size in player.page.evaluate(TRANSFERS))
    print(f"first load, up to the first move: {first} bytes")
    assert 20_000 < first < 150_000

    player.page.goto(shared_server.url)
    player.sees(".match")
    assert [
        path
        for path, size in player.page.evaluate(TRANSFERS)
        if size and path.endswith((".js", ".css", ".json"))
    ] == []


def test_the_page_can_be_installed_opens_without_its_server_and_recovers(visit, server):
    player = visit(server.url, service_workers="allow")
    page = player.page
    player.tap("[data-game=pasur] .primary")
    player.sees(PASUR_CARD)
    hand = player.cards(".hand")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    objections = page.context.new_cdp_session(page).send("Page.getInstallabilityErrors")[
        "installabilityErrors"
    ]
    assert {objection["errorId"] for objection in objections} <= {"in-incognito"}

    server.kill()
    page.reload()
    player.reads("link.offline")
    server.start()
    player.sees(PASUR_CARD)
    assert player.cards(".hand") == hand


def test_a_screen_loads_when_first_needed_and_is_asked_for_until_it_arrives(visit, shared_server):
    player = visit(shared_server.url)
    page = player.page
    player.sees(".game-tile")
    loaded = [path for path, _ in page.evaluate(TRANSFERS) if re.search("/(screens|games|review)/", path)]
    assert [path.partition("/web/")[2] for path in loaded] == ["screens/home.js"]

    page.evaluate("window.samePage = true")
    page.context.set_offline(True)
    player.tap("[href='/#/rules/pasur']")
    expect(page.locator(".notice")).to_have_text(player.text("link.offline"))
    page.context.set_offline(False)
    player.reads("pasur.rules.aim")
    assert page.evaluate("window.samePage")


def test_the_service_worker_has_the_screens_that_were_never_opened(visit, server):
    player = visit(server.url, service_workers="allow")
    player.sees(".game-tile")
    player.page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    server.kill()
    player.page.reload()
    player.tap("[href='/#/rules/chorvoli']")
    player.reads("chorvoli.rules.aim")


def test_pages_that_are_open_during_an_upgrade_go_on(visit, server, third_game):
    player, reader = visit(server.url), visit(server.url)
    player.sees(".game-tile")
    reader.sees(".game-tile")
    server.kill()
    upgraded = Server(server.db, env=third_game)
    upgraded.port = server.port
    with upgraded:
        player.tap("[data-game=pasur] .primary")
        player.sees(PASUR_CARD)
        reader.tap("button[lang=fa]")
        reader.sees("[lang=fa] [data-game=tricks]")


def test_a_slow_request_holds_only_its_own_button_and_a_double_tap_acts_once(visit, shared_server):
    held = []
    player = visit(
        shared_server.url, before=lambda page: page.route("**/api/tables", lambda route: held.append(route))
    )
    for game in ["pasur", "pasur", "chorvoli"]:
        player.tap(f"[data-game={game}] .primary")
    expect(player.page.locator("[data-busy]")).to_have_count(2)
    for _ in polling(player):
        player.first_of([])  # Playwright hands requests over only while it is being called.
        if len(held) >= 2:
            break
    assert [route.request.post_data_json["game"] for route in held] == ["pasur", "chorvoli"]
    held[0].continue_()
    player.sees(PASUR_CARD)
    address = player.page.url
    held[1].continue_()
    player.page.wait_for_function(
        "() => Object.keys(localStorage).filter((key) => /match/.test(key)).length == 2"
    )
    assert player.page.url == address


def test_a_catalogue_stored_without_each_games_bots_still_offers_them(visit, shared_server):
    stored = shared_server.http.get("/api/games").json()
    for game in stored["games"]:
        del game["bots"]

    def prepare(page):
        page.add_init_script(f"localStorage['yazdah.catalogue'] = {json.dumps(json.dumps(stored))}")
        page.route("**/api/games", lambda route: route.abort())

    page = visit(f"{shared_server.url}/#/bots/pasur", before=prepare).page
    expect(page.locator("[name=seat-1]")).to_have_value("medium")
    expect(page.locator("[name=seat-1] option")).to_have_count(2 + len(stored["bots"]))
