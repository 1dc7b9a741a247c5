"""A match on the device: who sees what, and what it survives."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.commands import ROOT
from tests.engine.running import replayed
from tests.serving import Server
from tests.web.hosting import leave_until_the_new_worker_serves, start_here, visited_once
from tests.web.visitor import DECISION, PASUR_CARD, VERDICT, Visitor, play_out, polling, reach_decision
from yazdah import Match

pytestmark = pytest.mark.cold
SHOW = ".hand-over .primary"
# Keeps every job that the page gives the engine.
LISTEN = """{
    const post = Worker.prototype.postMessage;
    window.jobs = [];
    Worker.prototype.postMessage = function (job) { jobs.push(job); post.call(this, job); };
}"""

# A timer is never early, so a slow machine only lengthens these.
TIME_THE_HAND_OVER = """() => {
    let tapped;
    window.pauses ??= [];
    addEventListener("click", () => (tapped = performance.now()), true);
    const watch = new MutationObserver(() => {
        if (!document.querySelector(".hand-over")) return;
        pauses.push(performance.now() - tapped);
        watch.disconnect();
    });
    watch.observe(document.body, { childList: true, subtree: true });
}"""


def stored_match(visitor):
    kept = json.loads(visitor.page.evaluate("localStorage['yazdah.here.' + location.hash.split('/')[2]]"))
    return kept, replayed(kept["match"])


def with_no_server(visit, server, **more):
    visitor = visit(server.url, **more)
    visitor.page.route("**/api/tables", lambda route: route.abort())
    return visitor


@pytest.mark.parametrize(("game", "options"), [("pasur", {}), ("chorvoli", {"rounds": "2"})])
def test_people_who_share_a_device_see_and_hear_only_their_own_hands(visit, shared_server, game, options):
    players, seats = visit(shared_server.url), []
    start_here(players, game, ["here"], **options, name="Sara")
    while len(seats) < 4:
        for _ in polling(players):
            if players.first_of([SHOW]):
                break
            players.step()
        assert players.cards(".hand") == []
        assert not re.search("You (hold|la)", players.page.text_content("#spoken"))
        if len(seats) == 1:
            players.page.reload()
        players.tap(SHOW)
        players.sees(DECISION)
        match = stored_match(players)[1]
        seats.append(min(match.to_act))
        assert set(players.cards(".hand")) == set(map(str, match.view(seats[-1]).hand))
        # The button must not come under a finger that is still tapping.
        players.page.evaluate(TIME_THE_HAND_OVER)
    assert seats == [0, 1, 0, 1] and min(players.page.evaluate("pauses")) > 300
    if game == "pasur":
        players.press("table.menu")
        players.press("resign.title")
        players.press("resign.title")
        players.sees(VERDICT)
    play_out(players)
    assert Match.load(players.download_record()).seats[:2] == ("human", "human")
    players.press("result.rematch")
    players.sees(f"{SHOW}, [data-key=onward]")


def leaks(visitor):
    """The cards and secrets that a bot was given, and that its seat could not know then."""
    (kept, match), found = stored_match(visitor), []
    asked = [job["given"] for job in visitor.page.evaluate("jobs") if job["job"] == "choose"]
    assert len(asked) >= 3
    for given in asked:
        state, text = given[0], json.dumps(given)
        then = Match("pasur", options=match.options.as_dict())
        then.deal(match.log[0].deck)
        for made in state["round"]["plays"]:
            then.play(made["move"])
        found += [
            secret
            for secret in (*map(str, then.view(state["seat"]).unseen), kept["dealSeed"])
            if secret in text
        ]
    return found


@pytest.mark.parametrize(
    "planted",
    [
        None,
        ('"choose", state, String(', '"choose", { ...state, more: kept.match.rounds }, String('),
        ("${kept.botSeed}", "${kept.dealSeed}"),
    ],
    ids=["as it is", "with the deck planted", "with its seed planted"],
)
def test_a_bot_is_given_only_what_its_seat_knows(visit, shared_server, planted):
    def plant(route):
        answer = route.fetch()
        assert planted[0] in answer.text()
        route.fulfill(response=answer, body=answer.text().replace(*planted))

    player = with_no_server(visit, shared_server, before=lambda page: page.add_init_script(LISTEN))
    if planted:
        player.page.route("**/device/table.js", plant)
    start_here(player, "pasur", ["hard"])
    while len(stored_match(reach_decision(player))[1].log[0].moves) < 6:
        player.step()
    assert bool(leaks(player)) == bool(planted)


def test_two_tabs_play_one_match_and_a_stale_tap_changes_nothing(visit, shared_server):
    first = with_no_server(visit, shared_server)
    start_here(first, "pasur", ["medium"], target="5")
    first.sees(PASUR_CARD)
    second = Visitor(first.page.context.new_page(), shared_server.url)
    second.page.add_init_script(
        "addEventListener('storage', (event) => window.deaf && event.stopImmediatePropagation())"
    )
    second.page.goto(first.page.url)
    second.sees(PASUR_CARD)
    for held in (3, 2):
        while len(reach_decision(first).cards(".hand")) > held:
            first.step()
        expect(second.page.locator(".hand [data-card]")).to_have_count(3)
        second.page.evaluate("window.deaf = true")
    made = stored_match(first)[1].log
    # Once only: a second tap could land after the tab has caught up, and be a true move.
    reach_decision(second).tap(PASUR_CARD)
    for _ in polling(second):
        if len(second.cards(".hand")) == 2:
            break
        if second.first_of([".choice"]):
            second.tap(".choice")
    assert (
        reach_decision(second).cards(".hand") == first.cards(".hand") and stored_match(first)[1].log == made
    )
    first.page.close()
    play_out(second)
    assert second.check_result().log == stored_match(second)[1].log and second.faults == []


def test_full_storage_is_told_and_the_match_goes_on(visit, shared_server):
    player = with_no_server(visit, shared_server)
    start_here(player, "pasur", target="3")
    player.reads("device.may_be_cleared")
    player.sees(PASUR_CARD)
    player.page.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('full') } }")
    for _ in polling(player):
        player.step()
        if player.page.get_by_text(player.text("device.full")).count():
            break
    play_out(player)
    player.check_result()


def test_a_match_outlasts_an_upgrade_which_fetches_no_engine_again(visit, server, third_game):
    player = visited_once(visit, server.url)
    page = player.page
    server.kill()
    start_here(player, "pasur")
    player.sees(PASUR_CARD)
    hand, match = player.cards(".hand"), page.url
    page.goto("about:blank")
    upgraded, fetched = Server(server.db, env=third_game), []
    upgraded.port = server.port
    page.context.on("request", lambda sent: sent.service_worker and fetched.append(sent.url))
    with upgraded:
        page.goto(server.url)
        page.evaluate("navigator.serviceWorker.ready.then((worker) => worker.update()).then(() => {})")
        for _ in polling(player):
            if page.evaluate("navigator.serviceWorker.ready.then((worker) => !worker.installing)"):
                break
    assert any("/tricks/" in url for url in fetched) and not any("/engine/" in url for url in fetched)
    leave_until_the_new_worker_serves(player)
    page.goto(match)
    player.sees(PASUR_CARD)
    assert player.cards(".hand") == hand and "tricks" in page.get_attribute("html", "data-release")


def test_a_page_that_an_upgrade_has_outdated_loads_the_stored_one_when_the_network_goes(visit, server):
    player = visited_once(visit, server.url)
    server.kill()
    assert (
        player.page.evaluate("fetch('/assets/0123456789ab/web/main.js').then(({ status }) => status)") == 404
    )


def test_a_late_answer_leaves_no_second_match_and_signing_out_loses_none(visit, shared_server):
    player = visit(shared_server.url)
    page = player.page
    page.evaluate("fetch('/api/players', { method: 'POST', body: '{\"browser\": true}' })")
    page.route("**/api/tables", lambda route: [route.fetch(), route.abort()])
    start_here(player, "pasur")
    player.sees(PASUR_CARD)
    assert len(page.request.get(f"{shared_server.url}/api/me").json()["tables"]) == 1
    page.goto(f"{shared_server.url}/me")
    player.sees(".devices")
    expect(page.locator(".match")).to_have_count(1)
    player.press("me.sign_out")
    player.tap("dialog [type=checkbox]")
    player.press("me.sign_out")
    player.reads("me.signed_out")
    player.tap(".match")
    player.sees(PASUR_CARD)


def test_what_an_earlier_release_kept_opens_and_goes_on(visit, shared_server):
    kept = json.loads((ROOT / "tests" / "formats" / "matches-here-1.json").read_text())
    player = visit(f"{shared_server.url}/healthz")
    player.page.evaluate("(kept) => void Object.assign(localStorage, kept)", kept)
    player.page.goto(f"{shared_server.url}/me")
    for _ in polling(player):
        me = player.page.request.get(f"{shared_server.url}/api/visit").json()["me"]
        if me and me["tables"]:
            break
    expect(player.page.locator(".match")).to_have_count(2)
    player.tap(".match")
    play_out(player)
    assert player.check_result().game == "pasur"
