"""The deal check in the page, which is always reached over plain HTTP here."""

import hashlib
import json
import re
from random import Random

import pytest
from playwright.sync_api import expect

from tests.server.clients import Player, create, join, play, record_text, start
from tests.serving import Server
from tests.web.visitor import DECISION, HOME_NETWORK_HOST, TEXTS, VERDICT, open_table, polling
from yazdah import Match
from yazdah.fairness import bound_nonce, commitment_to, fair_deck
from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site

ASSETS = Site(PACKAGE).root
SOLO = {"pasur": ["human", "easy"], "chorvoli": ["human", "easy", "easy", "easy"]}


def at_home(address):
    return address.replace("127.0.0.1", HOME_NETWORK_HOST)


class Seat:
    """A page at a table, whose states pass through `lie`. Its moves are made over the wire."""

    def __init__(self, visit, server, link, lie=lambda state: {}, record=None, **more):
        self.table, self.token = re.search("/t/([^#]+)(?:#token=(.+))?", link).groups()
        self.server, self.lie, self.states = server, lie, []

        def prepare(page):
            page.route_web_socket("**/socket", self._intercept)
            if record:
                page.route("**/record", lambda route: route.fulfill(body=record(self.record())))

        self.visitor = visit(at_home(link), before=prepare, **more)
        self.page = self.visitor.page

    def _intercept(self, socket):
        def forward(text):
            message = json.loads(text)
            if message["type"] == "state":
                self.states.append(message)
                message = message | self.lie(message)
            socket.send(json.dumps(message))

        socket.connect_to_server().on_message(forward)

    def record(self):
        return record_text(self.server, self.table)

    def until(self, holds):
        for _ in polling(self.visitor):
            self.visitor.first_of([])  # Playwright hands messages over only while it is being called.
            if self.states and holds(self.states[-1]):
                return self.states[-1]
        return None

    def finish(self, moves=10_000):
        """Resigns if the moves run out."""
        self.until(lambda state: state["status"] != "waiting")
        player = Player(self.server, self.table, self.token)
        if not play([player], moves)["winners"]:
            player.send("resign")
        self.until(lambda state: state["winners"])
        player.close()
        return self

    def verdict(self):
        for _ in polling(self.visitor):
            if self.visitor.first_of([VERDICT]):
                break
            self.visitor.step()
        self.visitor.press("deal.title")
        return self.page.locator("dialog .deal-verdict")

    def is_told(self, key, **values):
        expect(self.verdict()).to_have_text(self.visitor.text(key, **values))

    def is_told_of_limits(self, *keys):
        verdict = self.verdict()
        expect(verdict).to_have_attribute("data-outcome", "partial")
        for key in keys:
            expect(verdict).to_contain_text(self.visitor.text(key, n=2))


def test_the_pages_hash_is_sha256(visit, shared_server):
    page = visit(at_home(shared_server.url)).page
    texts = [*("y" * length for length in range(131)), "یازده 🂡" * 99]
    script = f"async (texts) => texts.map((await import('{ASSETS}/web/core/sha256.js')).sha256)"
    assert page.evaluate("crypto.subtle") is None
    assert page.evaluate(script, texts) == [hashlib.sha256(text.encode()).hexdigest() for text in texts]


@pytest.mark.parametrize(
    ("game", "seats", "setup", "moves"),
    [
        ("pasur", ["human", "easy", "easy"], {"options": {"target": 12}}, 999),
        ("pasur", SOLO["pasur"], {"rules": "traditional"}, 30),
        ("chorvoli", SOLO["chorvoli"], {"options": {"rounds": 3, "winner_deals": True}}, 999),
    ],
)
def test_an_honest_match_is_found_fair(visit, shared_server, game, seats, setup, moves):
    seat = Seat(visit, shared_server, open_table(shared_server, game, seats, **setup), locale="fa")
    seat.visitor.sees(".board")
    assert not seat.page.evaluate("performance.getEntries().some(({ name }) => name.endsWith('/check.js'))")
    seat.finish(moves).is_told("deal.fair")
    match, nonce = Match.loads(seat.record()), seat.states[-1]["nonces"][0]
    assert nonce == bound_nonce(nonce[:32], seat.states[0]["commitment"], match, seats, 0)
    seat.page.reload()
    seat.is_told("deal.fair")


def swapped_hand(state):
    """Another card in place of one that the seat holds."""
    if not state["round"]:
        return {}
    shown = {*state["hand"], *state["round"]["opening"]}
    return {"hand": [*state["hand"][1:], min({rank + "C" for rank in "23456789T"} - shown)]}


def at_the_end(change):
    return lambda state: change(state) if state["winners"] else {}


@pytest.mark.parametrize(
    ("lie", "key"),
    [
        (at_the_end(lambda state: {"seed": state["seed"][::-1]}), "deal.seed_differs"),
        (at_the_end(lambda state: {"nonces": [state["nonces"][0].upper(), ""]}), "deal.nonce_missing"),
        (at_the_end(lambda state: {"nonces": [state["nonces"][0], "ab"]}), "deal.nonce_added"),
        (at_the_end(lambda state: {"nonces": state["nonces"][::-1]}), "deal.seating_changed"),
        (
            at_the_end(lambda state: {"options": state["options"] | {"opening": "redeal"}}),
            "deal.rules_changed",
        ),
        (swapped_hand, "deal.cards_differ"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_lie_is_named_even_in_a_round_that_was_resigned(visit, shared_server, lie, key):
    seat = Seat(visit, shared_server, open_table(shared_server, "pasur", SOLO["pasur"]), lie)
    seat.finish(moves=0).is_told(key, n=1)


def test_a_record_with_another_deck_is_named(visit, shared_server):
    link = open_table(shared_server, "chorvoli", SOLO["chorvoli"], options={"rounds": 1})
    seat = Seat(
        visit, shared_server, link, record=lambda text: re.sub(r'(deck = ")(..) (..)', r"\1\3 \2", text)
    )
    seat.finish().is_told("deal.deck_differs", n=1)


def test_a_device_that_saw_nothing_or_a_part_says_so(visit, shared_server):
    (player,) = start(shared_server, "pasur", SOLO["pasur"])
    address = f"{shared_server.url}/t/{player.table}"
    watcher, second = (Seat(visit, shared_server, address + end) for end in ("", f"#token={player.token}"))
    watcher.visitor.sees(".board")
    second.visitor.sees(DECISION)
    second.finish(moves=0).is_told_of_limits("deal.limit_other_device")
    watcher.is_told_of_limits("deal.limit_watched")

    late = Seat(visit, shared_server, f"{address}#token={player.token}")
    late.page.route("**/record", lambda route: route.abort())
    late.page.reload()
    expect(late.verdict()).to_contain_text(late.visitor.text("deal.unchecked"))
    late.page.unroute("**/record")
    late.visitor.press("deal.retry")
    expect(late.page.locator("dialog .deal-verdict")).to_have_text(TEXTS["en"]["deal.saw_nothing"])

    kept = {"table": player.table, "commitment": player.state["commitment"], "nonce": player.nonce}
    late.page.evaluate(
        "(kept) => localStorage[`yazdah.match.${kept.table}`] = JSON.stringify(kept)",
        kept | {"token": player.token},
    )
    late.page.reload()
    late.is_told_of_limits("deal.limit_unbound")
    player.close()


def guest_of(server):
    opened = create(server).json()
    link = f"{server.url}/t/{opened['table']}#token={join(server, opened['table']).json()['token']}"
    return Player(server, opened["table"], opened["token"]), link


def test_each_seating_gets_a_fresh_nonce_and_the_verdict_counts_them(visit, shared_server):
    host, link = guest_of(shared_server)
    guest = Seat(visit, shared_server, link)
    first = guest.until(lambda state: state["nonces"][1])["nonces"][1]
    host.send("swap", seats=[0, 1])
    assert guest.until(lambda state: state["nonces"][0])["nonces"][0][:32] != first[:32]
    host.ready()
    host.close()
    guest.finish(moves=0).is_told_of_limits("deal.limit_redrawn")


def test_a_person_for_whom_a_bot_stood_in_is_not_told_that_they_were_cheated(visit, shared_server):
    host, link = guest_of(shared_server)
    host.ready()
    host.send("cover", seat=1)
    host.until(lambda state: state["round"])
    Seat(visit, shared_server, link).finish(moves=0).is_told_of_limits("deal.limit_stood_in")
    host.close()


def test_a_third_game_is_checked_too(visit, third_game, tmp_path):
    with Server(tmp_path / "db", env=third_game) as server:
        game = next(
            game for game in server.http.get("/api/games").json()["games"] if game["name"] == "tricks"
        )
        link = open_table(server, "tricks", ["human", *["easy"] * (game["seats"][0] - 1)])
        Seat(visit, server, link).finish().is_told("deal.fair")


CHECK_AND_COUNT_PAUSES = """async ([assets, state]) => {
  const { loadGame } = await import(`${assets}/web/core/catalogue.js`);
  await loadGame(state.game, new AbortController().signal);
  let pauses = 0;
  const timer = setInterval(() => pauses++);
  const { key } = await (await import(`${assets}/web/deal/check.js`)).default(state);
  clearInterval(timer);
  return [key, pauses];
}"""


@pytest.mark.parametrize(
    ("game", "players", "rules", "rounds"),
    [("pasur", 3, "basic", 300), ("pasur", 2, "traditional", 600), ("chorvoli", 4, "basic", 2500)],
)
def test_the_page_shuffles_as_the_server_does_and_pauses_in_a_long_match(
    visit, shared_server, game, players, rules, rounds
):
    match, seed, nonces = Match(game, players, rules=rules), Random(1).randbytes(32).hex(), ["aB"] * players
    proof = {"commitment": commitment_to(seed), "seed": seed, "nonces": nonces}
    decks = (" ".join(map(str, fair_deck(match, seed, nonces, number + 1))) for number in range(rounds))
    lines = [*(f'deck = "{deck}"' for deck in decks), *(f"{k} = {json.dumps(v)}" for k, v in proof.items())]
    state = proof | {"table": "long", "game": game, "options": match.options.as_dict(), "seat": None}
    state |= {"status": "finished", "seats": [{"bot": None}] * players, "rounds": [[0]] * rounds}
    visitor = visit(at_home(shared_server.url))
    visitor.sees(".game-tile")
    visitor.page.route("**/record", lambda route: route.fulfill(body="\n".join(lines)))
    key, pauses = visitor.page.evaluate(CHECK_AND_COUNT_PAUSES, [ASSETS, state])
    assert key == "deal.saw_nothing"
    assert pauses >= rounds // 100
