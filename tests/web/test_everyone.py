"""The boards on every size of screen, and the page for every reader."""

import json
from itertools import count
from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.inspection import small_targets
from tests.web.visitor import (
    LAY,
    PASUR_CARD,
    TEXTS,
    open_table,
    reach_decision,
)
from yazdah import Match

SIZES = [(360, 640), (640, 360), (412, 915), (844, 390), (768, 1024), (1024, 600), (1366, 640), (1920, 1080)]

# Whatever lies off the screen, outside the carpet that should hold it, or over something else.
MISFITS = """() => {
    const selector = ".seat, .card:not(.mini, .back), .toolbar button, .prompt, .bar";
    const parts = [...document.querySelectorAll(selector)];
    const box = (part) => part.getBoundingClientRect();
    const holds = (a, b) => b.left >= a.left && b.top >= a.top && b.right <= a.right && b.bottom <= a.bottom;
    const meet = (a, b) => a.left + 1 < b.right && b.left + 1 < a.right
        && a.top + 1 < b.bottom && b.top + 1 < a.bottom;
    return parts
        .filter((part) => !holds(box(part.closest(".carpet") ?? document.body), box(part))
            || part.scrollWidth > part.clientWidth + 12
            || parts.some((other) => other !== part && meet(box(part), box(other))))
        .map((part) => `${part.className} ${part.ariaLabel}`);
}"""


def crowded_pasur(server):
    """The state of a four-seat match whose players avoided capturing until the pool held 14 cards."""
    for seed in count():
        match = Match("pasur", 4, rules="traditional")
        match.deal(Random(seed))
        while match.to_act:
            view = match.view(match.to_act[0])
            if len(view.pool) == 14 and len(view.hand) == 4:
                played = {
                    "deck": " ".join(map(str, match.log[0].deck)),
                    "moves": list(map(str, match.log[0].moves)),
                }
                asked = {
                    "game": "pasur",
                    "rules": "traditional",
                    "players": 4,
                    "seat": match.to_act[0],
                    "rounds": [played],
                }
                state = server.http.post("/api/practice", json=asked).json()
                seats = [seat | {"name": "مادربزرگ Maryam Khanoum"} for seat in state["seats"]]
                return state | {"seats": seats, "turn": 1}
            match.play(min(view.legal_moves(), key=lambda move: len(str(move))))
    return None


def serve_state(state):
    return lambda page: page.route_web_socket(
        "**/socket", lambda socket: socket.on_message(lambda _: socket.send(json.dumps(state)))
    )


def check_fit(page):
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        # Cards take their size in the frame after a resize.
        page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
        assert page.evaluate(
            "document.body.scrollHeight <= innerHeight && document.body.scrollWidth <= innerWidth"
        )
        assert page.evaluate(MISFITS) + small_targets(page) == [], (width, height)


def test_four_seats_and_a_pool_of_14_fit_every_screen_in_the_same_order_in_persian(visit, shared_server):
    player = visit(f"{shared_server.url}/t/crowded", before=serve_state(crowded_pasur(shared_server)))
    order = """all => all.sort((a, b) => a.offsetTop - b.offsetTop || a.offsetLeft - b.offsetLeft)
        .map((part) => part.dataset.key)"""
    orders = []
    for language in ["en", "fa"]:
        player.page.goto(f"{shared_server.url}/t/crowded?lang={language}")
        player.sees(PASUR_CARD)
        check_fit(player.page)
        orders.append(player.page.locator(".seat, [data-card]").evaluate_all(order))
    expect(player.page.locator("html")).to_have_attribute("dir", "rtl")
    assert len(orders[0]) == 4 + 14 + 4
    assert orders[0] == orders[1]


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_play_passes_to_the_right_under_the_presets_that_the_game_names(visit, shared_server, game):
    for rules, place in [("basic", "left"), ("traditional", "right")]:
        player = visit(open_table(shared_server, game, ["human", *["easy"] * 3], rules=rules))
        player.sees(f".seat.{place}[data-seat='1']")


def test_a_chor_voli_hand_fits_every_screen(visit, shared_server):
    player = reach_decision(
        visit(open_table(shared_server, "chorvoli", ["human", *["easy"] * 3]), locale="fa")
    )
    assert len(player.cards(".hand")) == 13
    check_fit(player.page)
    player.press("chorvoli.suggest")
    player.sees(LAY)
    check_fit(player.page)


def test_the_language_switch_and_the_settings_are_remembered(visit, shared_server):
    visitor = visit(f"{shared_server.url}/?lang=fa")
    page = visitor.page
    page.get_by_role("button", name="English").tap()
    page.get_by_role("button", name="Settings").tap()
    visitor.tap("[name=theme][value=dark]")
    visitor.tap("[name=deck][value=four]")
    visitor.tap("[name=sound][value=on]")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    visitor.reads("app.tagline")
    expect(page.locator("h1")).to_have_text("Yazdah")
    visitor.sees(".fan")
    assert (
        page.locator(".fan .card").evaluate_all(
            "all => new Set(all.map((card) => getComputedStyle(card).color)).size"
        )
        == 4
    )


def test_every_option_level_and_reaction_has_a_text(shared_server):
    catalogue = shared_server.http.get("/api/games").json()
    keys = [f"bot.{level}" for level in catalogue["bots"]] + [
        f"reaction.{name}" for name in catalogue["reactions"]
    ]
    for game in catalogue["games"]:
        keys += [f"{game['name']}.preset.{preset}" for preset in game["presets"]]
        for option in game["options"]:
            key = f"{game['name']}.option.{option['name']}"
            keys += [key, *(f"{key}.{choice}" for choice in option.get("choices", []))]
    assert set(keys) - TEXTS["en"].keys() == set()
