"""Every screen and dialog on the narrowest phone, in both languages, with the longest names.

With `--screenshots FOLDER`, each is also saved in both themes.
"""

import json
import re
from itertools import count
from random import Random
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.matches import played
from tests.web.inspection import LONG_NAMES, NARROW, latin, overflow, small_targets, violations
from tests.web.visitor import (
    DECISION,
    LAY,
    ONWARD,
    PASUR_CARD,
    TOOLBAR,
    VERDICT,
    open_record,
    open_table,
    polling,
    reach_decision,
)
from yazdah import Match
from yazdah.server.api.page import PACKAGE

ROUTES = json.loads((PACKAGE / "web" / "routes.json").read_text())
DIALOGS = {
    key
    for module in PACKAGE.rglob("*.js")
    for key in re.findall(r'(?:openDialog|confirm\w*)\("([\w.]+)"', module.read_text(encoding="utf-8"))
}
OWN_NAME, FRIEND, *_ = LONG_NAMES
# A pause then lasts until it is skipped, while axe's own timers still run.
HOLD_PAUSES = "{ const set = setTimeout; setTimeout = (work, ms) => set(work, ms > 150 ? 1e9 : ms); }"
WRONG_MOVE = "KSxAD"
BUSY = "[data-busy], .emblem.turning, progress"


def dialog(visitor, *keys):
    """Presses these in turn, and yields at the dialog that opens."""
    for key in keys:
        visitor.press(key)
    visitor.sees("dialog")
    yield keys[-1], visitor
    close(visitor)


def close(visitor):
    # A quick tap where the opening button was would be taken for half of a double tap.
    visitor.page.keyboard.press("Escape")
    expect(visitor.page.locator("dialog")).to_have_count(0)


def before_playing(arrive, server):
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


def lessons(arrive, server):
    learner = arrive("/#/lesson/pasur")
    learner.sees(PASUR_CARD)
    for step in range(1, 9):
        learner.sees(".hand.live .pointed")
        yield f"pasur lesson {step}", learner
        learner.tap(".hand .pointed")
    learner.tap(".choice[data-key='6Hx5H']")
    learner.sees(".notice")
    yield "pasur lesson corrected", learner
    learner.tap(".hand .pointed")
    learner.tap(".choice[data-key*='2C']")
    learner.sees(ONWARD)
    yield "pasur lesson count", learner
    learner.tap(ONWARD)
    learner.reads("lesson.done")
    yield "pasur lesson done", learner

    learner = arrive("/#/lesson/chorvoli", held=True)
    for step in range(1, 5):
        learner.sees(".hand .pointed")
        yield f"chorvoli lesson {step}", learner
        for _ in range(3):
            learner.tap(".hand .pointed")
    yield "chorvoli lesson laid out", learner
    learner.tap(LAY)
    for step in range(1, 5):
        learner.sees(".group.turning")
        learner.tap(".carpet")
        yield f"chorvoli lesson showdown {step}", learner
        learner.tap(".carpet")
    yield "chorvoli lesson count", learner
    learner.tap(ONWARD)
    learner.sees(".four")
    yield "chorvoli lesson four of a kind", learner
    learner.tap(".carpet")
    learner.tap(ONWARD)
    learner.reads("lesson.done")
    yield "chorvoli lesson done", learner


def many_captures():
    """Four players avoid capturing until one card has six ways to, or more."""
    for seed in count():
        match = Match("pasur", 4, rules="traditional")
        match.deal(Random(seed))
        while match.to_act:
            moves = match.view(match.to_act[0]).legal_moves()
            cards = [move.card for move in moves]
            if cards.count(card := max(cards, key=cards.count)) >= 6:
                return match, card
            match.play(min(moves, key=lambda move: len(move.taken)))
    return None


def in_play(game, players, moves):
    match, rng = Match(game, players, rules="traditional"), Random(1)
    match.deal(rng)
    for _ in range(moves):
        match.play(rng.choice(match.view(match.to_act[0]).legal_moves()))
    return match


def state_of(server, match, **changes):
    """What the seat to act would be sent, at a table of people with long names."""
    rounds = [
        {"deck": " ".join(map(str, logged.deck)), "moves": list(map(str, logged.moves))}
        for logged in match.log
    ]
    asked = {"game": match.game, "rules": match.rules, "players": len(match.players), "rounds": rounds}
    answer = server.http.post(
        "/api/practice", json=asked | {"options": match.options.as_dict(), "seat": (*match.to_act, 0)[0]}
    )
    state = answer.raise_for_status().json()
    seats = [
        seat | {"name": name, "connected": True}
        for seat, name in zip(state["seats"], LONG_NAMES, strict=False)
    ]
    return state | {"seats": seats, "status": "playing", "turn": 1} | changes


def skip_to(player, selector):
    for _ in polling(player):
        if player.first_of([selector]):
            return
        player.page.keyboard.press("Escape")


def boards(arrive, server):
    player, states = arrive("/", held=True), []
    page = player.page
    page.route_web_socket(
        "**/socket", lambda socket: socket.on_message(lambda _: socket.send(json.dumps(states[-1])))
    )

    def sit(match, **changes):
        table = f"shown{len(states)}"
        states.append(state_of(server, match, table=table, **changes))
        page.goto(f"{server.url}/t/{table}")
        player.sees(".board .seat")

    for players in (2, 3, 4):
        sit(in_play("pasur", players, 30))
        yield f"pasur for {players}", player
    sit(in_play("chorvoli", 4, 2))
    yield "chorvoli", player
    match, card = many_captures()
    sit(match)
    player.tap(f"{PASUR_CARD}[data-card='{card}']")
    player.sees(".choice")
    yield "many captures", player
    for game, players, rules in [
        ("pasur", 4, "basic"),
        ("pasur", 4, "traditional"),
        ("chorvoli", 4, "basic"),
    ]:
        sit(played(game, players, rules, seed=1), turn=0)
        if game == "chorvoli":
            skip_to(player, ".group.winner")
            yield "showdown", player
        skip_to(player, ONWARD)
        yield f"sheet of {rules} {game}", player
        player.press("table.moves")
        yield f"moves of {rules} {game}", player
    sit(played("pasur", 4, "basic", seed=1, target=1), status="finished", seat=None)
    player.sees(VERDICT)
    yield "result for a spectator", player


def among_friends(arrive, server):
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


def reviews(arrive, server):
    reader = arrive("/#/review")
    page = reader.page
    page.fill("textarea", played().dumps().replace("moves = [", f'moves = ["{WRONG_MOVE}", ', 1))
    reader.press("review.open_match")
    reader.sees(".fault")
    yield "record with an error", reader
    for game, options in [("pasur", {}), ("chorvoli", {"rounds": 1})]:
        match = Match(game, LONG_NAMES, rules="basic", options=options)
        match.deal(rng := Random(1))
        while match.to_act:
            match.play(rng.choice(match.view(match.to_act[0]).legal_moves()))
        open_record(reader, server, match.dumps())
        expect(page.locator("progress")).to_have_count(0)
        reader.tap(".turning-point")
        reader.tap("summary")
        yield f"review of {game}", reader
        reader.press("review.retry")
        reader.sees(DECISION)
        yield f"retry of {game}", reader
    reader.sees(TOOLBAR)
    hand = set(reader.cards(".hand"))
    reader.lay(next(str(move) for move in match.log[0].moves if set(map(str, move.cards)) <= hand))
    reader.sees(".retried")
    yield "grade", reader
    reader.press("review.show_best")
    yield "best move", reader


def route_of(address):
    """The most exact route that the address begins with."""
    place = "/" + address.split("/", 3)[3]
    patterns = {name: re.sub(r"\{\w+}", "[^/#]+", route["address"]) for name, route in ROUTES.items()}
    fitting = [name for name, pattern in patterns.items() if re.match(pattern, place)]
    return max(fitting, key=lambda name: len(patterns[name]))


def photograph(page, folder, name):
    usual = page.get_attribute("html", "data-theme")
    for theme in sorted(["light", "dark"], key=usual.__eq__):
        page.evaluate("(theme) => document.documentElement.dataset.theme = theme", theme)
        page.screenshot(path=folder / theme / f"{name}.png", full_page=not page.locator("dialog").count())


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("fa", "dark")])
def test_every_screen_fits_is_accessible_and_speaks_one_language(
    visit, skipping_server, pytestconfig, language, theme
):
    def arrive(path, held=False):
        pauses = {"speed": "slow", "before": lambda page: page.add_init_script(HOLD_PAUSES)} if held else {}
        return visit(skipping_server.url + path, locale=language, color_scheme=theme, **NARROW | pauses)

    faults, routes, dialogs = {}, set(), set()
    for part in [before_playing, lessons, boards, among_friends, reviews]:
        for screen, visitor in part(arrive, skipping_server):
            page = visitor.page
            expect(page.locator(BUSY)).to_have_count(0)
            routes.add(route_of(page.url))
            dialogs.update(page.locator(".dialog-head h2").evaluate_all("all => all.map(({ id }) => id)"))
            faults[screen] = overflow(page) + small_targets(page) + violations(page)
            faults[screen] += latin(page, typed=WRONG_MOVE) if language == "fa" else []
            if folder := pytestconfig.option.screenshots:
                photograph(page, folder / language, f"{len(faults):02} {screen}".replace(" ", "-"))
            page.locator(".notice").evaluate_all("all => all.forEach((notice) => notice.remove())")
    faults["not visited"] = sorted((ROUTES.keys() - routes) | (DIALOGS - dialogs))
    assert [f"{screen}: {fault}" for screen, found in faults.items() for fault in found] == []


@pytest.mark.parametrize(
    ("markup", "style", "fault"),
    [
        ("", "width: 400px; height: 1px", "the page scrolls sideways"),
        ("", "position: fixed; left: -9px; width: 20px; height: 20px", "off screen"),
        ("یک خط بلند", "width: 20px; overflow: hidden; white-space: nowrap", "leaves"),
        ("یک خط بلند", "height: 4px; overflow: hidden", "leaves"),
        ("یک خط", "width: 20px; overflow: hidden; white-space: nowrap; text-overflow: ellipsis", "shortened"),
        ("یک word", "", "Latin"),
        ("دور 2", "", "Latin"),
        ("<i aria-label='Close'></i>", "", "Latin"),
        ("<i title='Close'></i>", "", "Latin"),
    ],
)
def test_a_planted_fault_is_found(visit, shared_server, markup, style, fault):
    visitor = visit(shared_server.url, locale="fa", **NARROW)
    visitor.sees(".game-tile")
    plant = """([innerHTML, style]) => document.body
        .appendChild(Object.assign(document.createElement("div"), { innerHTML })).style.cssText = style"""
    visitor.page.evaluate(plant, [markup, style])
    assert fault in " ".join(overflow(visitor.page) + latin(visitor.page))
