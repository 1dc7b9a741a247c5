"""A player with no sign-up: on a new device, after lost storage, and leaving for good."""

import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from tests.web.visitor import DECISION, ONWARD, VERDICT, Visitor, play_out, polling, reach_decision
from yazdah import Match

NARROW = {"viewport": {"width": 320, "height": 568}}
ANDROID = "Mozilla/5.0 (Linux; Android 14) Chrome/120 Mobile"
LONG_NAMES = ["Maryam Khanoum the grandmother of us all", "مادربزرگ مهربان همهٔ بچه‌های این خانه"]
PERSIAN_DIGITS = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")
OFFER = ".recovery-offer"
CUT_SHORT = """(names) => names
    .map((name) => name.scrollWidth > name.clientWidth && getComputedStyle(name).textOverflow)"""


def new_table(server, game="pasur", seats=("human", "easy"), key=None, **more):
    asked = {"game": game, "name": "Sara", "seats": seats, **more}
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    answer = server.http.post("/api/tables", json=asked, headers=headers)
    server.http.cookies.clear()
    return answer.json()


def new_player(server, name="Sara"):
    made = server.http.post("/api/players", json={"name": name}).json()
    server.http.cookies.clear()
    return made


def me_of(visitor):
    return visitor.page.evaluate("fetch('/api/visit').then((answer) => answer.json())")["me"]


def wait_for_me(visitor, condition):
    return next(me for _ in polling(visitor) if (me := me_of(visitor)) and condition(me))


def stored_matches(visitor):
    return visitor.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('.match.'))")


def open_me(visitor, server):
    visitor.page.goto(f"{server.url}/me")
    visitor.sees(".own-name")


def enter_code(visitor, code):
    visitor.press("me.enter")
    visitor.page.fill("[name=code]", code)
    visitor.press("me.switch.go")


def signed_in(visit, server, made, **device):
    visitor = visit(f"{server.url}/me", **device)
    enter_code(visitor, made["recovery"])
    visitor.sees(".devices")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    return visitor


def playing(visit, server, game="pasur", **more):
    """Someone who has begun a match against bots, and the cards that they see."""
    table = new_table(server, game, ["human"] + ["easy"] * (3 if game == "chorvoli" else 1), **more)
    visitor = visit(f"{server.url}/t/{table['table']}#token={table['token']}")
    reach_decision(visitor)
    return visitor, sorted(visitor.cards(".board"))


def rename(visitor, name):
    visitor.page.fill("[name=name]", name)
    visitor.press("me.rename")
    visitor.reads("me.renamed")


@pytest.mark.parametrize("way", ["code", "link"])
@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_a_match_goes_on_from_a_new_device(visit, shared_server, game, way):
    lost, cards = playing(visit, shared_server, game)
    table = lost.page.url.rpartition("/")[2]
    open_me(lost, shared_server)
    rename(lost, "Sara")
    lost.press("me.code.first" if way == "code" else "me.link")
    secret = lost.page.inner_text("dialog code")
    lost.page.close()

    if way == "code":
        assert re.fullmatch(r"\d{4}(-\d{4}){3}", secret)
        new = visit(shared_server.url, locale="fa")
        new.sees(".game-tile")
        new.press("me.title")
        enter_code(new, secret.translate(PERSIAN_DIGITS))
    else:
        new = visit(f"{shared_server.url}/me#{secret.partition('/me#')[2]}")
        new.reads("me.link.ask")
        assert (new.page.url, me_of(new)) == (f"{shared_server.url}/me", None)
        new.press("me.switch.go")
    expect(new.page.locator("[name=name]")).to_have_value("Sara")
    expect(new.page.locator(".match")).to_contain_text(new.text("matches.your_turn"))
    new.tap(".match")
    reach_decision(new)
    assert sorted(new.cards(".board")) == cards
    for _ in polling(new):
        new.step()
        if new.page.evaluate(f"fetch('/api/tables/{table}').then((answer) => answer.json())")["turn"]:
            break


def test_a_typed_name_makes_a_player_who_outlives_the_browsers_storage(visit, shared_server):
    visitor = visit(f"{shared_server.url}/#/friends/pasur")
    visitor.page.fill("[name=name]", "Omid")
    assert me_of(visitor) is None
    visitor.page.locator("[name=name]").blur()
    wait_for_me(visitor, lambda me: me["name"] == "Omid")
    visitor.set_up()
    address = visitor.page.url

    visitor.page.goto(f"{shared_server.url}/healthz")
    visitor.page.evaluate("localStorage.clear()")
    visitor.page.goto(f"{shared_server.url}/#/friends/pasur")
    expect(visitor.page.locator("[name=name]")).to_have_value("Omid")
    visitor.press("common.home")
    expect(visitor.page.locator(".match")).to_have_attribute("href", address.removeprefix(shared_server.url))

    visitor.page.route("**/api/**", lambda route: route.abort())
    visitor.page.reload()
    visitor.reads("matches.waiting")


def test_seats_kept_before_there_were_players_are_adopted_once(visit, shared_server):
    stored, asked = {"yazdah.settings": json.dumps({"name": "Sara", "speed": "instant"})}, []
    for visited in range(21):
        table = new_table(shared_server)
        seats = [
            {"name": "Sara", "bot": None, "ready": False, "connected": True, "covered": False},
            {"name": None, "bot": "easy", "ready": True, "connected": True, "covered": False},
        ]
        glance = {"game": "pasur", "status": "waiting", "seat": 0, "seats": seats, "sides": [0, 1]}
        glance |= {"scores": [0, 0], "to_act": [], "winners": []}
        kept = {"table": table["table"], "token": table["token"], "glance": glance, "visited": visited}
        stored[f"yazdah.match.{table['table']}"] = json.dumps(kept)
    visitor = visit(f"{shared_server.url}/healthz")
    visitor.page.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    visitor.page.on("request", lambda sent: "/api/" in sent.url and asked.append(sent))
    visitor.page.goto(shared_server.url)
    wait_for_me(visitor, lambda me: (me["name"], len(me["tables"])) == ("Sara", 21))
    assert [len(sent.post_data_json["seats"]) for sent in asked if sent.url.endswith("/seats")] == [20, 1]

    asked.clear()
    open_me(visitor, shared_server)
    expect(visitor.page.locator(".match")).to_have_count(21)
    rename(visitor, "Sara")
    assert {sent.url.partition("/api/")[2] for sent in asked} == {
        "games",
        "visit",
        "me/devices",
        "me/progress",
    }


def test_a_browser_that_refuses_cookies_still_plays_and_lists_its_match(visit, shared_server):
    def refuse_cookies(page):
        page.route("**/api/players", lambda route: route.fulfill(status=201, json={"player": "unkept"}))

    visitor = visit(shared_server.url, before=refuse_cookies)
    visitor.tap("[data-game=pasur] .primary")
    reach_decision(visitor)
    visitor.page.goto(shared_server.url)
    visitor.tap(".match")
    visitor.sees(DECISION)
    assert me_of(visitor) is None


@pytest.mark.parametrize(("choice", "count"), [("bring", 2), ("leave", 1)])
def test_a_device_with_matches_of_its_own_is_asked_about_them(visit, shared_server, choice, count):
    made = new_player(shared_server, "Omid")
    new_table(shared_server, key=made["key"])
    visitor, _ = playing(visit, shared_server)
    open_me(visitor, shared_server)
    before = wait_for_me(visitor, lambda me: me["tables"])
    assert before["name"] is None

    enter_code(visitor, "1234")
    visitor.reads("me.enter.length", n=16, typed=4)
    visitor.page.fill("[name=code]", made["recovery"])
    visitor.press("me.switch.go")
    visitor.reads("me.switch.has_matches")
    visitor.press("me.switch.go")
    visitor.reads("me.switch.choose")
    assert me_of(visitor)["player"] == before["player"]
    visitor.tap(f"[name=fate][value={choice}]")
    visitor.press("me.switch.go")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    expect(visitor.page.locator(".match")).to_have_count(count)
    assert (me_of(visitor)["player"], len(me_of(visitor)["tables"])) == (made["player"], count)


def test_a_device_that_is_signed_out_forgets_and_a_new_code_replaces_the_old(visit, shared_server):
    made = new_player(shared_server)
    phone = signed_in(visit, shared_server, made, user_agent=ANDROID)
    phone.page.goto(shared_server.url)
    phone.tap("[data-game=pasur] .primary")
    reach_decision(phone)
    phone.page.goto(f"{shared_server.url}/healthz")
    assert stored_matches(phone)

    other = signed_in(visit, shared_server, made, locale="fa")
    other.tap(f".devices li:has-text('{other.text('me.system.Android')}') button")
    other.tap("dialog .primary")
    expect(other.page.locator(".devices li")).to_have_count(2)
    other.press("me.code.new")
    other.reads("me.code.replaces")
    other.press("me.code.replace")
    expect(other.page.locator("dialog code")).to_have_text(re.compile("^[۰-۹]{4}(-[۰-۹]{4}){3}$"))

    open_me(phone, shared_server)
    phone.reads("me.signed_out")
    expect(phone.page.locator("[name=name]")).to_have_value("")
    assert (stored_matches(phone), phone.page.locator(".match").count()) == ([], 0)
    enter_code(phone, made["recovery"])
    phone.reads("me.enter.wrong")


def test_the_code_is_offered_after_the_first_result_which_the_list_does_not_spoil(visit, shared_server):
    visitor, _ = playing(visit, shared_server, options={"target": 1})
    page = visitor.page
    page.goto(shared_server.url)
    wait_for_me(visitor, lambda me: me["tables"])
    visitor.reads("matches.your_turn")
    expect(page.locator(OFFER)).to_have_count(0)

    visitor.tap(".match")
    for _ in polling(visitor):
        at_summary = bool(visitor.first_of([ONWARD]))
        if at_summary and me_of(visitor)["tables"][0]["status"] == "finished":
            break
        visitor.step(pass_summary=at_summary)
    page.goto(shared_server.url)
    visitor.reads("matches.see_end")
    expect(page.locator(f"{OFFER}, .match-scores > *")).to_have_count(0)

    visitor.tap(".match")
    play_out(visitor)
    page.goto(shared_server.url)
    visitor.sees(OFFER)
    scores = me_of(visitor)["tables"][0]["scores"]
    expect(page.locator(".match-scores > *")).to_have_text([str(score) for score in scores])
    visitor.press("me.offer.decline")
    open_me(visitor, shared_server)
    visitor.reads("matches.past")
    expect(page.locator(OFFER)).to_have_count(0)

    with page.expect_download() as download:
        visitor.press("me.records")
    with zipfile.ZipFile(download.value.path()) as records:
        (name,) = records.namelist()
        assert Match.load(records.extract(name, download.value.path().parent)).scores == tuple(scores)
    visitor.tap(".match")
    visitor.sees(VERDICT)
    visitor.press("review.title")
    page.wait_for_url("**/r/*")


def test_deleting_asks_first_and_leaves_the_match_to_the_others(visit, shared_server):
    opened = new_table(shared_server, seats=["human", "human"])
    table = f"/api/tables/{opened['table']}"
    host = visit(f"{shared_server.url}/t/{opened['table']}#token={opened['token']}")
    visitor = visit(f"{shared_server.url}/t/{opened['table']}")
    visitor.join("Guest")
    host.press("setup.start")
    reach_decision(host, visitor)
    open_me(visitor, shared_server)
    rename(visitor, "Omid")
    visitor.press("me.delete")
    visitor.press("me.delete.confirm")
    visitor.press("me.cancel")
    assert shared_server.http.get(table).json()["seats"][1]["name"] == "Omid"
    visitor.press("me.delete")
    visitor.tap("dialog [type=checkbox]")
    visitor.press("me.delete.confirm")
    visitor.reads("me.deleted")
    expect(visitor.page.locator("[name=name]")).to_have_value("")
    assert (me_of(visitor), stored_matches(visitor)) == (None, [])
    seat = shared_server.http.get(table).json()["seats"][1]
    assert (seat["forgotten"], seat["covered"]) == (True, True)


@pytest.mark.cold
def test_a_tab_that_was_left_open_does_not_undo_a_rename(visit, shared_server):
    visitor = signed_in(visit, shared_server, new_player(shared_server))
    other = Visitor(visitor.page.context.new_page(), shared_server.url)
    open_me(other, shared_server)
    rename(other, "Omid")
    with visitor.page.expect_response("**/api/visit"):
        visitor.page.evaluate("dispatchEvent(new Event('online'))")
    expect(visitor.page.locator("[name=name]")).to_have_value("Omid")
    assert me_of(visitor)["name"] == "Omid"


def test_more_matches_come_on_demand(visit, shared_server):
    made = new_player(shared_server)
    for _ in range(52):
        new_table(shared_server, key=made["key"])
    visitor = signed_in(visit, shared_server, made)
    expect(visitor.page.locator(".match")).to_have_count(50)
    visitor.press("me.more")
    expect(visitor.page.locator(".match")).to_have_count(52)
    expect(visitor.page.get_by_text(visitor.text("me.more"))).to_have_count(0)


@pytest.mark.parametrize("locale", ["en", "fa"])
def test_long_names_in_the_list_end_in_an_ellipsis(visit, shared_server, locale):
    made = new_player(shared_server, LONG_NAMES[0])
    table = new_table(shared_server, seats=["human"] * 3, key=made["key"])["table"]
    for name in LONG_NAMES:
        shared_server.http.post(f"/api/tables/{table}/seats", json={"name": name})
    visitor = signed_in(visit, shared_server, made, locale=locale, **NARROW)
    visitor.press("places.play")
    visitor.sees(".game-tile")
    assert visitor.page.locator(".match bdi").evaluate_all(CUT_SHORT) == ["ellipsis"] * 2
