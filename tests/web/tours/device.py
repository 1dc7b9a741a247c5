"""People who share one device."""

from tests.web.inspection import LONG_NAMES
from tests.web.visitor import DECISION

VISITS = ["here"]


def tour(arrive, server):
    players = arrive("/#/bots/pasur")
    players.page.select_option("[name=seat-1]", "here")
    players.page.fill("[name=name]", LONG_NAMES[0])
    players.page.fill("[name=name-1]", LONG_NAMES[1])
    yield "set-up for one device", players
    players.tap("form .primary")
    players.tap(".hand-over .primary")
    players.sees(DECISION)
    while not players.first_of([".hand-over"]):
        players.step()
    yield "passing the device", players
    players.page.goto(f"{server.url}/#/here/here-0")
    players.reads("error.not_here")
    yield "kept elsewhere", players
