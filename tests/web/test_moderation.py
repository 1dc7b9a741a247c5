"""Reporting, what the page says when the host acts, and a closed server."""

import pytest
from playwright.sync_api import expect

from tests.server.clients import Account, eventually, sit, sql
from tests.server.moderation.host import finish, reports, run
from tests.serving import ForkedServer
from tests.web.company import begin, faults_on
from tests.web.hosting import visited_once
from tests.web.inspection import NARROW, latin
from tests.web.visitor import HOME_NETWORK_HOST, PASUR_CARD, polling, reach_decision


def photograph(visitor, config, name):
    assert faults_on(visitor) == []
    if folder := config.option.screenshots:
        visitor.page.screenshot(path=folder / "moderation" / f"{name}.png")


def test_from_a_report_to_a_block_and_back(visit, server, pytestconfig):
    sara, omid = begin(visit, server, name="بددهن", guest={"locale": "fa"})
    page, table = sara.page, sara.page.url.rpartition("/")[2]
    for visitor in (sara, omid):
        visitor.tap("[data-key=chat]")
    omid.page.fill(".chat input", "<b>حرف زشت</b>")
    omid.press("chat.send")
    sara.sees(".chat li")
    sara.press("chat.mute")
    sara.press("report.open")
    page.get_by_role("radio", name="بددهن").first.focus()
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    sara.reads("report.sent")
    (report,) = reports(server)
    assert report["text"] == "<b>حرف زشت</b>"
    run(server, *report["commands"][0].split()[1:])
    expect(page.locator(".chat li")).to_have_count(0)

    run(server, "remove", "name", report["player"])
    expect(page.locator(".board")).not_to_contain_text("بددهن")
    omid.page.goto(f"{server.url}/me")
    omid.reads("error.name_removed")
    expect(omid.page.locator("[name=name]")).to_have_value("")
    omid.page.goto(page.url)
    omid.sees(".board .hand")

    run(server, "block", report["player"])
    omid.reads("error.blocked")
    photograph(omid, pytestconfig, "blocked at a table")
    omid.page.goto(server.url)
    omid.reads("error.blocked")
    photograph(omid, pytestconfig, "blocked at home")
    run(server, "unblock", report["player"])
    omid.page.goto(page.url)
    omid.sees(".board .hand [data-card]")

    run(server, "remove", "table", table)
    for visitor in (sara, omid):
        visitor.reads("error.table_removed")
    photograph(omid, pytestconfig, "table removed")


def test_a_name_is_reported_from_the_leaderboard_and_by_a_watcher(visit, server):
    rude, sara = Account(server, "Rudeword"), Account(server)
    table = finish(sit([rude, sara]))
    rude.ask("PUT", "/me/listing")
    eventually(lambda: rude.me()["ratings"])
    watcher, listed = visit(f"{server.url}/t/{table}"), visit(sara.ask("POST", "/me/link").json()["url"])
    watcher.press("table.menu")
    listed.press("me.switch.go")
    listed.press("ratings.board")
    for visitor in (watcher, listed):
        visitor.press("report.open_name")
        visitor.page.get_by_role("radio", name="Rudeword").tap()
        visitor.press("report.send")
        visitor.reads("report.sent")
    assert [(report["player"], report["reporters"]) for report in reports(server)] == [(rude.player, 2)]


def test_the_page_keeps_trying_while_the_server_cannot_save(visit, server):
    player = visit(server.url)
    player.tap("[data-game=pasur] .primary")
    reach_decision(player)
    sql(server, "CREATE TRIGGER failing BEFORE INSERT ON events BEGIN SELECT RAISE(FAIL, 'full'); END")
    hand = player.cards(".hand")
    for _ in polling(player):
        if player.first_of([".notice"]):
            break
        player.step()
    player.reads("error.still_saving")
    sql(server, "DROP TRIGGER failing")
    eventually(
        lambda: sql(server, "SELECT 1 FROM events WHERE body LIKE '%move%' AND body LIKE '%seat\": 0%'")
    )
    expect(player.page.locator(".hand [data-card]")).to_have_count(len(hand) - 1)


def test_one_tap_enters_a_closed_server_over_plain_http(visit, tmp_path, pytestconfig):
    with ForkedServer(tmp_path / "db", "--closed") as server:
        home = f"http://{HOME_NETWORK_HOST}:{server.port}/"

        def at_home(url):
            return url.replace("127.0.0.1", HOME_NETWORK_HOST).strip()

        link = at_home(run(server, "link"))
        stranger = visit(link[:-3], locale="fa", **NARROW)
        stranger.reads("closed.wrong")
        photograph(stranger, pytestconfig, "closed")
        assert (latin(stranger.page), stranger.page.url) == ([], home)
        stranger.page.get_by_role("button", name="English").tap()
        stranger.sees("html[lang=en]")
        stranger.reads("closed.title")
        stranger.page.goto(link)
        stranger.sees(".game-tile")

        host = visit(link)
        host.tap("[data-game=pasur] [href$='friends/pasur']")
        host.page.fill("[name=name]", "Sara")
        host.set_up()
        host.sees(".qr path[d^=M]")
        invite = host.page.inner_text(".invitation code")
        guest = visit(invite)
        guest.join("Omid")
        guest.press("invite.private")
        other_phone = visit(guest.page.inner_text("dialog code"))
        other_phone.sees(".chat input")
        assert {each.page.url for each in (host, guest, other_phone)} == {invite.partition("#")[0]}

        renewed = at_home(run(server, "link", "--renew"))
        host.reads("closed.title")
        host.page.fill("[name=link]", link)
        host.press("closed.enter")
        host.reads("closed.wrong")
        host.page.fill("[name=link]", f"Come and play: {renewed} ")
        host.press("closed.enter")
        host.sees(".chat input")


def test_a_closed_server_with_the_lowest_limit_loads_plays_and_works_offline(visit, tmp_path):
    with ForkedServer(tmp_path / "db", "--closed", "--max-requests", "1") as server:
        refused = []

        def listen(page):
            page.context.on("response", lambda answer: answer.status < 400 or refused.append(answer.url))

        player = visited_once(visit, run(server, "link").strip(), before=listen)
        player.tap("[data-game=pasur] .primary")
        player.sees(PASUR_CARD)
        assert ("/t/" in player.page.url, refused) == (True, [])
        run(server, "link", "--renew")
        player.reads("closed.title")
        player.page.goto(server.url)
        player.reads("closed.title")
        player.tap("[data-game=pasur] .primary")
        player.page.wait_for_url("**/here/*")
        server.kill()
        player.page.reload()
        player.sees(PASUR_CARD)


@pytest.mark.cold
def test_a_restart_is_quiet_and_a_damaged_table_is_not_tried_again(visit, server):
    player, sockets = visit(server.url, locale="fa"), []
    page = player.page
    page.on("websocket", sockets.append)
    player.tap("[data-game=pasur] .primary")
    reach_decision(player)
    # The page's patience must not depend on how fast this machine restarts a server.
    page.evaluate("""() => {
        performance.now = () => 0;
        window.warned = false;
        new MutationObserver(() => (warned ||= Boolean(document.querySelector(".warning, .notice"))))
            .observe(document.body, { childList: true, subtree: true });
    }""")
    server.stop()
    with page.expect_websocket() as again:
        server.start()
    again.value.wait_for_event("framereceived")
    assert not page.evaluate("warned")

    server.kill()
    sql(server, "UPDATE events SET body = '{' WHERE version = 2")
    server.start()
    player.reads("error.damaged")
    tried = len(sockets)
    page.evaluate("dispatchEvent(new Event('online'))")
    page.wait_for_timeout(1000)
    assert len(sockets) == tried
