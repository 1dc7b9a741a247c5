"""What the two boards explain, keep and fit on the narrowest phone."""

import json
from itertools import count
from random import Random

import pytest
from playwright.sync_api import expect

from tests.matches import played
from tests.web.inspection import NARROW
from tests.web.narrow import clipped
from tests.web.visitor import LAY, ONWARD, PASUR_CARD, TOOLBAR, open_table, reach_decision
from yazdah import DECK, Match

LONG_NAME = "مادربزرگ Maryam Khanoum"


def state_of(server, match, seat=0, **changes):
    rounds = [
        {"deck": " ".join(map(str, logged.deck)), "moves": list(map(str, logged.moves))}
        for logged in match.log
    ]
    asked = {"game": match.game, "rules": match.rules, "options": match.options.as_dict(), "seat": seat}
    answer = server.http.post("/api/practice", json=asked | {"players": len(match.players), "rounds": rounds})
    state = answer.raise_for_status().json()
    seats = [each | {"name": LONG_NAME, "connected": True} for each in state["seats"]]
    return state | {"seats": seats, "table": "shown", "status": "playing"} | changes


@pytest.fixture
def sit(visit, shared_server):
    """Shows a state on a narrow phone, from its last beat or, with `turn=0`, from its first."""

    def sit(state, **device):
        def answer(socket):
            socket.on_message(lambda _: socket.send(json.dumps(state)))

        def before(page):
            page.route_web_socket("**/socket", answer)
            page.clock.install(time=0)
            page.clock.pause_at(3600)

        player = visit(f"{shared_server.url}/t/shown", before=before, **NARROW | device)
        player.sees(".table")
        return player

    return sit


def first(match_for, holds):
    return next(match for match in map(match_for, count()) if holds(match.log[-1].state))


@pytest.mark.parametrize("language", ["en", "fa"])
def test_each_coin_is_explained_as_it_is_won_and_in_the_sheet(sit, shared_server, language):
    match = Match("chorvoli", rules="basic")
    laid = [
        "8S+8H+8D/QS+JD+TC/AC+7C+3C/KD+6H+4S 2H",
        "5S+6S+7S/AH+KH+QD/9D+4D+2D/JC+9H+3S 2C",
        "5H+5D+5C/9S+8C+7D/QH+7H+3H/AS+TD+6C 2S",
        "KS+QC+JH/JS+TH+9C/AD+6D+3D/KC+TS+4H 4C",
    ]
    match.deal(" ".join(laid).replace("+", " ").replace("/", " "))
    for hand in laid:
        match.play(hand.split()[0])
    player = sit(state_of(shared_server, match, turn=0), locale=language, speed="slow")
    reasons = [player.text(f"chorvoli.grounds.{rule}") for rule in ["rank", "rank", "later.top_card", "rank"]]
    player.page.keyboard.press("Escape")
    for reason in reasons:
        expect(player.page.locator(".table > .grounds")).to_be_empty()
        player.page.keyboard.press("Escape")
        expect(player.page.locator(".table > .grounds")).to_have_text(reason)
        assert clipped(player.page) == []
        player.page.keyboard.press("Escape")
    expect(player.page.locator(".sheet .grounds")).to_have_text(reasons)
    # The third showdown is led by seat 1, so the viewer shows last, and wins the tie.
    third = player.page.locator(".showdown").nth(2).locator("li")
    expect(third.locator("> :last-child")).to_have_text([player.text("chorvoli.kind.flush")] * 4)
    expect(third.last).to_have_class("winner")
    expect(third.last.locator("bdi")).to_have_text(player.text("name.you"))
    assert clipped(player.page) == []


@pytest.mark.parametrize("language", ["en", "fa"])
def test_the_leftovers_and_a_tie_for_clubs_are_accounted_for(sit, shared_server, language):
    match = first(
        lambda seed: played("pasur", 4, "basic", seed=seed),
        lambda state: len(state.leftovers) > 3 and not any(side.clubs for side in state.count),
    )
    player = sit(state_of(shared_server, match, turn=0), locale=language)
    player.sees(ONWARD)
    left = len(match.log[0].state.leftovers)
    expect(player.page.locator(".leftovers .mini")).to_have_count(left)
    player.reads("pasur.count.clubs_tied")
    assert clipped(player.page) == []
    player.press("table.moves")
    moves = player.page.locator(".history li")
    expect(moves).to_have_count(48 + 1)
    expect(moves.first).to_contain_text(player.text("pasur.leftovers.short"))
    expect(moves.first.locator(".mini")).to_have_count(left)
    assert clipped(player.page) == []


def many_captures():
    """Four players avoid capturing until one card has eight ways to."""
    for seed in count():
        match = Match("pasur", 4)
        match.deal(Random(seed))
        while match.to_act:
            moves = match.view(match.to_act[0]).legal_moves()
            for card in DECK:
                if sum(move.card == card for move in moves) == 8:
                    return match, card
            match.play(min(moves, key=lambda move: len(move.taken)))
    return None


def test_eight_captures_are_all_in_sight_and_focus_rings_one_from_outside(sit, shared_server):
    match, card = many_captures()
    player = sit(state_of(shared_server, match, match.to_act[0], turn=1), locale="fa", color_scheme="dark")
    player.page.locator(f"{PASUR_CARD}[data-card='{card}']").press("Enter")
    choices = player.page.locator(".choice")
    expect(choices).to_have_count(8)
    for choice in choices.all():
        expect(choice).to_be_in_viewport(ratio=1)
    assert clipped(player.page) == []
    expect(choices.first).to_have_css("outline-style", "dashed")
    expect(choices.first).to_have_css("outline-offset", "2px")


def test_it_is_nobodys_turn_once_a_match_is_resigned(sit, shared_server):
    match = Match("pasur")
    match.deal(Random(1))
    match.play(match.view(0).legal_moves()[0])
    over = {"status": "finished", "to_act": [], "winners": [0], "resigned": 1, "legal_moves": []}
    player = sit(state_of(shared_server, match, **over))
    player.sees(".verdict")
    assert len(player.cards(".hand")) == 3
    expect(player.page.locator(".seat.acting")).to_have_count(0)
    expect(player.page.locator(".prompt")).to_have_text("")


def drafts(player):
    return player.page.evaluate("Object.keys(localStorage).filter((key) => key.includes('draft')).sort()")


def test_each_table_has_its_own_draft_until_it_is_laid(visit, shared_server):
    player, kept = visit(shared_server.url), {}
    for cards in (1, 2):
        player.page.goto(open_table(shared_server, "chorvoli", ["human", *["easy"] * 3]))
        reach_decision(player)
        for _ in range(cards):
            player.tap(".hand button")
        assert clipped(player.page) == []
        kept[player.page.url] = player.cards(".groups")
    player.page.goto(f"{shared_server.url}/#/lesson/chorvoli")
    player.tap(".hand button")
    for address, cards in kept.items():
        player.page.goto(address)
        player.sees(TOOLBAR)
        assert player.cards(".groups") == cards != []
    other, own = (f"yazdah.chorvoli.draft.{address.rpartition('/')[2]}" for address in kept)
    assert drafts(player) == sorted([other, own])
    player.press("chorvoli.suggest")
    player.tap(LAY)
    player.sees(ONWARD)
    assert drafts(player) == [other]


def test_the_one_draft_of_an_older_release_opens_and_an_abandoned_one_goes(visit, shared_server):
    player = reach_decision(visit(open_table(shared_server, "chorvoli", ["human", *["easy"] * 3])))
    hand, table = player.cards(".hand"), player.page.url.rpartition("/")[2]
    stored = {
        "yazdah.chorvoli.draft": json.dumps({"dealt": f"{table} {''.join(hand)}", "groups": [hand[:2]]}),
        "yazdah.chorvoli.draft.gone": json.dumps({"dealt": "gone AS", "groups": [["AS"]], "saved": 1}),
    }
    player.page.evaluate("(stored) => void Object.assign(localStorage, stored)", stored)
    player.page.reload()
    player.sees(TOOLBAR)
    assert player.cards(".groups") == hand[:2]
    assert drafts(player) == [f"yazdah.chorvoli.draft.{table}"]
