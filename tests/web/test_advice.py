"""'What should I play?' on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.matches import played
from yazdah import Position, advise
from yazdah.server.reviews import jobs

pytestmark = pytest.mark.usefixtures("compiled")

HAND, POOL = ["5C", "7H", "KS", "JD"], ["AC", "4D", "6S", "9H"]
THIRTEEN = "AS AH AD KS QS JS 9C 8D 7H KD 6D 2D 3C"


def tap_cards(asker, cards):
    for card in cards:
        asker.tap(f".deck [data-card='{card}']")


def ranked(asker):
    asker.sees(".ranking")
    return asker.page.locator(".advised").evaluate_all("all => all.map(row => row.dataset.key)")


def advised(game, hand, **details):
    return [str(each.move) for each in advise(Position(game, hand, rules="traditional", **details)).moves]


def test_a_position_is_asked_in_ten_taps_in_persian_shared_and_played_on(visit, shared_server):
    asker = visit(f"{shared_server.url}/#/real", locale="fa")
    page = asker.page
    asker.sees("[data-key=advise]")
    page.evaluate("window.taps = 0; addEventListener('click', () => taps++, true)")
    asker.tap("[data-key=advise] a[href$=pasur]")
    tap_cards(asker, HAND + POOL)
    expect(page.locator(".deck [data-card='5C']")).to_have_attribute("aria-disabled", "true")
    asker.press("advice.ask")
    moves = ranked(asker)
    assert moves == advised("pasur", HAND, pool=POOL)
    assert page.evaluate("[taps, document.dir]") == [10, "rtl"]
    expect(page.locator(".advised").last.locator(".reason")).not_to_be_empty()
    assert ranked(visit(page.inner_text(".copyable code"))) == moves

    asker.tap(".advised[data-key=KS] .button")
    tap_cards(asker, ["TH"])
    on_the_line = advised("pasur", HAND, pool=POOL, line="KS,TH")
    assert ranked(asker) == on_the_line
    page.reload()
    assert ranked(asker) == on_the_line
    asker.press("pasur.advice.undo")
    expect(page.locator(".advised")).to_have_count(len(moves))
    page.go_back()
    expect(page.locator(".advised")).to_have_count(len(on_the_line))


def test_a_conflict_a_mangled_link_and_a_lost_connection_lose_nothing(visit, shared_server):
    asker = visit(
        f"{shared_server.url}/#/advise/pasur/rules=x&hand=5C,5C,<b>,KS&pool=JC,JH&deal=9&line=x&ask"
    )
    expect(asker.page.locator(".warning")).to_contain_text("one would have taken another")
    asker.press("advice.change")
    assert "hand=5C,KS&" in asker.page.url
    asker.tap(".card-box[data-key=pool]")
    tap_cards(asker, ["JH"])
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
    tap_cards(asker, ["QH", "QD", "3H", "8H", "9H", "2H"])
    with asker.page.expect_request("**/api/advice") as sent:
        asker.press("advice.ask")
    body = sent.value.post_data_json
    assert (body["rules"], body["options"]["target"], body["details"]["scores"]) == (
        "traditional",
        31,
        "0,28",
    )
    assert list(map(len, body["details"]["piles"])) == [0, 6]
    assert sorted(ranked(asker)) == ["5C", "KS"]
    asker.reads("advice.for_match")


def test_a_chor_voli_hand_and_ones_own_groups(visit, shared_server):
    asker = visit(f"{shared_server.url}/#/advise/chorvoli", locale="fa")
    tap_cards(asker, THIRTEEN.split())
    asker.press("advice.ask")
    assert ranked(asker) == advised("chorvoli", THIRTEEN)
    asker.press("chorvoli.advice.try")
    tap_cards(asker, ["JS", "QS", "KS"])
    asker.press("advice.done")
    asker.sees(".advised[data-key='KS+QS+JS'] .own")


@pytest.mark.parametrize(("game", "players"), [("pasur", 3), ("pasur", 4), ("chorvoli", 4)])
def test_a_reviewed_move_opens_as_the_position_of_its_view(visit, shared_server, game, players):
    match = played(game, players, seed=3, rounds=2, level="easy")
    number, positions = (30 if game == "pasur" else 2), jobs.positions_of(match, 2)
    seat = jobs.movers_of(match, 2)[number]
    state = json.loads(jobs.state_of_position(positions[-1], seat))
    hands = [list(map(str, positions[number].view(each).hand)) for each in range(players)]
    frame = {"state": state, "played": number, "hands": hands}
    frame["move"] = {"seat": seat, "move": str(match.log[1].moves[number])}
    asker = visit(f"{shared_server.url}/#/advise/{game}")
    asker.sees(".deck")
    address = asker.page.evaluate(
        """async frame => {
            const shell = document.querySelector("link[href$='/main.js']").href;
            return (await import(new URL("review/advice-link.js", shell))).adviceLink(frame);
        }""",
        frame,
    )
    with asker.page.expect_request("**/api/advice") as sent:
        asker.page.goto(shared_server.url + address)
    body = sent.value.post_data_json
    details = body.pop("details")
    found, wanted = Position(**body, **details), Position.from_view(positions[number].view(seat))
    assert (found.hand, found.options) == (wanted.hand, wanted.options)
    assert {"scores", "leader" if game == "chorvoli" else "piles"} <= set(found.details)
    for name in set(found.details) - {"line", "tried"}:
        assert found.details[name] == wanted.details[name]
    assert ranked(asker)
