"""Someone at a puzzle who knows its answer."""

from urllib.parse import parse_qs

from tests.server.clients import Account, Player, play
from tests.web.visitor import DECISION
from yazdah import solve
from yazdah.puzzles import find_puzzle

OUTCOME = "[data-outcome]"


def open_puzzle(visitor):
    visitor.sees(DECISION)
    return find_puzzle(parse_qs(visitor.page.url.rpartition("/")[2])["id"][0])


def make(visitor, move):
    if "/" in move:
        return visitor.lay(move)
    visitor.tap(f".hand.live [data-card='{move[:2]}']")
    if visitor.first_of([".choice"]):
        visitor.tap(f".choice[data-key='{move}']")
    return None


def solve_it(visitor):
    """An exact one is played to its end."""
    puzzle = open_puzzle(visitor)
    match, move = puzzle.match(), puzzle.best[0]
    while True:
        with visitor.page.expect_response(f"**/api/puzzles/{puzzle.id}") as answered:
            make(visitor, move)
        graded = answered.value.json()
        if graded["outcome"] != "going_on":
            visitor.sees(OUTCOME)
            return graded
        for made in graded["state"]["round"]["plays"][len(match.log[-1].moves) :]:
            match.play(made["move"])
        move = str(solve(match).move)


def play_badly(visitor, server, rounds):
    """So many matches of one round of Pasur, played over the wire as this visitor."""
    made = visitor.page.evaluate("fetch('/api/me/recovery', { method: 'POST' }).then((made) => made.json())")
    account = Account(server, "سارا", made["recovery"])
    for _ in range(rounds):
        player = Player(server, account.create(seats=["human", "easy"], options={"target": 1}), account.key)
        player.ready()
        play([player])
        player.close()
