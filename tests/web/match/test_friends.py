"""Several people, each in a browser of their own."""

import json
import shlex

import pytest
from playwright.sync_api import expect

from tests.commands import yazdah
from tests.web.visitor import DECISION, PASUR_CARD, open_table, play_out, reach_decision

AWKWARD_NAME = "<img src=x>امید&amp;"


def invite_of(link):
    return link.partition("#")[0]


def make_a_move(*visitors):
    mover = reach_decision(*visitors)
    hand = mover.cards(".hand")
    while mover.first_of([DECISION]) and not (mover.first_of([PASUR_CARD]) and mover.cards(".hand") != hand):
        # Past a summary it would find the next round's decision, and might play the match out.
        mover.step(pass_summary=False)


def rewrite_states(change):
    """Stands between a page and its server, and lets `change` alter each state."""

    def forward(socket, text):
        message = json.loads(text)
        socket.send(json.dumps(message | change(message) if message["type"] == "state" else message))

    def intercept(socket):
        socket.connect_to_server().on_message(lambda text: forward(socket, text))

    return lambda page: page.route_web_socket("**/socket", intercept)


@pytest.mark.parametrize(
    ("game", "fields"),
    [("pasur", {"target": "1"}), ("chorvoli", {"seat_2": "easy", "seat_3": "easy", "rounds": "8"})],
)
@pytest.mark.cold
def test_friends_finish_a_match_through_a_dropped_connection_and_a_restart(visit, server, game, fields):
    host = visit(f"{server.url}/#/friends/{game}")
    host.set_up(name="Sara", **fields)
    host.sees(".qr path[d^=M]")
    guest = visit(host.page.inner_text(".invitation code"), locale="fa")
    guest.sees("[name=name]")
    host.reads("name.free")
    guest.join(AWKWARD_NAME)
    host.press("setup.start")
    make_a_move(host, guest)
    expect(host.page.locator("[data-seat='1'] .seat-name")).to_have_text(AWKWARD_NAME)

    guest.page.context.set_offline(True)
    guest.reads("link.offline")
    guest.page.context.set_offline(False)
    expect(guest.page.locator(".warning")).to_have_count(0)
    make_a_move(host, guest)
    server.kill()
    host.reads("link.offline")
    server.start()
    play_out(host, guest)
    assert host.check_result().players[:2] == ("Sara", AWKWARD_NAME)
    guest.check_result()

    guest.press("deal.title")
    guest.tap("dialog summary")
    _, verb, _, *evidence = shlex.split(guest.page.inner_text("dialog code"))
    assert evidence[::2] == ["--commitment", "--nonce"]
    assert yazdah(verb, guest.download_record(), *evidence).returncode == 0
    guest.press("common.close")

    finished = host.page.url
    host.page.reload()
    host.sees(".verdict")
    host.press("common.home")
    guest.press("result.rematch")
    guest.sees(".invitation")
    host.page.reload()
    host.tap(f".match:has-text('{host.text('matches.waiting')}')")
    reach_decision(host, guest)
    assert host.page.url == guest.page.url != finished


def test_the_host_arranges_the_seats(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human"] * 3)
    host, guest = visit(link), visit(invite_of(link))
    guest.join("Omid")
    expect(guest.page.get_by_role("button", name="Change")).to_have_count(0)

    host.tap(".roll li:nth-child(2) button")
    host.press("lobby.free")
    guest.reads("error.bad_token")
    guest.join("Omid")
    host.page.get_by_text("Omid").wait_for()
    host.tap(".roll li:nth-child(1) button")
    host.page.get_by_role("button", name="Swap with player 2").tap()
    expect(guest.page.locator(".roll b")).to_have_text(["You", "Sara", "Empty seat"])
    host.tap(".roll li:nth-child(3) button")
    host.page.select_option("[name=bot]", "easy")
    host.press("setup.start")
    guest.sees(PASUR_CARD)

    guest.press("chat.title")
    guest.press("table.react")
    guest.press("reaction.hello")
    expect(host.page.locator("#spoken")).to_contain_text("Hello!")
    host.page.goto("about:blank")
    expect(guest.page.locator("[data-seat='1'] .seat-tag")).to_have_text("Away")


def test_a_private_link_moves_the_seat_and_a_watcher_sees_no_hand(visit, shared_server):
    phone = visit(open_table(shared_server, "pasur", ["human", "easy"]))
    phone.sees(PASUR_CARD)
    assert "#" not in phone.page.url
    phone.press("table.menu")
    phone.press("invite.private")
    tablet, watcher = visit(phone.page.inner_text("dialog code")), visit(phone.page.url)
    tablet.sees(PASUR_CARD)
    assert tablet.cards(".hand") == phone.cards(".hand")
    watcher.sees(".pool .card")
    assert watcher.cards("body") == phone.cards(".pool")
    phone.press("common.close")
    make_a_move(tablet)
    expect(phone.page.locator(".hand .card")).to_have_count(3)

    watcher.page.goto(f"{shared_server.url}/t/nowhere")
    watcher.reads("link.gone")


def test_the_clock_hands_a_seat_to_a_bot_until_its_owner_is_back(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human", "human"], clock=5)
    host, guest = visit(link), visit(invite_of(link))
    host.press("lobby.start_when_full")
    guest.join("Omid")
    host.sees(".clock")
    host.reads("table.covered")
    host.press("table.back")
    expect(host.page.locator(".warning")).to_have_count(0)


@pytest.mark.parametrize(
    ("lie", "warning"),
    [({"commitment": "0" * 64}, "deal.commitment_changed"), ({"nonces": ["", ""]}, "deal.nonce_missing")],
)
def test_a_server_that_goes_back_on_its_word_is_shown_up(visit, shared_server, lie, warning):
    liar = rewrite_states(lambda state: lie if state["status"] == "playing" else {})
    visit(open_table(shared_server, "pasur", ["human", "easy"]), before=liar).reads(warning)


def test_control_and_direction_characters_in_a_name_are_not_obeyed(visit, shared_server):
    def rename(state):
        own, other = state["seats"]
        return {"seats": [own, other | {"bot": None, "name": "\u202eOm\nid\u2069"}]} if state["round"] else {}

    player = visit(open_table(shared_server, "pasur", ["human", "easy"]), before=rewrite_states(rename))
    assert player.page.text_content(".far .seat-name") == "Omid"


def test_a_socket_that_falls_silent_is_replaced_and_the_move_is_made_once(visit, shared_server):
    sockets, silent = [], []

    def intercept(socket):
        sockets.append(socket)
        server = socket.connect_to_server()
        socket.on_message(lambda text: socket in silent or server.send(text))

    def prepare(page):
        page.clock.install()
        page.route_web_socket("**/socket", intercept)

    player = visit(open_table(shared_server, "pasur", ["human", "easy"]), before=prepare)
    player.sees(PASUR_CARD)
    silent += sockets
    make_a_move(player)
    player.page.clock.fast_forward(9000)
    player.sees(PASUR_CARD)
    assert len(sockets) > len(silent)
    assert len(player.cards(".hand")) == 3


def test_a_turn_in_a_background_tab_is_signalled(visit, shared_server):
    def hide(page):
        page.add_init_script("Object.defineProperty(document, 'hidden', {value: true})")

    page = visit(open_table(shared_server, "pasur", ["easy", "human"]), before=hide).page
    expect(page).to_have_title("● Your turn")
    assert page.get_attribute("link[rel=icon]", "href").endswith("logo-turn.svg")


@pytest.mark.cold
def test_a_second_tab_follows_a_join_and_anothers_link_does_not_replace_the_seat(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human", "human"])
    host, guest = visit(link), visit(invite_of(link))
    tab = guest.page.context.new_page()
    tab.goto(invite_of(link))
    expect(tab.locator("[name=name]")).to_be_visible()
    guest.join("Omid")
    host.press("setup.start")
    expect(tab.locator(".hand .card")).to_have_count(4)
    for page in (host.page, guest.page):
        expect(page.locator(".hand .card")).to_have_count(4)
    own = guest.cards(".hand")
    for address, hand in [(link, host.cards(".hand")), (invite_of(link), own)]:
        guest.page.goto("about:blank")
        guest.page.goto(address)
        guest.sees(".hand .card")
        assert guest.cards(".hand") == hand
