"""The form that opens a table keeps each choice, or says why it cannot."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.visitor import play_out
from yazdah.core.options import specs_of
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.pasur.options import PRESETS, PasurOptions


def open_setup(visit, server, game="pasur", route="bots", **device):
    visitor = visit(f"{server.url}/#/{route}/{game}", **device)
    visitor.tap("summary")
    return visitor


def asked_for(visitor, selector="form .primary"):
    """The table that a tap asks the server for."""
    with visitor.page.expect_request(lambda sent: sent.url.endswith("/api/tables")) as sent:
        visitor.tap(selector)
    visitor.page.wait_for_url("**/t/*")
    return sent.value.post_data_json


def test_house_rules_outlast_presets_players_language_and_a_reload(visit, shared_server):
    visitor = open_setup(visit, shared_server)
    page = visitor.page
    visitor.tap("[name=players][value='3']")
    page.select_option("[name=clubs_tie]", "third")
    page.fill("[name=target]", "\u200f۳۱ ")
    visitor.tap("[name=early_finish]")
    # The other preset has two of these as its own, which must not make them forgotten.
    for selector in ["[value=traditional]", "[name=players][value='2']", "[value=basic]"]:
        visitor.tap(selector)
    visitor.reads("setup.only_with", n=3)
    page.get_by_role("button", name="فارسی").tap()
    expect(page.locator("[name=target]")).to_have_value("۳۱")
    page.reload()
    house = {"target": 31, "early_finish": True, "clubs_tie": "third"}
    assert asked_for(visitor)["options"] == PRESETS["basic"].as_dict() | house

    page.goto(f"{shared_server.url}/#/bots/pasur")
    visitor.tap("[value=traditional]")
    visitor.press("setup.drop")
    assert asked_for(visitor)["options"] == PRESETS["traditional"].as_dict()


@pytest.mark.parametrize(("game", "usual"), [("pasur", PasurOptions()), ("chorvoli", ChorVoliOptions())])
def test_a_number_that_cannot_be_played_stays_with_its_reason(visit, shared_server, game, usual):
    visitor = open_setup(visit, shared_server, game)
    page = visitor.page
    bounds = {spec.name: spec.bounds for spec in specs_of(usual) if spec.type == "int"}
    for name, (low, high) in bounds.items():
        for typed in ["", "2.5", str(low - 1), str(high + 1)]:
            page.fill(f"[name={name}]", typed)
            expect(page.locator(f"#remark-{name}")).to_have_text(f"Write a number from {low} to {high}.")
    visitor.tap("[value=traditional]")
    page.select_option("[name=seat-1]", "easy")
    page.reload()
    for name, (_, high) in bounds.items():
        visitor.tap("form .primary")
        field = page.locator(f"[name={name}]")
        expect(field).to_be_focused()
        expect(field).to_have_value(str(high + 1))
        field.fill(str(high))
    options = asked_for(visitor)["options"]
    assert {name: options[name] for name in bounds} == {name: high for name, (_, high) in bounds.items()}


def test_the_good_start_of_a_wrong_number_is_not_kept(visit, shared_server):
    visitor = open_setup(visit, shared_server)
    visitor.page.fill("[name=target]", "")
    visitor.page.locator("[name=target]").press_sequentially("600")
    visitor.press("common.home")
    assert asked_for(visitor, "[data-game=pasur] .primary")["options"]["target"] == 62


def test_only_cancels_brings_cancelling_with_it_and_says_so(visit, shared_server):
    visitor = open_setup(visit, shared_server)
    page, cancelling = visitor.page, visitor.page.locator("[name=surs_cancel]")
    page.select_option("[name=last_deal_sur]", "cancel")
    expect(cancelling).to_be_checked()
    expect(cancelling).to_be_disabled()
    visitor.reads("setup.needed_by", choice="Only cancels")
    page.select_option("[name=last_deal_sur]", "none")
    expect(cancelling).not_to_be_checked()
    visitor.tap("[value=traditional]")
    page.select_option("[name=last_deal_sur]", "cancel")
    visitor.tap("[value=basic]")
    options = asked_for(visitor)["options"]
    assert (options["last_deal_sur"], options["surs_cancel"]) == ("cancel", True)


@pytest.mark.usefixtures("compiled")
def test_each_seat_keeps_its_level_from_home_and_in_the_next_match(visit, shared_server):
    visitor = open_setup(visit, shared_server, "chorvoli")
    page, levels = visitor.page, ["easy", "random", "medium"]
    for seat, level in enumerate(levels, 1):
        page.select_option(f"[name=seat-{seat}]", level)
    page.fill("[name=rounds]", "1")
    page.reload()
    visitor.press("common.home")
    visitor.sees(f".hint:has-text('{visitor.text('bot.easy')}, {visitor.text('bot.random')}')")
    assert asked_for(visitor, "[data-game=chorvoli] .primary")["seats"] == ["human", *levels]
    play_out(visitor)
    with page.expect_websocket() as socket:
        visitor.press("result.rematch")
    frames = []
    socket.value.on("framereceived", lambda frame: frames.append(json.loads(frame)))
    while not any("seats" in frame for frame in frames):
        socket.value.wait_for_event("framereceived")
    assert [seat["bot"] for seat in next(frame["seats"] for frame in frames if "seats" in frame)][
        1:
    ] == levels


def test_the_seats_of_friends_and_the_clock_outlast_a_reload(visit, shared_server):
    visitor = open_setup(visit, shared_server, route="friends")
    page = visitor.page
    page.fill("[name=name]", "Sara")
    visitor.tap("[name=players][value='4']")
    page.select_option("[name=seat-2]", "easy")
    page.select_option("[name=clock]", "60")
    for players in (2, 4):
        visitor.tap(f"[name=players][value='{players}']")
    page.reload()
    asked = asked_for(visitor)
    assert (asked["seats"], asked["clock"]) == (["human", "human", "easy", "human"], 60)


def test_a_setup_with_one_level_and_no_list_of_house_rules_still_opens(visit, shared_server):
    options = PRESETS["traditional"].as_dict() | {"target": 40}
    kept = json.dumps({"rules": "traditional", "options": options, "players": 3, "clock": 0, "bot": "easy"})
    store = f"if (location.host) localStorage['yazdah.setup.pasur'] ??= '{kept}'"
    visitor = visit(shared_server.url, before=lambda page: page.add_init_script(store))
    asked = asked_for(visitor, "[data-game=pasur] .primary")
    assert (asked["options"], asked["seats"]) == (options, ["human", "easy", "easy"])
    visitor.page.goto(f"{shared_server.url}/#/bots/pasur")
    visitor.tap("[value=basic]")
    assert asked_for(visitor)["options"] == PRESETS["basic"].as_dict() | {"target": 40}
