"""A table of friends from the waiting room to the result, and then the host's own things."""

from urllib.parse import urlsplit

from tests.web.company import confirm
from tests.web.inspection import LONG_NAMES
from tests.web.touring import FRIEND, OWN_NAME, close, dialog
from tests.web.visitor import open_table, reach_decision

VISITS = [
    "lobby.change",
    "away.title",
    "table.react",
    "chat.mute",
    "report.title",
    "table.menu",
    "home.rules",
    "alerts.title",
    "invite.watch",
    "invite.private",
    "leave.title",
    "resign.title",
    "relink.make",
    "relink.title",
    "deal.title",
    "ratings.hint",
    "review.hint",
    "me",
    "me.link",
    "me.code",
    "me.sign_out",
    "me.delete",
]


def tour(arrive, server):
    seats = ["human", "human", "easy", "human"]
    link = open_table(server, "pasur", seats, name=OWN_NAME, rules="traditional", clock=86400)
    address = urlsplit(link).path
    host, guest = arrive(link.removeprefix(server.url)), arrive(address)
    guest.sees("[name=name]")
    yield "waiting room of a newcomer", guest
    guest.join(FRIEND)
    for visitor, words in [(guest, FRIEND * 2), (host, "سلام، خوش آمدید!")]:
        visitor.page.fill(".chat input", words)
        visitor.press("chat.send")
    guest.sees(".chat li + li")
    yield "waiting room of a guest", guest
    host.sees(".qr path[d^=M]")
    yield "waiting room of the host", host
    host.tap(".roll li:nth-child(4) button")
    yield "seat", host
    close(host)
    server.http.post(f"/api/tables/{address[3:]}/seats", json={"name": LONG_NAMES[2]}).raise_for_status()
    host.press("setup.start")
    yield "someone is away", host
    host.press("away.stand_in")
    host.sees(".board .seat")
    yield "table with a clock", host
    host.tap("[data-key=chat]")
    yield "chat", host
    yield from dialog(host, "table.react")
    yield from dialog(host, "chat.mute")
    host.press("chat.mute")
    host.press("report.open")
    host.press("report.send")
    host.sees("dialog .warning")
    yield "report", host
    close(host)
    host.press("chat.close")
    yield from dialog(host, "table.menu")
    for key in [
        "home.rules",
        "alerts.title",
        "invite.watch",
        "invite.private",
        "leave.title",
        "resign.title",
    ]:
        yield from dialog(host, "table.menu", key)

    guest.page.goto("about:blank")
    host.sees("[data-seat='1'] .icon-unplugged")
    server.skip(301)
    host.sees(".offers")
    yield "offer to cover", host
    host.press("table.menu")
    host.tap(f"dialog .button:has-text('{FRIEND}')")
    yield "asked about a fresh link", host
    host.press("relink.make")
    fresh = host.page.inner_text("dialog code")
    yield "fresh link", host
    close(host)
    guest.page.goto(fresh)
    guest.sees(".warning")
    guest.press("table.menu")
    guest.press("leave.title")
    guest.tap("dialog .primary")
    guest.sees(".game-tile")
    guest.page.goto(server.url + address)
    guest.reads("table.left")
    yield "covered", guest

    host.press("table.menu")
    host.press("resign.title")
    host.tap("dialog .primary")
    host.sees(".deal-verdict[data-outcome]")
    yield "result", host
    host.press("deal.title")
    host.tap("dialog summary")
    yield "deal", host
    close(host)
    yield from own_things(host, server)


def own_things(player, server):
    page = player.page
    page.goto(f"{server.url}/#/bots/chorvoli")
    player.set_up(rounds="1")
    page.goto(open_table(server, "pasur", ["human", "easy"], name=OWN_NAME))
    reach_decision(player)
    yield from dialog(player, "review.hint")
    confirm(player, "review.hint")
    player.sees(".reason")
    yield "hint", player
    close(player)
    page.goto(server.url)
    player.sees(".recovery-offer")
    yield "home with matches", player
    player.press("me.title")
    player.sees(".devices")
    yield "me", player
    player.press("me.link")
    link = page.inner_text("dialog code")
    yield "link for a device", player
    close(player)
    for key in ["me.code.first", "me.code.new", "me.sign_out", "me.delete"]:
        yield from dialog(player, key)
    player.press("me.enter")
    page.fill("[name=code]", "۱۲")
    player.press("me.switch.go")
    player.sees("dialog .warning")
    yield "wrong code", player
    page.goto("about:blank")
    page.goto(link)
    player.sees("dialog")
    yield "link opened", player
    player.press("me.switch.go")
    player.reads("me.switch.has_matches")
    yield "matches of this device", player
