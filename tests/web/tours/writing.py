"""Writing down each game, and the examples beside the box for pasting."""

from tests.web.inspection import LONG_NAMES
from tests.web.touring import dialog
from tests.web.writer import begin, pick

VISITS = ["write", "write.use_example"]


def tour(arrive, server):
    writer = arrive("/#/write/pasur")
    page = writer.page
    writer.tap("[name=rules][value=traditional]")
    for seat, name in enumerate(LONG_NAMES[:2]):
        page.fill(f"[name=player-{seat}]", name)
    writer.tap("summary")
    page.fill("[name=start-1]", "61")
    begin(writer)
    pick(writer, "AC", "AS", "9D", "KD", "QC", "TH")
    yield "a choice of captures", writer
    writer.tap(".write-choices button")
    yield "an early finish", writer
    writer.tap(".write-history summary")
    writer.tap(".write-history button")
    yield "mending a card", writer
    page.goto(f"{server.url}/#/write/chorvoli")
    begin(writer)
    writer.tap(".write-start summary")
    yield "a starting score", writer
    pick(writer, "AS", "KS", "QS", "2C", "2D", "9H")
    yield "groups", writer
    writer.press("chorvoli.write.four")
    pick(writer, "7H")
    yield "four of a kind", writer
    writer.press("write.next")
    for group in ("2C 3C 4C", "2D 3D 4D", "2H 3H 4H", "2S 3S 4S"):
        pick(writer, *group.split())
        writer.press("chorvoli.write.done")
    yield "discards", writer
    page.goto(f"{server.url}/#/review")
    page.fill("textarea", "…")
    writer.tap(".example summary")
    yield "an example record", writer
    yield from dialog(writer, "write.use_example")
