"""After one visit, the page works with no server."""

import pytest
from playwright.sync_api import expect

from tests.commands import yazdah
from tests.server.clients import recorded
from tests.web.hosting import file_host, start_here, visited_once
from tests.web.review.reading import until_complete
from tests.web.solver import OUTCOME, make, open_puzzle
from tests.web.visitor import DECISION, PASUR_CARD, play_out, polling, reach_decision

SHORT = {"pasur": {"target": "8"}, "chorvoli": {"rounds": "2"}}


def play_to_its_review(player, game):
    start_here(player, game, ["master"], **SHORT[game])
    reach_decision(player)
    player.press("review.hint")
    player.sees("dialog .reason")
    player.page.keyboard.press("Escape")
    play_out(player)
    match = player.check_result()
    assert yazdah("replay", player.download_record()).returncode == 0
    player.press("review.title")
    until_complete(player)
    player.page.reload()
    until_complete(player).press("common.home")
    return match


def test_a_phone_plays_both_games_to_their_reviews_and_they_join_its_history_once(visit, server):
    player = visited_once(visit, server.url, locale="fa")
    page = player.page
    server.kill()
    page.context.set_offline(True)
    page.reload()
    player.reads("offline.now")
    played = [play_to_its_review(player, game) for game in SHORT]

    server.start()
    page.context.set_offline(False)
    for _ in polling(player):
        me = page.request.get(f"{server.url}/api/visit").json()["me"]
        if me and len(me["tables"]) == len(played):
            break
    page.reload()
    player.press("me.title")
    expect(page.locator(".match")).to_have_count(len(played))
    stored = [recorded(server, table["table"]) for table in me["tables"]]
    assert sorted(str(match.log) for match in stored) == sorted(str(match.log) for match in played)
    assert all("hinted = [" in match.dumps() for match in stored)
    assert page.request.get(f"{server.url}/api/me").json()["ratings"] == []


def test_the_exported_site_does_the_same_under_a_sub_path_and_offers_nothing_that_needs_a_server(
    visit, tmp_path
):
    assert yazdah("site", tmp_path / "cards" / "ours").returncode == 0
    with file_host(tmp_path) as host:
        player = visited_once(visit, f"{host.url}/cards/ours/", locale="fa")
        for place in ("practice.title", "real.title", "me.title", "places.play"):
            player.press(place)
            player.sees(".panel, .game-tile")
            links = player.page.locator("a").evaluate_all("all => all.map((link) => link.href)")
            assert all(link.startswith(f"{host.url}/cards/ours/") for link in links)
            assert not [
                link for link in links for word in ("daily", "quick", "friends", "review") if word in link
            ]
    assert {(path.startswith("/cards/ours/"), int(status) < 400) for path, status in host.answered} == {
        (True, True)
    }
    player.page.reload()
    player.sees("[lang=fa] .game-tile")
    for game in SHORT:
        play_to_its_review(player, game)


def test_a_server_that_never_answers_costs_one_short_wait_and_a_learner_goes_on(visit, server, compiled):
    learner = visited_once(visit, server.url)
    page = learner.page
    page.context.route("**/api/**", lambda route: None)
    learner.tap("[data-game=pasur] .primary")
    learner.sees(PASUR_CARD)
    assert "/#/here/" in page.url

    page.goto(f"{server.url}/#/lesson/pasur")
    learner.sees(DECISION)
    page.goto(f"{server.url}/#/advise/pasur/hand=5C,7H,KS,JD&pool=AC,4D,6S,9H&ask")
    learner.sees(".advised .reason")
    page.goto(f"{server.url}/#/practise")
    learner.tap(".ways[data-game=chorvoli] a")
    puzzle = open_puzzle(learner)
    make(learner, puzzle.best[0])
    learner.sees(f"{OUTCOME}[data-outcome=right]")

    page.context.unroute_all(behavior="ignoreErrors")
    page.goto(server.url)
    for _ in polling(learner):
        if (
            page.request.get(f"{server.url}/api/practice").json()["games"]["chorvoli"]["solver"]["solved"]
            == 1
        ):
            break


@pytest.mark.cold
def test_a_browser_that_saves_data_fetches_the_engine_only_when_asked(visit, shared_server):
    saving = "Object.defineProperty(navigator, 'connection', { value: { saveData: true } })"
    visitor = visit(
        shared_server.url, service_workers="allow", before=lambda page: page.add_init_script(saving)
    )
    visitor.reads("offline.on_request")
    stored = "caches.open('yazdah / engine').then((cache) => cache.keys()).then((keys) => keys.length)"
    assert visitor.page.evaluate(stored) == 0
    visitor.press("offline.on_request")
    visitor.reads("offline.ready")


def test_a_browser_without_vectors_is_told_so_and_still_plays_online(visit, server):
    player = visit(server.url, before=lambda page: page.add_init_script("WebAssembly.validate = () => false"))
    player.reads("offline.too_old")
    player.tap("[data-game=pasur] .primary")
    player.sees(PASUR_CARD)
    player.page.go_back()
    player.page.route("**/api/tables", lambda route: route.abort())
    player.tap("[data-game=pasur] .primary")
    player.reads("error.no_engine")
