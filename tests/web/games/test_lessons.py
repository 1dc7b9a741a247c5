"""The lessons, whose fixed deals also pin down how the tables behave."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.inspection import NARROW
from tests.web.narrow import clipped
from tests.web.visitor import LAY, ONWARD, PASUR_CARD, TOOLBAR


def card(code):
    return f".table [data-card='{code}']"


def test_the_pasur_lesson(visit, shared_server):
    learner = visit(f"{shared_server.url}/#/lesson/pasur")
    learner.sees(PASUR_CARD)
    learner.tap(card("9C"))
    learner.reads("pasur.lesson.other_card", card="seven of hearts")
    for step in ["eleven", "several", "queen", "lay", "jack", "sur", "lay_again", "choose"]:
        learner.reads(f"pasur.lesson.{step}", n=5)
        learner.tap(".hand .pointed")
    expect(learner.page.locator(".choice")).to_have_count(2)
    expect(learner.page.locator(".near .surs")).to_have_text("1 sur")
    expect(learner.page.locator(".far .last-move .mini")).to_have_accessible_name("five of hearts")
    learner.tap(card("2C"))
    assert learner.page.locator(".pool .lit").count() == 2
    learner.tap(card("3D"))
    expect(learner.page.locator(".sheet tr", has_text="Surs").locator("td")).to_have_text(
        [re.compile(r"^5\s*1 sur$"), "–"]
    )
    learner.tap(ONWARD)
    learner.press("lesson.play")
    learner.page.wait_for_url("**/t/*")


def test_a_capture_is_seen_before_it_leaves_and_a_tap_skips_ahead(visit, shared_server):
    learner = visit(
        f"{shared_server.url}/#/lesson/pasur",
        speed="normal",
        reduced_motion="no-preference",
        before=lambda page: page.clock.install(time=0),
    )
    learner.sees(PASUR_CARD)
    learner.page.clock.pause_at(3600)
    learner.tap(card("7H"))
    learner.reads("pasur.taking.you")
    assert learner.cards(".pool") == ["4C", "QS", "2D", "3H", "7H"]
    expect(learner.page.locator(".pool .lit")).to_have_count(2)
    learner.tap(".prompt")
    assert learner.cards(".pool") == ["QS", "2D", "3H"]
    learner.page.clock.run_for(1000)
    assert learner.cards(".pool") == ["QS", "2D", "3H", "KD"]
    learner.sees(PASUR_CARD)
    expect(learner.page.locator(".ghost")).to_have_count(0)


def test_the_chor_voli_lesson_shows_one_showdown_at_a_time(visit, shared_server):
    learner = visit(
        f"{shared_server.url}/?lang=fa#/lesson/chorvoli",
        speed="normal",
        before=lambda page: page.clock.install(time=0),
    )
    learner.sees(TOOLBAR)
    learner.page.clock.pause_at(3600)
    for kind in ["three_of_a_kind", "straight", "flush", "unrelated"]:
        learner.reads(f"chorvoli.lesson.{kind}")
        for _ in range(3):
            learner.tap(".hand .pointed")
        expect(learner.page.locator(".group.sound").last).to_contain_text(
            learner.text(f"chorvoli.kind.{kind}")
        )
    learner.tap(LAY)
    for winning in ["8S 8H 8D", "AH KH QD", "AC 7C 3C", "AS TD 6C"]:
        learner.sees(".group.turning")
        learner.tap(".carpet")
        assert learner.cards(".group.winner") == winning.split()
        learner.tap(".carpet")
    learner.tap(ONWARD)
    assert learner.cards(".four") == ["AS", "AH", "AC", "AD"]
    learner.tap(".carpet")
    learner.tap(ONWARD)
    learner.reads("lesson.done")


@pytest.mark.cold
def test_arranging_by_tap_and_drag(visit, shared_server):
    player = visit(f"{shared_server.url}/#/lesson/chorvoli")
    player.sees(TOOLBAR)
    touch = player.page.context.new_cdp_session(player.page)

    def drag(source, target):
        boxes = [player.page.locator(selector).bounding_box() for selector in (source, target)]
        start, end = (
            [{"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}] for box in boxes
        )
        for kind, points in [("touchStart", start), ("touchMove", end), ("touchEnd", [])]:
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    assert player.cards(".hand")[:3] == ["AC", "KD", "QS"]
    player.press("chorvoli.sort.suit")
    assert player.cards(".hand")[:3] == ["QS", "8S", "4S"]
    for code in ["8S", "8H", "AC"]:
        player.tap(card(code))
    player.reads("chorvoli.fault.pair")
    drag(card("7C"), card("8S"))
    player.reads("chorvoli.fault.two_suited")
    drag(card("AC"), "[data-group='3']")
    player.sees("[data-group='3'] [data-card=AC]")
    drag(card("7C"), ".hand")
    player.sees(".hand [data-card='7C']")
    for _ in range(3):
        player.press("chorvoli.undo")
    assert player.cards(".groups") == ["AC", "8S", "8H"]
    expect(player.page.locator(LAY)).to_have_count(0)


@pytest.mark.parametrize(
    ("language", "ties", "kickers"), [("en", "later", "false"), ("fa", "earlier", "true")]
)
def test_the_chor_voli_lesson_mends_a_wrong_tap_and_teaches_the_rules_to_come(
    visit, shared_server, language, ties, kickers
):
    learner = visit(
        f"{shared_server.url}/#/lesson/chorvoli",
        locale=language,
        speed="normal",
        before=lambda page: page.clock.install(time=0),
        **NARROW,
    )
    learner.sees(TOOLBAR)
    learner.page.clock.pause_at(3600)
    learner.tap(card("8S"))
    learner.tap(card("2H"))
    learner.reads("chorvoli.lesson.stray", card=learner.text("card.2", suit=learner.text("suit.H")))
    learner.tap(".group .pointed")
    for _ in range(11):
        assert clipped(learner.page) == []
        learner.tap(".hand .pointed")
    learner.tap(LAY)
    learner.sees(".group.turning")
    for _ in range(5):
        learner.tap(".carpet")
    learner.reads(f"chorvoli.rules.ties.{ties}")
    learner.reads(f"chorvoli.lesson.kickers.{kickers}")
    learner.reads("chorvoli.grounds." + {"en": "later.top_card", "fa": "second"}[language])
    assert clipped(learner.page) == []


def test_the_persian_pasur_lesson_counts_as_the_match_will_and_then_falls_silent(visit, shared_server):
    learner = visit(f"{shared_server.url}/#/lesson/pasur", locale="fa", **NARROW)
    for step in ["eleven", "several", "queen", "lay", "jack", "sur", "lay_again", "choose"]:
        learner.reads(f"pasur.lesson.{step}", n="۵")
        learner.sees(".hand .pointed")
        assert clipped(learner.page) == []
        learner.tap(".hand .pointed")
    learner.tap(".choice[data-key='6Hx5H']")
    learner.reads("pasur.lesson.other_cards", cards="دولوی خاج و سه‌لوی خشت")
    learner.tap(".hand .pointed")
    learner.tap(".choice[data-key*='2C']")
    learner.reads("pasur.count.ten_of_diamonds")
    learner.reads("pasur.count.score", n="۶۲")
    learner.tap(ONWARD)
    learner.reads("pasur.rules.surs_cancel")
    expect(learner.page.locator(".coach p")).to_have_text("آموزش پاسور")
    expect(learner.page.locator(".sheet .primary")).to_be_in_viewport(ratio=1)
    assert clipped(learner.page) == []
