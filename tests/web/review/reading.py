"""A reader at a review, and what the server told the page."""

from urllib.parse import urlsplit

from tests.web.inspection import NARROW
from tests.web.visitor import PASUR_CARD, PATIENCE_MS


def until_complete(reader):
    # The server reviews at a low priority, so on a busy machine it waits for the other tests.
    reader.page.wait_for_selector("main:not(:has(progress)) .stepper", timeout=4 * PATIENCE_MS)
    return reader


def address_of(server, record):
    return f"/r/{server.http.post('/api/reviews', json={'record': record}).json()['review']}"


def opened(visit, server, record, **device):
    return until_complete(visit(server.url + address_of(server, record), **NARROW | device))


def reviewed_rounds(server, page):
    path = f"/api/reviews/{urlsplit(page.url).path.rpartition('/')[2]}"
    count = server.http.get(path).json()["round_count"]
    return [server.http.get(f"{path}/rounds/{number}").json() for number in range(1, count + 1)]


def reviewed_moves(server, page):
    return [move for reviewed in reviewed_rounds(server, page) for move in reviewed["moves"]]


def go_to(page, rounds, move):
    before = sum(len(reviewed["moves"]) + 1 for reviewed in rounds[: move["round"] - 1])
    page.fill(".plot input", str(before + move["number"] - 1))


def make(player, move):
    player.tap(f"{PASUR_CARD}[data-card='{move[:2]}']")
    if player.first_of([".choice"]):
        player.tap(f".choice[data-key='{move}']")
