"""One person against bots."""

import json
import re
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.web.visitor import (
    DECISION,
    DESKTOP,
    HOME_NETWORK_HOST,
    LAY,
    ONWARD,
    PASUR_CARD,
    TOOLBAR,
    VERDICT,
    Visitor,
    open_table,
    play_out,
    polling,
    reach_decision,
)
from yazdah import DECK
from yazdah.games.chorvoli.groups import kind_of


@pytest.mark.parametrize(
    ("game", "language", "fields", "rules"),
    [
        ("pasur", "en", {"players": 3, "target": "1"}, "basic"),
        ("pasur", "fa", {"players": 4, "target": "۱۲"}, "traditional"),
        ("chorvoli", "en", {"rounds": "2"}, "basic"),
        ("chorvoli", "fa", {"rounds": "۲"}, "traditional"),
    ],
)
def test_a_whole_match_by_touch(visit, shared_server, game, language, fields, rules):
    player = visit(f"{shared_server.url}/#/bots/{game}", locale=language)
    player.set_up(**fields)
    play_out(player, step=Visitor.step)
    match = player.check_result()
    assert match.rules == rules
    assert all(match.options.as_dict()[name] == int(fields[name]) for name in fields.keys() - {"players"})
    if language == "fa":
        assert not re.search("[A-Za-z0-9]", player.page.inner_text("body"))


def test_pasur_by_keyboard_alone_is_announced(visit, shared_server):
    player = visit(
        open_table(shared_server, "pasur", ["human", "easy", "easy"], options={"target": 1}), **DESKTOP
    )
    keyboard = player.page.keyboard
    player.sees(PASUR_CARD)
    while not player.first_of([".hand :focus"]):
        keyboard.press("Tab")
    keyboard.press("ArrowRight")
    expect(player.page.locator(".hand button").nth(1)).to_be_focused()
    expect(player.page.locator(":focus")).to_have_accessible_name(re.compile(r"\w+ of \w+s"))
    for _ in polling(player):
        found = player.first_of([VERDICT, ONWARD, PASUR_CARD])
        if found == VERDICT:
            break
        if found:
            keyboard.press("Enter")
    expect(player.page.locator("#spoken")).to_contain_text(re.compile(r"Finch (took|laid).*You: \d+ point"))


def test_chor_voli_by_keyboard_alone(visit, shared_server):
    player = visit(
        open_table(shared_server, "chorvoli", ["human", *["easy"] * 3], options={"rounds": 6}), **DESKTOP
    )
    keyboard = player.page.keyboard

    def use(selector):
        for _ in polling(player):
            if player.first_of([f"{selector}:focus"]):
                return keyboard.press("Enter")
            keyboard.press("Tab")
        return None

    for _ in polling(player):
        found = player.first_of([VERDICT, ONWARD, LAY, TOOLBAR])
        if found == VERDICT:
            break
        if found == TOOLBAR:
            use(".hand button")
            assert len(player.cards(".groups")) == 1
            keyboard.press("ArrowLeft")
            use(".toolbar :has(> .icon-idea)")
            player.sees(LAY)
        elif found:
            use(found)
    expect(player.page.locator("#spoken")).to_contain_text(re.compile("takes? (the coin|all four coins)"))


def test_one_tap_starts_a_match_that_survives_a_refresh_and_a_restart(visit, server):
    player = visit(f"http://{HOME_NETWORK_HOST}:{server.port}/")
    player.tap("[data-game=pasur] .primary")
    player.sees(PASUR_CARD)
    assert not player.page.evaluate("isSecureContext")
    table = player.cards(".table")
    player.page.reload()
    player.sees(PASUR_CARD)
    assert player.cards(".table") == table

    server.kill()
    player.reads("link.offline")
    while player.first_of([PASUR_CARD]):
        player.step()
    player.reads("table.sending")
    server.start()
    player.sees(PASUR_CARD)
    assert len(player.cards(".hand")) == 3
    expect(player.page.locator(".warning")).to_have_count(0)

    player.press("table.menu")
    player.press("common.home")
    expect(player.page.locator(".match")).to_contain_text("Your turn")
    player.tap(".match")
    player.sees(DECISION)


def test_house_rules_are_checked_remembered_and_shown_at_the_table(visit, shared_server):
    player = visit(f"{shared_server.url}/#/bots/pasur")
    player.tap("summary")
    player.page.fill("[name=target]", "501")
    player.tap("form .primary")
    player.reads("setup.range", min=1, max=500)
    player.page.select_option("[name=seat-1]", "random")
    player.page.fill("[name=target]", "104")
    player.tap("[name=surs_cancel]")
    player.press("common.home")
    player.page.reload()
    player.tap("[data-game=pasur] .primary")
    player.sees(".far [title='Bot: random']")
    player.press("table.menu")
    player.press("home.rules")
    expect(player.page.locator(".facts")).to_contain_text("Points to win104")
    player.reads("pasur.rules.aim.text", n=104)
    player.reads("pasur.rules.surs_cancel")


def test_the_page_and_the_rules_agree_on_every_triple(visit, shared_server):
    page = visit(shared_server.url).page
    module = page.get_attribute("script", "src").replace("web/boot.js", "games/chorvoli/web/groups.js")
    triples = list(combinations(DECK, 3))
    kinds = page.evaluate(
        """async ([module, triples]) => {
            const { isGroup, judge } = await import(module);
            return JSON.parse(triples).map((cards) => (isGroup(cards) ? judge(cards) : "None")).join();
        }""",
        [module, json.dumps([list(map(str, triple)) for triple in triples])],
    )
    assert len(triples) == 22_100
    assert kinds.split(",") == [str(kind_of(triple)) for triple in triples]


def test_groups_in_the_making_survive_a_refresh(visit, shared_server):
    player = reach_decision(visit(open_table(shared_server, "chorvoli", ["human", *["easy"] * 3])))
    player.press("chorvoli.suggest")
    player.sees(LAY)
    groups = player.cards(".groups")
    player.page.reload()
    player.sees(LAY)
    assert player.cards(".groups") == groups
