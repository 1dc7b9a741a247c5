"""Asking about a position of each game."""

from playwright.sync_api import expect

VISITS = ["advise"]
THIRTEEN = "AS,AH,AD,KS,QS,JS,9C,8D,7H,KD,6D,2D,3C"


def tour(arrive, server):
    asker = arrive("/#/advise/pasur/rules=traditional&players=3&hand=5C,KS&pool=AC,4D,2S,6H")
    asker.sees(".deck")
    expect(asker.page.locator(".deck-key").last).to_be_in_viewport(ratio=1)
    yield "advice cards", asker
    asker.press("advice.details")
    asker.sees("[name=deal]")
    asker.page.select_option("[name=scores-1]", "55")
    yield "advice details", asker
    asker.press("advice.done")
    asker.press("advice.ask")
    asker.sees(".ranking")
    yield "advice ranked", asker
    asker.tap(".advised[data-key=KS] .button")
    asker.tap(".deck [data-card='5H']")
    asker.sees("[data-key='5Hx2S+4D']")
    yield "advice line", asker

    asker = arrive(f"/#/advise/chorvoli/hand={THIRTEEN}&ask")
    asker.sees(".ranking")
    yield "chorvoli advice ranked", asker
    asker.press("chorvoli.advice.try")
    asker.tap(".few-cards [data-card='AS']")
    yield "chorvoli advice tried", asker
