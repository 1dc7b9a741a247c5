"""The score pad, by taps on a phone."""

import json

import pytest
from playwright.sync_api import expect

from tests.commands import ROOT
from tests.web.scorer import ADD_ROUND, UNDO, answer, begin, saved_record, score_round, scores
from tests.web.visitor import DESKTOP, Visitor
from yazdah import Match

# 7 for clubs, 5 aces and jacks, 2♣ and 10♦, against 3.
BIG_ROUND = [("clubs", 0), ("singles.0", 5), ("two_of_clubs", 0), ("ten_of_diamonds", 0)]
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => taps++, true)"


def named(name):
    return f"\u2068{name}\u2069"


def test_a_persian_table_keeps_a_score_to_a_win_with_an_undo_a_reload_and_no_connection(visit, shared_server):
    scorer = visit(shared_server.url, locale="fa", service_workers="allow")
    page = scorer.page
    scorer.press("real.title")
    scorer.tap("[href='/#/pad/pasur']")
    page.select_option("[name=dealer]", "0")
    scorer.tap("summary")
    begin(scorer, player_0="سارا", player_1="امید", start_0="۲۰", start_1="۳۱")
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    page.context.set_offline(True)
    scorer.reads("pad.deals", dealer=named("سارا"), leader=named("امید"))

    score_round(scorer, ("sur.0", 1), ("sur.1", 2), *BIG_ROUND)
    assert scores(scorer) == (37, 39)
    scorer.tap(UNDO)
    assert scores(scorer) == (20, 31)
    score_round(scorer, ("ten_of_diamonds", 1))
    assert scores(scorer) == (34, 42)
    scorer.reads("pad.deals", dealer=named("امید"), leader=named("سارا"))

    answer(scorer, *BIG_ROUND[:2])
    page.reload()
    score_round(scorer, *BIG_ROUND[2:])
    assert scores(scorer) == (51, 45)
    scorer.reads("pasur.pad.past_surs", n="۵۰")
    expect(page.locator("[name='sur.0']")).to_have_count(0)

    score_round(scorer, ("early", 1), ("clubs", 0), ("singles.0", 3))
    expect(page.locator(".pad .warning")).to_have_text(scorer.text("pasur.pad.not_full", n="۶۲"))
    score_round(scorer, ("two_of_clubs", 0), ("singles.1", 1))
    scorer.reads("result.won", names=named("سارا"))
    match = Match.load(saved_record(scorer))
    assert (match.scores, match.winners, match.players) == (scores(scorer), (0,), ("سارا", "امید"))
    assert match.rounds == ((20, 31), (14, 11), (17, 3), (12, 1))
    assert [logged.state.leader for logged in match.log[1:]] == [1, 0, 1]
    assert str(match.date) == page.evaluate("new Date().toLocaleDateString('sv')")

    scorer.press("result.rematch")
    assert scores(scorer) == (0, 0)
    scorer.press("real.title")
    expect(page.locator(".kept b + b")).to_have_text(["۰، ۰", "۶۳، ۴۶"])


def test_the_longest_ordinary_round_takes_eleven_taps_and_must_add_up(visit, shared_server):
    """Four play alone, each has surs, and the ten of diamonds scores."""
    scorer = visit(f"{shared_server.url}/#/pad/pasur")
    page = scorer.page
    scorer.tap("[name=players][value='4']")
    page.get_by_text(scorer.text("setup.house_rules"), exact=True).tap()
    begin(scorer, ten_of_diamonds="3")
    page.evaluate(COUNT_TAPS)
    surs = [(f"sur.{side}", n) for side, n in enumerate([3, 1, 2, 1])]
    singles = [(f"singles.{side}", n) for side, n in enumerate([1, 2, 4])]
    score_round(scorer, *surs, ("clubs", -1), *singles, ("two_of_clubs", 1), ("ten_of_diamonds", 3))
    assert (scores(scorer), page.evaluate("taps")) == ((16, 9, 14, 9), 11)

    scorer.tap(UNDO)
    score_round(scorer, ("singles.3", 2))
    expect(page.locator(".pad .warning")).to_have_text(scorer.text("pasur.pad.singles_wrong", n=9, of=8))
    for _ in range(2):
        scorer.tap(UNDO)
    scorer.tap(ADD_ROUND)
    scorer.reads("pad.unanswered", question="Ten of diamonds")
    expect(page.locator("[name=ten_of_diamonds]").first).to_be_focused()
    assert scores(scorer) == (0, 0, 0, 0)


@pytest.mark.cold
def test_two_tabs_share_a_pad_and_one_that_slept_writes_over_nothing(visit, shared_server):
    one = visit(f"{shared_server.url}/#/pad/chorvoli")
    begin(one)
    other = Visitor(one.page.context.new_page(), shared_server.url)
    other.page.add_init_script(
        "addEventListener('storage', (event) => window.asleep && event.stopImmediatePropagation())"
    )
    other.page.goto(one.page.url)
    score_round(one, ("four", 1), ("holder", 2))
    expect(other.page.locator(".pad-scores dd").nth(2)).to_have_text("3")

    other.page.evaluate("window.asleep = true")
    score_round(one, *((f"coin.{coin}", seat) for coin, seat in enumerate([0, 0, 1, 3])))
    answer(other, ("coin.0", 1))
    other.reads("pad.other_tab")
    assert scores(other) == scores(one) == (0, -1, 2, -1)

    other.page.goto(f"{shared_server.url}/#/pad/chorvoli")
    begin(other)
    one.page.reload()
    assert (scores(one), scores(other), other.faults) == ((0, -1, 2, -1), (0, 0, 0, 0), [])


def test_a_double_click_acts_once_and_a_browser_that_keeps_nothing_says_so(visit, shared_server):
    refuse = "Storage.prototype.setItem = () => { throw new Error('full'); }"
    scorer = visit(f"{shared_server.url}/#/pad/pasur/gone", **DESKTOP)
    page = scorer.page
    scorer.reads("pad.missing")
    page.evaluate(f"() => {{ {refuse} }}")
    page.dblclick("form .primary")
    scorer.reads("pad.unsaved")
    page.dblclick("[name='sur.1'][value='1']")
    for question, value in BIG_ROUND[:3]:
        page.check(f"[name='{question}'][value='{value}']")
    page.dblclick(ADD_ROUND)
    assert scores(scorer) == (14, 8)
    expect(page.locator(".pad :checked, .notice")).to_have_count(0)


def test_the_pads_of_an_earlier_release_open_and_go_on(visit, shared_server):
    stored = json.loads((ROOT / "tests" / "formats" / "pads-1.json").read_text(encoding="utf-8"))
    scorer = visit(shared_server.url)
    page = scorer.page
    page.evaluate(
        "(stored) => { for (const key in stored) localStorage[key] = JSON.stringify(stored[key]); }", stored
    )
    scorer.press("real.title")
    scorer.tap(".kept[href*=pasur]")
    assert scores(scorer) == (37, 39)
    score_round(scorer, *BIG_ROUND[2:])
    assert scores(scorer) == (59, 42)
    assert Match.load(saved_record(scorer)).players == ("سارا", "Player 2")

    scorer.press("real.title")
    scorer.tap("[data-key=pad] summary")
    scorer.tap(".kept[href*=chorvoli]")
    assert Match.load(saved_record(scorer)).winners == (2,)
    scorer.tap(UNDO)
    assert scores(scorer) == (-1, -1, 3, -1)
    expect(page.locator(".pad :checked")).to_have_count(4)
    page.goto(f"{shared_server.url}/#/pad/pasur")
    expect(page.locator("[name=player-0]")).to_have_value("سارا")
    expect(page.locator("[name=rules][value=traditional]")).to_be_checked()
