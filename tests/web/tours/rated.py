"""A quick match with a stranger, and the rating that it gives."""

from tests.server.clients import Player, Seeking, await_queue
from tests.web.touring import FRIEND, OWN_NAME, dialog

VISITS = ["quick", "ratings.board"]


def tour(arrive, server):
    visitor = arrive("/")
    visitor.tap("[data-game=pasur] .quick")
    visitor.reads("quick.looking")
    yield "waiting", visitor
    stranger = Seeking(server, name=FRIEND)
    await_queue(server, 2)
    server.skip(2)
    visitor.reads("quick.stand_in")
    # This is an outage, which gives the stranger longer to get ready.
    server.skip(30)
    yield "stranger awaited", visitor
    seat = stranger.answer(201)
    other = Player(server, seat["table"], seat["token"])
    other.ready()
    visitor.sees(".board .seat")
    yield from dialog(visitor, "table.react")
    other.send("resign")
    visitor.sees(".rating-outcome p:not(:empty)")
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
