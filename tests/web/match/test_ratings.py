"""Ratings and quick matches, as the page tells of them."""

import re

from playwright.sync_api import expect

from tests.server.clients import await_queue, sql
from tests.web.company import confirm
from tests.web.visitor import reach_decision


def test_two_strangers_are_dealt_in_with_one_tap_each_and_see_their_ratings_change(visit, skipping_server):
    people = [visit(skipping_server.url), visit(skipping_server.url)]
    for count, visitor in enumerate(people, 1):
        visitor.page.dblclick("[data-game=pasur] .quick")
        await_queue(skipping_server, count)
    skipping_server.skip(2)
    loser = reach_decision(*people)
    (winner,) = set(people) - {loser}
    expect(loser.page.locator("[data-key=chat]")).to_have_count(0)
    loser.press("table.react")
    loser.press("reaction.hello")
    winner.sees(".bubble")
    loser.press("table.menu")
    confirm(loser, "resign.title")
    for visitor, sign in [(loser, "−"), (winner, r"\+")]:
        expect(visitor.page.locator(".rating-outcome")).to_have_text(
            re.compile(rf"\d{{4}} .*{sign}\d+.*provisional")
        )
    winner.page.go_back()
    winner.sees(".game-tile")


def test_cancelling_or_going_away_leaves_nobody_in_the_queue_and_waiting_gives_a_bot(visit, skipping_server):
    visitor = visit(skipping_server.url)
    for leave in (
        lambda: visitor.press("quick.cancel"),
        lambda: visitor.page.goto("about:blank"),
        lambda: visitor.press("quick.bot_now"),
    ):
        visitor.page.goto(f"{skipping_server.url}/#/quick/pasur")
        await_queue(skipping_server, 1)
        leave()
        await_queue(skipping_server, 0)
    visitor.sees(".seat [aria-label='Bot: medium']")
    assert sql(skipping_server, "SELECT count(*) FROM tables") == [(1,)]
    visitor.page.goto(f"{skipping_server.url}/#/quick/pasur")
    await_queue(skipping_server, 1)
    skipping_server.skip(18)
    expect(visitor.page.locator(".notice")).to_have_text("A bot has the empty seat (Bot: medium).")


def test_unusual_rules_are_said_to_be_unrated_before_the_match(visit, shared_server):
    visitor = visit(f"{shared_server.url}/#/friends/pasur")
    visitor.reads("ratings.rated")
    visitor.page.fill("[name=name]", "Sara")
    visitor.set_up(target="30")
    visitor.reads("ratings.unrated.house_rules")
    visitor.press("common.home")
    expect(visitor.page.locator("[data-game=pasur]")).to_contain_text(visitor.text("ratings.unrated"))
    visitor.page.goto(f"{shared_server.url}/#/bots/pasur")
    visitor.reads("ratings.unrated.house_rules")


def test_the_next_level_is_one_tap_from_the_result(visit, shared_server):
    rated = {"rating": 1620, "change": 9, "provisional": False, "gave_up": False, "next_level": "hard"}
    visitor = visit(shared_server.url)
    visitor.page.route("**/me/ratings/*", lambda route: route.fulfill(json={"rating": rated}))
    visitor.tap("[data-game=pasur] .primary")
    reach_decision(visitor).press("table.menu")
    confirm(visitor, "resign.title")
    visitor.tap(".rating-outcome button")
    visitor.sees(".seat [aria-label='Bot: hard']")
    visitor.page.unroute_all()
