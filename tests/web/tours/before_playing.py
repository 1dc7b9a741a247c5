"""Home, the rules and the setup forms."""

import re

from tests.web.touring import OWN_NAME, dialog
from tests.web.visitor import open_table

VISITS = ["home", "rules", "bots", "friends", "settings.title", "matches.forget"]


def tour(arrive, server):
    visitor = arrive("/")
    page = visitor.page
    visitor.sees(".game-tile")
    yield "home", visitor
    yield from dialog(visitor, "settings.title")
    for game in ["pasur", "chorvoli"]:
        page.goto(f"{server.url}/#/rules/{game}")
        visitor.reads("rules.title", game=visitor.text(f"{game}.title"))
        yield f"rules of {game}", visitor
    page.goto(f"{server.url}/#/bots/chorvoli")
    visitor.tap("summary")
    yield "setup with bots", visitor
    page.goto(f"{server.url}/#/friends/pasur")
    page.fill("[name=name]", OWN_NAME)
    visitor.tap("[name=players][value='4']")
    visitor.tap("summary")
    page.select_option("[name=clock]", "60")
    page.select_option("[name=last_deal_sur]", "cancel")
    page.fill("[name=target]", "۶۰۰")
    yield "setup with friends", visitor
    page.goto(f"{server.url}/t/nowhere")
    visitor.reads("link.gone")
    yield "no such table", visitor
    page.goto(f"{server.url}/r/nowhere")
    visitor.sees(".warning")
    yield "no such review", visitor
    # A seat that no player could adopt is this browser's alone, so removing it asks first.
    visitor = arrive("/")
    visitor.page.route(re.compile("/api/(players|me/seats)"), lambda route: route.abort())
    visitor.page.goto(open_table(server, "pasur", ["human", "human"]))
    visitor.sees(".roll")
    visitor.press("common.home")
    visitor.tap(".matches .icon-close")
    visitor.sees("dialog")
    yield "forgetting a match", visitor
