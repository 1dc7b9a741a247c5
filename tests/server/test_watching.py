"""What a host sees: metrics, the log, and an orderly stop."""

import json
import logging
import sqlite3
from contextlib import closing

import pytest
from prometheus_client.parser import text_string_to_metric_families
from websockets.exceptions import ConnectionClosed

from tests.server.clients import Account, Player, figure, mover_among, play, send_move, sit, start
from tests.serving import ForkedServer
from yazdah.server import logs


def test_metrics_are_off_unless_asked_for(shared_server):
    assert shared_server.http.get("/metrics").status_code == 404


def test_metrics_count_what_happens_and_name_nobody(tmp_path):
    with ForkedServer(tmp_path / "db", "--metrics") as server:
        (player,) = start(server, "pasur", ["human", "easy"])
        watcher = Player(server, player.table)
        play([player], 3)
        mover_among([player])
        assert watcher.refusal("resign") == "not_seated"
        server.http.get("/api/tables/Sara")
        assert figure(server, "tables", status="playing") == figure(server, "players") == 1
        assert figure(server, "sockets") == 2
        for mover in ("person", "bot"):
            assert figure(server, "moves_total", game="pasur", by=mover) == 3
        assert figure(server, "move_seconds_count") == 3
        assert figure(server, "commit_seconds_count") == player.state["version"]
        for code in ("not_seated", "no_table"):
            assert figure(server, "refusals_total", code=code) == 1
        assert figure(server, "bot_queue") == figure(server, "review_queue") == 0
        text = server.http.get("/metrics").text
        assert all(family.name.startswith("yazdah_") for family in text_string_to_metric_families(text))
        assert "Sara" not in text and player.table not in text


def test_the_fullest_log_is_json_that_names_its_table_and_no_secret(tmp_path):
    with ForkedServer(tmp_path / "db", "--log-level", "debug", "--log-format", "json") as server:
        account = Account(server)
        (player,) = sit([account], "pasur", ["human", "easy"], options={"target": 1})
        hand = player.state["hand"]
        play([player])
        server.stop()
        lines = [
            json.loads(line) for line in server.log.splitlines() if not line.startswith(("Yazdah", "Matches"))
        ]
    own = [line["message"] for line in lines if line.get("table") == player.table]
    assert (own[0], own[-1], len(own)) == ("Opened, for pasur", "Finished", player.state["version"] + 1)
    assert (lines[-1]["message"], lines[-1]["level"]) == ("Stopped", "info")
    words = {word.strip(",") for line in lines for word in line["message"].split()}
    assert not words & {account.key, account.recovery, player.state["seed"], *hand}


@pytest.mark.parametrize("formatter", [logs._TextLines(), logs._JsonLines()])
def test_a_traceback_shows_where_and_never_what_was_held(formatter):
    hand = ["7H", "JD"]
    with pytest.raises(ValueError) as raised:
        hand.index(hand[1].lower())
    record = logging.makeLogRecord(
        {"name": "yazdah.server", "msg": "Failed", "table": "abc", "exc_info": (None, raised.value, None)}
    )
    line = formatter.format(record)
    assert "abc" in line and "ValueError" in line and "hand.index" in line
    assert "jd" in str(raised.value) and "'jd'" not in line


def test_sigterm_finishes_a_commit_and_tells_pages_to_reconnect(server):
    players = start(server)
    mover = mover_among(players)
    with closing(sqlite3.connect(server.db, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        send_move(mover)
        players[1].send("ping")
        players[1].next("pong")
        server.process.terminate()
        with pytest.raises(ConnectionClosed) as closed:
            players[1].next("state")
        assert closed.value.rcvd.code == 1012
    server.process.wait(30)
    assert players[1].connect(server.start())["to_act"] == [1]
