import sqlite3
import time
from contextlib import closing
from random import Random

import pytest

from tests.server.clients import Account
from tests.serving import SkippingServer
from yazdah import Match, bot
from yazdah.server.tables.table import DAY

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Early in its day, so that no test meets midnight unasked."""
    folder = tmp_path_factory.mktemp("daily")
    with SkippingServer(folder / "db", folder) as started:
        started.skip(DAY - time.time() % DAY + 60)
        yield started


def today(account, game="pasur"):
    return account.ask("GET", f"/daily/{game}").raise_for_status().json()


def move(account, daily, text=None, game="pasur"):
    body = {
        "day": daily["day"],
        "turn": daily["state"]["turn"],
        "move": text or daily["state"]["legal_moves"][0],
    }
    return account.ask("POST", f"/daily/{game}", **body).json()


def finished(account, daily):
    while not daily["result"]:
        daily = move(account, daily)
    return daily


def stored_deal(server, day, game):
    with closing(sqlite3.connect(server.db)) as database:
        query = "SELECT record FROM daily_deals WHERE day = ? AND game = ?"
        return Match.loads(database.execute(query, (day, game)).fetchone()[0])


def test_everyone_gets_the_same_round_once_and_then_sees_the_others(server):
    sara, omid = Account(server), Account(server, "Omid")
    first = today(sara)
    assert first == today(omid) and first["result"] is None
    hidden = stored_deal(server, first["day"], "pasur").view(1).hand
    assert [card for card in hidden if f"'{card}" in str(first)] == []
    assert sara.ask("POST", "/daily/pasur/review").json()["code"] == "not_now"

    second = move(sara, first)
    assert (
        move(sara, first, first["state"]["legal_moves"][-1])
        == second
        == today(Account(server, recovery=sara.recovery))
    )
    assert move(sara, second, "xx")["code"] == "malformed_move"
    assert sara.ask("GET", "/practice").json()["games"]["pasur"]["daily"] == "begun"
    alone = finished(sara, second)
    assert alone["result"]["others"] == [] and move(sara, first) == alone

    result = finished(omid, first)["result"]
    assert result == {**alone["result"], "others": [{"points": result["points"], "count": 1}]}
    review = sara.ask("POST", "/daily/pasur/review").json()["review"]
    assert server.http.get(f"/api/reviews/{review}").json()["scores"] == result["points"]
    sara.ask("DELETE", "/me")
    assert today(omid)["result"]["others"] == []


def test_masters_result_is_what_its_moves_get_in_that_seat(server):
    account = Account(server)
    daily = today(account, "chorvoli")
    view = stored_deal(server, daily["day"], "chorvoli").view(0)
    chosen = bot("chorvoli", "master").choose(view, Random(f"{daily['day']} 0"))
    result = move(account, daily, str(chosen), "chorvoli")["result"]
    assert result["points"] == result["master"]


def test_a_round_begun_before_midnight_can_be_finished_and_tomorrow_has_other_cards(server):
    late, later = Account(server), Account(server)
    dealt = today(late)
    begun = move(late, dealt)
    server.skip(DAY)
    assert move(later, dealt)["code"] == "day_over"
    assert move(late, begun)["state"]["turn"] == 2
    fresh = today(late)
    assert fresh["day"] > dealt["day"] and fresh["state"]["turn"] == 0
    assert stored_deal(server, fresh["day"], "pasur").log != stored_deal(server, dealt["day"], "pasur").log
    assert late.ask("GET", "/daily/pasur?day=2999-01-01").json()["code"] == "day_over"
    assert late.ask("GET", "/daily/pasur?day=%00").json()["code"] == "day_over"


def test_nothing_but_the_database_tells_a_days_cards_and_a_move_needs_a_key(server):
    first = server.http.get("/api/daily/chorvoli").json()
    with closing(sqlite3.connect(server.db)) as database, database:
        database.execute("DELETE FROM daily_deals")
    second = server.http.get("/api/daily/chorvoli").json()
    assert first["day"] == second["day"] and first["state"]["hand"] != second["state"]["hand"]
    body = {"day": second["day"], "turn": 0, "move": "AS"}
    assert server.http.post("/api/daily/chorvoli", json=body).status_code == 401
