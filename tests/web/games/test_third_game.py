"""A game that is only a folder: one preset, bots of its own, one language, and no rules, lesson or review."""

import pytest
from playwright.sync_api import expect

from tests.serving import Server
from tests.web.visitor import VERDICT, polling

LEGAL_CARD = ".board:not([inert]) .hand [aria-disabled=false]"


@pytest.fixture(scope="module")
def server(third_game, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("tricks") / "yazdah.sqlite3", env=third_game) as started:
        yield started


@pytest.mark.parametrize("language", ["en", "fa"])
def test_it_is_played_from_the_home_page_to_the_result(visit, server, language):
    player = visit(server.url, locale=language)
    page = player.page
    expect(page.locator("[data-game=tricks] h2")).to_have_text("Tricks")
    expect(page.locator("[data-game=tricks] .tile-links a")).to_have_text([player.text("home.set_up")])
    player.tap("[data-game=tricks] .primary")
    player.sees(LEGAL_CARD)
    expect(page.locator(".icon-question")).to_have_count(0)
    player.press("table.menu")
    player.press("home.rules")
    expect(page.locator(".facts")).to_contain_text("Cards in a hand")
    player.press("common.close")

    played = 0
    for _ in polling(player):
        found = player.first_of([VERDICT, LEGAL_CARD])
        if found == VERDICT:
            break
        if found:
            player.tap(LEGAL_CARD)
            played += 1
    assert played == 6
    state = server.http.get(f"/api/tables/{page.url.rpartition('/')[2]}").json()
    assert list(map(int, page.locator(".sheet .total td").all_inner_texts())) == state["scores"]
    expect(page.locator(".onward > *")).to_have_text([player.text("result.rematch")])


def test_its_form_offers_its_own_bots_and_a_screen_that_it_lacks_is_the_home_page(visit, server):
    page = visit(f"{server.url}/#/bots/tricks").page
    expect(page.locator("[name=seat-1] option")).to_have_text(
        ["A friend", "Bot: random", "Bot: easy", "bold"]
    )
    page.goto(f"{server.url}/#/lesson/tricks")
    expect(page.locator(".masthead p")).to_contain_text("Pasur, Chor Voli and Tricks, with")
