"""Everyone can go on, whatever the others do."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.company import (
    NARROW,
    SHORT,
    begin,
    confirm,
    faults_on,
    gather,
    named,
    press_named,
    vanish,
)
from tests.web.match.test_friends import make_a_move, rewrite_states
from tests.web.visitor import DESKTOP, ONWARD, PASUR_CARD, VERDICT, open_table, polling, reach_decision

PERSIAN = {"locale": "fa", "color_scheme": "dark"}


def tags(visitor, seat):
    return expect(visitor.page.locator(f"[data-seat='{seat}'] .seat-tag"))


def roll(visitor):
    return expect(visitor.page.locator(".roll b"))


def sees_away(visitor):
    visitor.sees(".icon-unplugged")


def resign(visitor):
    visitor.press("table.menu")
    confirm(visitor, "resign.title")


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_a_vanished_host_and_then_a_vanished_friend_hold_nobody_up(visit, skipping_server, game):
    sara, omid = gather(visit, skipping_server, game, guest=PERSIAN if game == "pasur" else None)
    address = vanish(sara)
    sees_away(omid)
    skipping_server.skip(61)
    omid.reads("lobby.now_host")
    omid.press("lobby.start_anyway")
    assert faults_on(omid) == []
    omid.press("away.stand_in")
    make_a_move(omid)
    tags(omid, 0).to_have_text([omid.text("seat.covered.short")])

    sara.page.goto(address)
    tags(omid, 0).to_have_count(0)
    vanish(omid)
    sees_away(sara)
    expect(sara.page.locator(".offers")).to_have_count(0)
    skipping_server.skip(61)
    sara.sees(".offers")
    assert faults_on(sara) == []
    press_named(sara, "away.cover", name="Omid")
    for _ in range(2):
        make_a_move(sara)
    omid.page.goto(address)
    omid.sees(".board .seat")
    expect(sara.page.locator(".seat-tag")).to_have_count(0)


def test_a_guest_leaves_the_waiting_room_and_a_host_who_leaves_passes_the_role_on(visit, shared_server):
    sara, omid = gather(visit, shared_server)
    address = omid.page.url
    omid.press("leave.title")
    # The second half of a double tap does not answer the question.
    omid.page.locator("dialog .primary").dispatch_event("click", {"detail": 2})
    omid.sees("dialog[open]")
    assert faults_on(omid) == []
    omid.tap("dialog .primary")
    omid.sees(".game-tile")
    roll(sara).to_have_text(["You", "Empty seat"])

    omid.page.goto(address)
    omid.join("Omid")
    confirm(sara, "leave.title")
    omid.reads("lobby.now_host")
    omid.tap(".roll li:nth-child(1) button")
    omid.page.select_option("[name=bot]", "easy")
    omid.press("setup.start")
    omid.sees(PASUR_CARD)


def test_the_host_chooses_what_to_do_about_a_guest_who_is_away(visit, shared_server):
    sara, omid = gather(visit, shared_server)
    address = vanish(omid)
    sees_away(sara)
    sara.press("setup.start")
    sara.press("away.wait")
    expect(sara.page.locator(".waiting")).to_have_text(named("lobby.waiting_for", sara, names="Omid"))
    omid.page.goto(address)
    reach_decision(sara, omid)

    sara.page.goto(link := open_table(shared_server, "pasur", ["human"] * 2))
    sara.press("lobby.start_when_full")
    table = link.partition("#")[0].rpartition("/")[2]
    shared_server.http.post(f"/api/tables/{table}/seats", json={"name": "Nima"})
    sara.press("lobby.start_anyway")
    sara.tap("dialog .icon-bot")
    sara.sees(PASUR_CARD)
    expect(sara.page.locator("[data-seat='1'] .seat-name")).to_have_text("Finch")


def test_changing_seats_takes_back_start_and_every_seat_keeps_a_name_of_its_own(visit, shared_server):
    sara, guest = gather(visit, shared_server, seats=["human", "human", "easy", "human"], name="bulbul")
    sara.press("lobby.start_when_full")
    sara.tap(".roll li:nth-child(4) button")
    sara.page.select_option("[name=bot]", "easy")
    roll(sara).to_have_text(["You", "bulbul (person)", "Bulbul", "Crane"])
    sara.tap(".roll li:nth-child(2) button")
    sara.page.get_by_role("button", name="Swap with player 3").tap()
    roll(sara).to_have_text(["You", "Bulbul", "bulbul (person)", "Crane"])
    sara.press("setup.start")
    reach_decision(sara, guest)


def test_a_partner_who_is_away_is_still_a_partner_and_a_deleted_one_is_named_in_persian(visit, shared_server):
    def absent(state):
        gone = {"bot": None, "name": "Former player 2", "forgotten": True, "connected": False}
        return {"seats": [seat | gone if place == 2 else seat for place, seat in enumerate(state["seats"])]}

    link = open_table(shared_server, "pasur", ["human", *["easy"] * 3], options={"teams": True})
    lie = rewrite_states(lambda state: absent(state) if state["round"] else {})
    player = visit(link, before=lie, locale="fa")
    tags(player, 2).to_have_text([player.text("seat.partner"), player.text("seat.away")])
    expect(player.page.locator("[data-seat='2'] .seat-name")).to_have_text("بازیکن سابق ۲")


@pytest.mark.cold
def test_a_resignation_outlasts_a_dropped_connection_and_the_rematch_knows_its_players(visit, shared_server):
    sara, omid = begin(visit, shared_server, guest=PERSIAN)
    omid.page.context.set_offline(True)
    omid.reads("link.offline")
    resign(omid)
    omid.page.context.set_offline(False)
    omid.reads("result.resigned.you")
    expect(sara.page.locator(".sheet")).to_contain_text(named("result.resigned", sara, name="Omid"))
    sara.reads("result.you_won")
    sara.reads("preset.plain", preset="Basic")
    expect(sara.page.locator(".hand.live, .acting, .prompt:visible")).to_have_count(0)
    assert faults_on(omid) == []

    finished = omid.page.url
    sara.press("result.rematch")
    invite = sara.page.inner_text(".invitation code")
    # Without the cookie, the token of the match before opens the seat.
    omid.page.context.clear_cookies()
    omid.page.goto(invite)
    reach_decision(sara, omid)
    resign(sara)
    omid.sees(VERDICT)
    assert omid.page.url != finished

    sara.press("result.rematch")
    sara.tap(".roll li:nth-child(2) button")
    omid.reads("result.join_rematch")
    sara.press("lobby.free")
    roll(sara).to_have_text(["You", "Empty seat"])
    omid.press("result.join_rematch")
    omid.reads("error.bad_token")
    omid.page.reload()
    omid.sees(VERDICT)
    expect(omid.page.locator(".onward .primary")).to_have_count(0)


def test_someone_who_leaves_a_match_may_come_back_but_is_not_offered_the_rematch(visit, shared_server):
    sara, omid = begin(visit, shared_server)
    address = omid.page.url
    for comes_back in (True, False):
        omid.press("table.menu")
        confirm(omid, "leave.title")
        omid.sees(".game-tile")
        tags(sara, 1).to_have_text(["Bot plays"])
        omid.page.goto(address)
        omid.reads("table.left")
        if comes_back:
            omid.press("table.back")
            tags(sara, 1).to_have_count(0)
    resign(sara)
    sara.reads("result.rematch")
    omid.sees(VERDICT)
    expect(omid.page.locator(".onward .primary")).to_have_count(0)


def test_a_fresh_link_gives_a_lost_seat_to_a_new_phone_once_and_everyone_is_told(visit, skipping_server):
    sara, lost = begin(visit, skipping_server)
    hand, address = lost.cards(".hand"), vanish(lost)
    sees_away(sara)
    skipping_server.skip(301)
    sara.sees(".offers")
    sara.press("table.menu")
    press_named(sara, "relink.for", name="Omid")
    sara.press("relink.make")
    link = sara.page.inner_text("dialog code")
    assert faults_on(sara) == []
    sara.press("common.close")
    expect(sara.page.locator(".warning")).to_have_text(named("relink.made.you", sara, name="Omid"))

    omid = visit(link, **NARROW | PERSIAN)
    omid.sees(".hand .card")
    expect(omid.page.locator(".warning")).to_have_text(named("relink.yours", omid, maker="Sara"))
    assert faults_on(omid) == []
    token = link.partition("=")[2]
    omid.page.wait_for_function("token => !JSON.stringify(localStorage).includes(token)", arg=token)
    omid.press("common.close")
    omid.page.reload()
    omid.sees(".hand .card")
    assert omid.cards(".hand") == hand
    expect(omid.page.locator(".warning, .notice")).to_have_count(0)
    omid.press("table.menu")
    omid.press("invite.private")
    omid.reads("invite.by_me")

    stranger = visit(link)
    stranger.reads("error.bad_token")
    assert stranger.page.url == address
    assert stranger.cards(".hand") == []


def test_the_cookie_alone_holds_a_seat_whatever_the_case_of_the_code(visit, shared_server):
    sara, omid = begin(visit, shared_server)
    hand, address = omid.cards(".hand"), omid.page.url
    table = address.rpartition("/")[2]
    for _ in polling(omid):
        if omid.page.evaluate("fetch('/api/visit').then((answer) => answer.text())").count(table):
            break
    omid.page.evaluate("localStorage.clear()")
    omid.page.goto(address.replace(table, table.upper()))
    expect(omid.page.locator(".hand .card")).to_have_count(4)
    assert (omid.cards(".hand"), omid.page.url) == (hand, address)
    make_a_move(sara, omid)


def test_a_private_link_pasted_over_a_dialog_opens_the_seat_and_back_only_closes_one(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human", "easy"])
    player = visit(link.partition("#")[0])
    player.press("lobby.how_to_play")
    player.page.goto(link)
    player.sees(PASUR_CARD)
    player.press("table.menu")
    player.page.evaluate("history.back()")
    expect(player.page.locator("dialog")).to_have_count(0)
    player.sees(PASUR_CARD)


def test_each_player_sees_their_own_clock(visit, shared_server):
    def clocks(state):
        times = [{"time_left": 3000}, {"time_left": 7}]
        return {"time_left": 7, "seats": [a | b for a, b in zip(state["seats"], times, strict=True)]}

    player = visit(open_table(shared_server, "pasur", ["human", "easy"]), before=rewrite_states(clocks))
    expect(player.page.get_by_role("timer", name="Your time left")).to_have_text(re.compile(r"(50|49):"))


def test_a_second_enter_on_a_summary_presses_nothing(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human", "easy"], options={"target": 200})
    player = visit(link, **DESKTOP)
    for _ in polling(player):
        found = player.first_of([ONWARD, ".choice", PASUR_CARD])
        if found == ONWARD:
            break
        if found:
            player.page.locator(found).first.press("Enter")
    sent = []
    player.page.expose_function("noteSent", lambda text: sent.append(text))
    player.page.evaluate("""() => {
        const send = WebSocket.prototype.send;
        WebSocket.prototype.send = function (text) { noteSent(text); send.call(this, text); };
    }""")
    player.page.locator(ONWARD).press("Enter")
    player.sees(PASUR_CARD)
    player.page.keyboard.press("Enter")
    expect(player.page.locator(".hand button").first).to_be_focused()
    assert len(player.cards(".hand")) == 4
    assert not any('"move"' in text for text in sent)


def test_showdowns_wait_behind_a_dialog(visit, shared_server):
    link = open_table(shared_server, "chorvoli", ["human", *["easy"] * 3], options=SHORT["chorvoli"])
    player = reach_decision(visit(link, speed="slow", before=lambda page: page.clock.install()))
    while not player.first_of([".table.showing"]):
        player.step()
    player.press("table.menu")
    caption = player.page.text_content(".caption")
    player.page.clock.run_for(7000)
    assert player.page.text_content(".caption") == caption
    player.press("common.close")
    expect(player.page.locator("dialog")).to_have_count(0)
    player.page.clock.run_for(7500)
    expect(player.page.locator(".caption")).not_to_have_text(caption)


def test_no_socket_is_tried_until_the_server_answers(visit, shared_server):
    sockets, knocks = [], []

    def prepare(page):
        page.route_web_socket(
            "**/socket", lambda socket: [sockets.append(socket), socket.connect_to_server()]
        )
        page.route("**/healthz", lambda route: [knocks.append(route), route.fulfill(status=502)])

    player = visit(open_table(shared_server, "pasur", ["human", "easy"]), before=prepare)
    player.sees(PASUR_CARD)
    sockets.pop().close()
    for _ in polling(player):
        player.first_of([])  # Playwright hands requests over only while it is being called.
        if len(knocks) >= 2:
            break
    assert sockets == []
    player.page.unroute("**/healthz")
    expect(player.page.locator(".warning")).to_have_count(0)
