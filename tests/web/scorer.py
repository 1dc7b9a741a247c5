"""Someone who keeps the score of a real match on the pad. An answer is a question's name and a number."""

from playwright.sync_api import expect

from yazdah.support.text import normalised

SWITCHES = {"early", "last_deal", "four"}
ADD_ROUND = "[data-key=count]"
UNDO = "[data-key=undo]"


def begin(visitor, **fields):
    """Types into the open setup form, and sends it."""
    for name, text in fields.items():
        visitor.page.fill(f"[name={name.replace('_', '-') if name[-1].isdigit() else name}]", text)
    visitor.press("real.begin")
    visitor.sees(".pad-scores")


def answer(visitor, *answers):
    for question, value in answers:
        visitor.tap(f"[name='{question}']" + ("" if question in SWITCHES else f"[value='{value}']"))


def score_round(visitor, *answers):
    answer(visitor, *answers)
    visitor.tap(ADD_ROUND)


def scores(visitor):
    expect(visitor.page.locator(".pad-scores")).to_be_visible()
    return tuple(int(normalised(text)) for text in visitor.page.locator(".pad-scores dd").all_inner_texts())


def saved_record(visitor):
    with visitor.page.expect_download() as download:
        visitor.press("pad.save")
    return download.value.path()
