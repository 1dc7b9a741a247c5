"""A quick match with a stranger, and the rating that it gives."""

from tests.server.clients import Player, Seeking
from tests.web.touring import FRIEND, OWN_NAME, dialog
from tests.web.visitor import polling

VISITS = ["quick", "ratings.board"]


def tour(arrive, server):
    visitor = arrive("/")
    visitor.tap("[data-game=pasur] .quick")
    visitor.reads("quick.looking")
    yield "waiting", visitor
    stranger = Seeking(server, name=FRIEND)
    visitor.reads("quick.stand_in")
    # The ten seconds in which a stranger must get ready are an outage's worth longer.
    server.skip(30)
    yield "stranger awaited", visitor
    seat = stranger.answer(201)
    other = Player(server, seat["table"], seat["token"])
    other.ready()
    visitor.sees(".board .seat")
    yield from dialog(visitor, "table.react")
    other.send("resign")
    for _ in polling(visitor):
        if visitor.first_of([".rating-outcome p:not(:empty)"]):
            break
    yield "rated result", visitor
    other.close()
    visitor.page.goto(f"{server.url}/me")
    visitor.page.fill("[name=name]", OWN_NAME)
    with visitor.page.expect_response("**/me/listing"):
        visitor.tap("[name=listed]")
    yield "ratings", visitor
    visitor.press("ratings.board")
    visitor.sees(".leaders .own")
    yield "leaderboard", visitor
