import sqlite3
from contextlib import closing

import pytest

from tests.server.clients import Account, Player, eventually, play, recorded
from tests.serving import SkippingServer
from yazdah import review
from yazdah.insights.counting import tally_match
from yazdah.insights.summary import insights_of
from yazdah.server.progress.totals import with_stretch
from yazdah.server.tables.table import DAY

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("progress")
    with SkippingServer(folder / "db", folder) as started:
        yield started


def seated(account):
    player = Player(
        account.server, account.create(seats=["human", "easy"], options={"target": 1}), account.key
    )
    player.ready()
    return player


def progress(account):
    eventually(lambda: not account.ask("GET", "/me/progress").json()["unreviewed"])
    return account.ask("GET", "/me/progress").json()["games"]


def due(account):
    return account.ask("GET", "/practice").json()["games"]["pasur"]["mistakes_due"]


def test_finished_matches_add_up_as_in_the_library_and_a_hinted_move_is_left_out(server):
    account = Account(server)
    player, unfinished = seated(account), seated(account)
    unfinished.move()
    player.send("hint")
    player.next("hint")
    play([player])
    (found,) = progress(account)
    match = recorded(server, player.table)
    expected = insights_of("pasur", tally_match(match, review(match), 0, f"{player.table} 0")).to_json()
    assert found["moves"] == player.state["turn"] - 1
    assert {key: found[key] for key in ("matches", "moves", "mean_loss", "luck")}.items() < expected.items()
    assert [habit["code"] for habit in found["habits"]] == [habit["code"] for habit in expected["habits"]]

    play([unfinished])
    (found,) = progress(account)
    assert (found["matches"], len(found["trend"])) == (2, 2)
    assert account.ask("DELETE", "/me").status_code == 204
    with closing(sqlite3.connect(server.db)) as database:
        assert account.player not in "".join(line for line in database.iterdump() if '"devices"' not in line)


def test_a_match_claimed_by_a_process_that_died_is_added_later_and_once(server):
    account = Account(server)
    play([seated(account)])
    with closing(sqlite3.connect(server.db)) as database:
        claimed = "SELECT tally_at FROM seatings WHERE player_id = ?"
        account.ask("GET", "/me/progress")
        eventually(lambda: database.execute(claimed, [account.player]).fetchone() != (0,))
    server.restart()
    server.skip(300)
    assert progress(account)[0]["matches"] == 1
    server.skip(300)
    assert progress(account)[0]["matches"] == 1


def test_a_mistake_comes_back_until_it_is_solved_twice_running(server):
    account = Account(server)
    while not due(account):
        play([seated(account)])
        progress(account)
    count, puzzle = due(account), account.ask("GET", "/puzzles?game=pasur&mode=mistakes").json()
    path = f"/puzzles/{puzzle['id']}"
    assert puzzle["own"] and Account(server).ask("GET", path).json()["code"] == "no_puzzle"

    shown = account.ask("POST", path, moves=[]).json()
    best = shown["verdict"]["move"]
    assert (shown["comes_back"], due(account)) == (1, count - 1)
    assert account.ask("POST", path, moves=[best]).json()["comes_back"] == 1
    for days, comes_back in [(1, 3), (3, None)]:
        server.skip(days * DAY)
        assert due(account) == count
        graded = account.ask("POST", path, moves=[best]).json()
        assert (graded["outcome"], graded["comes_back"]) == ("right", comes_back)
    server.skip(30 * DAY)
    assert due(account) == count - 1


def test_a_long_history_keeps_few_even_stretches_and_every_match():
    trend = []
    for at in [*range(1000, 2000), *reversed(range(1000))]:
        trend = with_stretch(trend, {"at": at, "matches": 1, "moves": 100, "loss": at / 10})
    assert len(trend) == 40 and max(stretch["matches"] for stretch in trend) < 150
    assert sum(stretch["matches"] for stretch in trend) == 2000
    means = [stretch["loss"] / stretch["moves"] for stretch in trend]
    assert means == sorted(means)
