"""'What should I play?' on a phone."""

import json
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from tests.matches import played
from tests.web.writer import pick
from yazdah import Position
from yazdah.server.reviews import jobs

pytestmark = pytest.mark.usefixtures("compiled")

THIRTEEN = "AS AH AD KS QS JS 9C 8D 7H KD 6D 2D 3C"
LINK_OF = """async frame => {
    const shell = document.querySelector("link[href$='/main.js']").href;
    return (await import(new URL("review/advice-link.js", shell))).adviceLink(frame);
}"""


def ranked(asker):
    asker.sees(".ranking")
    return asker.page.locator(".advised").evaluate_all("all => all.map(row => row.dataset.key)")


@contextmanager
def asking(asker):
    """Yields a dict that gets the position which the page asks about, and the moves that it must show."""
    found = {}
    with asker.page.expect_response(lambda got: got.url.endswith("/advice") and got.status == 200) as answer:
        yield found
    found["position"] = position_in(answer.value.request)
    found["moves"] = [advised["move"] for advised in answer.value.json()["moves"]]


def position_in(request):
    body = request.post_data_json
    details = body.pop("details")
    assert body.pop("keep_rated")
    return Position(**body, **details)


def test_a_position_is_asked_in_ten_taps_in_persian_shared_and_played_on(visit, shared_server):
    asker = visit(f"{shared_server.url}/#/real", locale="fa")
    page, hand, pool = asker.page, ["5C", "7H", "KS", "JD"], ["AC", "4D", "6S", "9H"]
    asker.sees("[data-key=advise]")
    page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    with page.expect_request("**/api/advice/pasur/wake"):
        asker.tap("[data-key=advise] a[href$=pasur]")
    pick(asker, *hand, *pool)
    expect(page.locator(".deck [data-card='5C']")).to_have_attribute("aria-disabled", "true")
    with asking(asker) as first:
        asker.press("advice.ask")
    assert first["position"] == Position("pasur", hand, pool=pool, rules="traditional", line=())
    assert ranked(asker) == first["moves"]
    assert page.evaluate("[taps, document.dir]") == [10, "rtl"]
    expect(page.locator(".advised").last.locator(".reason")).not_to_be_empty()
    expect(page.get_by_role("button", name=asker.text("advice.new"))).to_be_in_viewport()
    assert page.inner_text(".copyable code") == page.url

    asker.tap(".advised[data-key=KS] .button")
    with asking(asker) as further:
        pick(asker, "TH")
    assert further["position"].details["line"] == ("KS", "THxAC")
    page.reload()
    assert ranked(asker) == further["moves"]
    asker.press("pasur.advice.undo")
    expect(page.locator(".advised")).to_have_count(len(first["moves"]))
    page.go_back()
    expect(page.locator(".advised")).to_have_count(len(further["moves"]))
    page.go_back()
    asker.sees("[data-key=advise]")


@pytest.mark.cold
def test_a_conflict_a_mangled_link_and_a_lost_connection_lose_nothing(visit, shared_server):
    asker = visit(
        f"{shared_server.url}/#/advise/pasur/rules=x&hand=5C,5C,<b>,KS&pool=JC,JH&deal=9&line=x&ask"
    )
    expect(asker.page.locator(".warning")).to_contain_text("one would have taken another")
    asker.press("advice.change")
    assert "hand=5C,KS&" in asker.page.url
    asker.tap(".card-box[data-key=pool]")
    pick(asker, "JH")
    asker.page.context.set_offline(True)
    asker.press("advice.ask")
    asker.reads("error.offline")
    asker.page.context.set_offline(False)
    asker.press("advice.again")
    assert sorted(ranked(asker)) == ["5C", "KS"]


def test_details_and_house_rules_reach_the_server(visit, shared_server):
    asker = visit(f"{shared_server.url}/#/advise/pasur/rules=basic&hand=5C,KS&pool=AC,4D,3S")
    asker.press("advice.details")
    asker.tap("[name=rules][value=traditional]")
    asker.tap("summary")
    asker.page.fill("[name=target]", "۳۱")
    asker.page.select_option("[name=scores-1]", "28")
    asker.tap("[name=piles]")
    asker.press("advice.done")
    asker.tap(".card-box[data-key=pile1]")
    pick(asker, "QH", "QD", "3H", "8H", "9H", "2H")
    with asking(asker) as asked:
        asker.press("advice.ask")
    known = {"pool": "AC 4D 3S", "scores": "0,28", "piles": "/QH QD 3H 8H 9H 2H", "line": ()}
    assert asked["position"] == Position(
        "pasur", "5C KS", rules="traditional", options={"target": 31}, **known
    )
    asker.reads("advice.winning.slight")


def test_a_chor_voli_hand_and_ones_own_groups_by_keyboard(visit, shared_server):
    asker = visit(f"{shared_server.url}/#/advise/chorvoli", locale="fa")
    pick(asker, *THIRTEEN.split())
    with asking(asker) as asked:
        asker.press("advice.ask")
    assert asked["position"] == Position("chorvoli", THIRTEEN, rules="traditional", tried=())
    assert ranked(asker) == asked["moves"]
    asker.press("chorvoli.advice.try")
    for card in ("JS", "QS", "KS"):
        key = asker.page.locator(f".few-cards [data-card={card}]")
        key.press("Enter")
        expect(key).to_be_focused()
    asker.press("advice.done")
    asker.sees(".advised[data-key='KS+QS+JS'] .own")


def test_a_reviewed_move_opens_as_the_position_of_its_view(visit, shared_server):
    page = visit(
        shared_server.url, before=lambda page: page.route("**/api/advice", lambda route: route.abort())
    ).page
    for game, players in [("pasur", 3), ("pasur", 4), ("chorvoli", 4)]:
        match = played(game, players, seed=3, rounds=2, level="easy")
        number, positions = (30 if game == "pasur" else 2), jobs.positions_of(match, 2)
        seat = jobs.movers_of(match, 2)[number]
        state = json.loads(jobs.state_of_position(positions[-1], seat))
        hands = [list(map(str, positions[number].view(each).hand)) for each in range(players)]
        frame = {"state": state, "played": number, "hands": hands}
        frame["move"] = {"seat": seat, "move": str(match.log[1].moves[number])}
        page.goto(f"{shared_server.url}/#/advise/{game}")
        page.wait_for_selector(".deck")
        with page.expect_request("**/api/advice") as sent:
            page.goto(shared_server.url + page.evaluate(LINK_OF, frame))
        found, wanted = position_in(sent.value), Position.from_view(positions[number].view(seat))
        assert (found.hand, found.options) == (wanted.hand, wanted.options)
        assert {"scores", "leader" if game == "chorvoli" else "piles"} <= set(found.details)
        for name in set(found.details) - {"line", "tried"}:
            assert found.details[name] == wanted.details[name]
