"""Talking at a table, and being called back to it."""

import pytest
from playwright.sync_api import expect

from tests.web.company import begin, faults_on, gather, named
from tests.web.visitor import HOME_NETWORK_HOST, PASUR_CARD, open_table, reach_decision

FIELD = ".chat input"
MARKUP = "<img src=x onerror=alert(1)> &amp;"
COVERED = """() => {
    const chat = document.querySelector(".chat").getBoundingClientRect();
    return [...document.querySelectorAll(".board .card")].map((card) => card.getBoundingClientRect())
        .filter((card) => card.bottom > chat.top && card.right > chat.left && card.left < chat.right).length;
}"""
# A tab that the test can hide, whose notifications are only noted.
BACKGROUND = """
    window.away = false;
    Object.defineProperty(document, "hidden", { get: () => away });
    window.notes = [];
    window.Notification = class {
        static permission = "default";
        static requestPermission = async () => (Notification.permission = "granted");
        constructor(title) { notes.push(title); }
        close() { notes.push("closed"); }
    };
"""


def say(visitor, text):
    visitor.page.fill(FIELD, text)
    visitor.page.press(FIELD, "Enter")


def said(visitor, text):
    say(visitor, text)
    expect(visitor.page.locator(FIELD)).to_have_value("")


def lines(visitor):
    return expect(visitor.page.locator(".chat li span"))


def test_words_stay_text_and_are_kept_for_the_seated_alone(visit, shared_server):
    sara, omid = gather(visit, shared_server, guest={"locale": "fa", "color_scheme": "dark"})
    said(sara, MARKUP)
    said(omid, "سلام Sara!")
    lines(sara).to_have_text([MARKUP, "سلام Sara!"])
    directions = "all => all.map((line) => getComputedStyle(line).direction)"
    for visitor in (sara, omid):
        assert visitor.page.locator(".chat li span").evaluate_all(directions) == ["ltr", "rtl"]
    assert faults_on(omid) == []

    # The match begins in the middle of a sentence.
    omid.page.fill(FIELD, "one")
    sara.press("setup.start")
    omid.sees(".board .seat")
    omid.page.keyboard.type(" two ")
    expect(omid.page.locator(FIELD)).to_have_value("one two ")
    omid.page.reload()
    omid.press("chat.title")
    lines(omid).to_have_count(2)
    omid.press("chat.send")
    expect(sara.page.locator(".unread")).to_have_text("1")
    expect(sara.page.locator("#spoken")).to_contain_text("one two")
    sara.tap("[data-key=chat]")
    expect(sara.page.locator(".unread")).to_have_count(0)
    assert len(omid.cards(".hand")) == 4
    assert faults_on(sara) + faults_on(omid) == []

    watcher = visit(sara.page.url)
    watcher.sees(".pool .card")
    expect(watcher.page.locator("[data-key=chat], .chat")).to_have_count(0)


@pytest.mark.cold
def test_limits_are_explained_and_no_draft_is_lost(visit, shared_server):
    sara, omid = gather(visit, shared_server)
    say(sara, "🃏" * 203)
    sara.reads("chat.too_long", most=200, n=3)

    sara.page.context.set_offline(True)
    sara.reads("link.offline")
    say(sara, "later")
    sara.press("chat.send")
    sara.reads("chat.later")
    sara.page.context.set_offline(False)
    expect(sara.page.locator(FIELD)).to_have_value("")
    lines(omid).to_have_text(["later"])

    refused = sara.page.evaluate("""async () => {
        const field = document.querySelector(".chat input");
        for (let n = 1; !document.querySelector(".chat-status").textContent; n++) {
            field.value = `line ${n}`;
            field.dispatchEvent(new Event("input"));
            field.form.requestSubmit();
            while (field.value && !document.querySelector(".chat-status").textContent)
                await new Promise(requestAnimationFrame);
        }
        return field.value;
    }""")
    sara.reads("chat.too_fast")
    assert refused.startswith("line ")
    expect(omid.page.locator(".chat ol")).not_to_contain_text(refused)


def test_muting_is_remembered_and_the_chat_covers_no_card(visit, shared_server):
    sara, omid = begin(visit, shared_server, "chorvoli")
    reach_decision(sara)
    for visitor in (sara, omid):
        visitor.press("chat.title")
    said(omid, "before")
    sara.press("chat.mute")
    sara.page.get_by_role("switch", name=named("chat.mute_one", sara, name="Omid")).tap()
    assert faults_on(sara) == []
    sara.page.reload()
    sara.press("chat.title")
    omid.press("table.react")
    omid.press("reaction.hurry")
    said(omid, "after")
    said(sara, "mine")
    lines(sara).to_have_text(["mine"])
    expect(sara.page.locator("#spoken")).not_to_contain_text("Omid")

    omid.press("chat.mute")
    omid.page.get_by_role("switch", name="Mute everyone").tap()
    lines(omid).to_have_text(["before", "after"])

    # The second is what a keyboard leaves of the first.
    sara.page.focus(FIELD)
    for width, height in [(320, 568), (320, 330), (640, 360), (1280, 800)]:
        sara.page.set_viewport_size({"width": width, "height": height})
        expect(sara.page.locator(FIELD)).to_be_in_viewport(ratio=0.9)
        expect(sara.page.locator(".hand .card").last).to_be_in_viewport()
        assert sara.page.evaluate(COVERED) == 0
    sara.page.keyboard.press("Escape")
    expect(sara.page.locator("[data-key=chat]")).to_be_focused()


def test_a_hidden_tab_calls_by_its_title_and_notifies_only_when_asked(visit, shared_server):
    sara, omid = begin(visit, shared_server, guest={"before": lambda page: page.add_init_script(BACKGROUND)})

    def play(visitor):
        hand = visitor.cards(".hand")
        while visitor.cards(".hand") == hand:
            visitor.step()

    def hide(hidden):
        omid.page.evaluate(f"away = {int(hidden)}; document.dispatchEvent(new Event('visibilitychange'))")

    def called_back():
        hide(True)
        expect(omid.page).to_have_title("Pasur · Yazdah")
        play(sara)
        expect(omid.page).to_have_title("● Your turn")
        hide(False)
        expect(omid.page).to_have_title("Pasur · Yazdah")
        play(omid)
        sara.sees(PASUR_CARD)

    called_back()
    assert omid.page.evaluate("notes") == []
    omid.press("table.menu")
    omid.press("alerts.title")
    omid.tap("[name=alerts][value=on]")
    assert faults_on(omid) == []
    omid.press("common.close")
    called_back()
    assert omid.page.evaluate("notes") == ["Your turn", "closed"]


def test_plain_http_says_that_it_has_no_notifications_and_bots_have_no_chat(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human", "easy"])
    player = visit(link.replace("127.0.0.1", HOME_NETWORK_HOST))
    player.press("table.menu")
    player.press("alerts.title")
    player.reads("alerts.cannot")
    expect(player.page.locator("[data-key=chat]")).to_have_count(0)
