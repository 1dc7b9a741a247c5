"""What a review says of a match's rules, its stand-ins and its ending, on the narrowest phone."""

import re
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.matches import played
from tests.web.narrow import clipped
from tests.web.review.reading import opened
from yazdah import Match

pytestmark = pytest.mark.usefixtures("compiled")

LONG_NAMES = ", ".join(['"مادربزرگ Maryam Khanoum"'] * 4)
# Another's Chor Voli hand is shown only once the match is over.
ENDING = {"pasur": "", "chorvoli": "[options]\nrounds = 1\n"}


def with_long_names(match):
    return re.sub(r"players = \[[^]]*\]", f"players = [{LONG_NAMES}]", match.dumps())


@pytest.mark.parametrize(("game", "language"), [("pasur", "fa"), ("chorvoli", "en"), ("chorvoli", "fa")])
def test_four_players_fit_with_each_verdict_in_sight_and_the_rules_named(
    visit, shared_server, game, language
):
    record = with_long_names(played(game, 4, "basic", seed=1)).replace(
        "[[rounds]]", f"{ENDING[game]}[[rounds]]"
    )
    record = record.replace('rules = "basic"\n', "")
    assert "rules" not in record
    reader = opened(visit, shared_server, record, locale=language)
    page = reader.page
    assert page.locator(".turning-point").count() > 2
    for point in page.locator(".turning-point").all():
        point.tap()
        reader.press("review.show_best")
        assert clipped(page) == []
        verdict, buttons = (page.locator(part).bounding_box() for part in (".comparison", ".stepper"))
        assert game == "pasur" or verdict["y"] + verdict["height"] <= buttons["y"]
        if language == "fa":
            words = page.inner_text(".review").replace(page.inner_text(".copyable code"), "")
            assert not re.search("[A-Za-z0-9]", words.replace("Maryam Khanoum", ""))
    reader.tap("summary")
    assert clipped(page) == []
    page.locator(".plot input").press("End")
    expect(page.locator(".judged .rules-used")).to_contain_text(reader.text("preset.basic"))
    for width in (320, 360):
        page.set_viewport_size({"width": width, "height": 640})
        assert clipped(page) == []


def test_a_bots_moves_count_against_nobody_and_a_resigned_round_is_shown(visit, shared_server):
    match, rng = Match("pasur"), Random(1)
    match.deal(rng)
    for _ in range(24):
        (seat,) = match.to_act
        match.play(rng.choice(match.view(seat).legal_moves()), covered=seat == 0)
    match.resign(0)
    reader = opened(visit, shared_server, match.dumps())
    page = reader.page
    expect(page.locator(".mover .chip")).to_have_text("A bot played this")
    reader.reads("review.covered")
    review = urlsplit(page.url).path.rpartition("/")[2]
    rounds = shared_server.http.get(f"/api/reviews/{review}/rounds/1").json()
    lost = [sum(move["loss"] for move in rounds["moves"] if move["seat"] == seat) for seat in (0, 1)]
    assert min(lost) > 0.1
    totals = page.locator(".panel", has_text="Points given away").locator("tr").last.locator("td")
    expect(totals).to_have_text(["0.0", f"{lost[1]:.1f}"])
    expect(page.locator(".fix")).to_have_count(0)
    page.locator(".plot input").press("End")
    reader.reads("review.resigned")
    reader.reads("review.won_by", names=f"\u2068{match.players[1]}\u2069")


def test_a_review_says_how_far_the_warm_up_is_and_opens_one_stored_without_grounds(visit, shared_server):
    warming = True

    def answer(route):
        response = route.fetch()
        reviewed = response.json()
        if warming:
            return route.fulfill(status=202, json={"waiting": True, "warm_up": 0.4})
        for showdown in reviewed.get("round", {}).get("showdowns", []):
            del showdown["grounds"]
        return route.fulfill(status=response.status, json=reviewed)

    record = played("chorvoli", seed=1).dumps()
    review = shared_server.http.post("/api/reviews", json={"record": record}).json()["review"]
    reader = visit(f"{shared_server.url}/r/{review}", before=lambda page: page.route("**/rounds/1", answer))
    reader.reads("review.warming", n=40)
    warming = False
    reader.page.locator(".plot input").press("End")
    expect(reader.page.locator(".showdown .winner")).to_have_count(4)
    expect(reader.page.locator(".grounds")).to_have_text([""] * 4)
