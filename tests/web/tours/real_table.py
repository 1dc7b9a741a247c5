"""The real table's hub, a match's setup and the score pad."""

from tests.web.inspection import LONG_NAMES
from tests.web.scorer import answer, begin, score_round
from tests.web.touring import dialog

VISITS = ["real", "pad", "real.remove"]


def tour(arrive, server):
    scorer = arrive("/#/pad/pasur")
    page = scorer.page
    scorer.tap("[name=players][value='4']")
    scorer.tap("[name=rules][value=traditional]")
    for seat, name in enumerate(LONG_NAMES):
        page.fill(f"[name=player-{seat}]", name)
    scorer.tap("summary")
    page.fill("[name=start-0]", "۷۰")
    yield "setup of a real match", scorer
    begin(scorer, start_0="۵۵")
    answer(scorer, ("sur.1", 1), ("singles.0", 5), ("singles.1", 4))
    yield "pasur pad that does not add up", scorer
    score_round(scorer, ("singles.1", 3), ("clubs", 0), ("two_of_clubs", 0), ("ten_of_diamonds", 1))
    yield "pasur pad won", scorer
    page.goto(f"{server.url}/#/pad/chorvoli")
    begin(scorer)
    score_round(scorer, ("four", 1), ("holder", 2))
    yield "chorvoli pad", scorer
    scorer.press("real.title")
    scorer.tap("summary")
    yield "real table", scorer
    yield from dialog(scorer, "real.remove")
