"""A real PostgreSQL that hangs or is cut off, and processes that freeze or die."""

import signal
import threading
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.commands import yazdah
from tests.relay import Relay
from tests.server.clients import (
    Account,
    Player,
    eventually,
    figure,
    mover_among,
    play,
    recorded,
    send_move,
    sit,
    start,
)
from tests.serving import ForkedServer


@pytest.fixture
def database(postgres):
    return postgres.new_database()


@pytest.fixture
def relay(postgres):
    with Relay(postgres) as started:
        yield started


@pytest.fixture
def relayed(database, relay):
    with ForkedServer(relay.url_of(database), "--metrics") as server:
        yield server


def query(database, statement):
    with psycopg.connect(database) as connection:
        return connection.execute(statement).fetchall()


def stored_moves(database):
    return query(database, """SELECT count(*) FROM events WHERE body LIKE '%"kind": "move"%'""")[0][0]


def test_a_process_that_freezes_after_an_insert_holds_up_no_table_for_long(database, relay, relayed):
    with ForkedServer(database) as other:
        players, unrelated, frozen = start(relayed), start(other), threading.Event()
        mover = mover_among(players)

        def freeze(link):
            relayed.process.send_signal(signal.SIGSTOP)
            link.silent = True
            frozen.set()

        relay.at_a_moves_commit(freeze)
        send_move(mover)
        assert frozen.wait(60)
        again = Player(other, mover.table, mover.token)
        send_move(again)
        assert mover_among(unrelated).move()["turn"] == 1
        assert again.until(lambda state: state["turn"] == 1)
        relayed.process.send_signal(signal.SIGCONT)
        while players[1].state["to_act"] != [1]:
            players[1].hear()
        assert stored_moves(database) == 2


def test_a_frozen_database_gives_errors_and_503_until_it_thaws(postgres, database):
    with ForkedServer(database, "--metrics") as server, ThreadPoolExecutor() as threads:
        players = start(server)
        mover = mover_among(players)
        with postgres.frozen():
            send_move(mover)
            paths = ("/healthz", f"/api/tables/{mover.table}")
            assert [answer.status_code for answer in threads.map(server.http.get, paths)] == [503, 503]
            assert mover.next("error")["code"] == "storage"
            assert figure(server, "database_up") == 0
        eventually(lambda: server.http.get("/healthz").status_code == 200)
        send_move(mover)
        assert players[1].until(lambda state: state["to_act"] == [1])
        assert stored_moves(database) == 1
        assert "The database failed: no answer" in server.log
        assert "The database works again" in server.log


def test_a_move_whose_commit_gets_no_answer_is_told_to_everyone_with_no_error(database, relay, relayed):
    players = start(relayed)
    relay.at_a_moves_commit(lambda link: setattr(link, "loses_answer", True))
    assert mover_among(players).move()["turn"] == 1
    assert players[1].until(lambda state: state["to_act"] == [1])
    assert stored_moves(database) == 1


def test_if_the_log_cannot_be_read_either_the_truth_follows_the_error(database, relay, relayed):
    players = start(relayed)
    mover = mover_among(players)

    def lose_all(link):
        link.loses_answer = relay.refusing = True

    relay.at_a_moves_commit(lose_all)
    send_move(mover)
    assert mover.next("error")["code"] == "storage"
    assert stored_moves(database) == 1
    relay.refusing = False
    for player in players:
        assert player.until(lambda state: state["to_act"] == [1])


@pytest.mark.parametrize("fault", [Relay.cut, Relay.silence])
def test_connections_that_are_cut_or_fall_silent_are_replaced(database, relay, relayed, fault):
    players = start(relayed)
    mover = mover_among(players)
    fault(relay)
    while mover.state["turn"] == 0:
        send_move(mover)
        mover.hear()
    eventually(lambda: relayed.http.get("/healthz").status_code == 200)
    assert stored_moves(database) == 1


def test_a_database_that_takes_no_writes_is_not_healthy(database):
    with ForkedServer(database) as server, psycopg.connect(database, autocommit=True) as admin:
        for read_only, status in (("on", 503), ("off", 200)):
            admin.execute(
                f"ALTER DATABASE {admin.info.dbname} SET default_transaction_read_only = {read_only}"
            )
            others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
            admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {others}")
            assert server.http.get("/healthz").status_code == status


def test_a_database_in_sql_ascii_keeps_any_name(postgres, compiled):
    with ForkedServer(postgres.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")) as server:
        (player,) = sit([Account(server, "سارا")], "pasur", ["human", "easy"], options={"target": 1})
        play([player])
        assert recorded(server, player.table).players[0] == "سارا"
        review = server.http.post(f"/api/tables/{player.table}/review").raise_for_status().json()["review"]
        assert server.http.get(f"/api/reviews/{review}").json()["seats"][0]["name"] == "سارا"


@pytest.mark.parametrize(
    ("settings", "statement", "cause"),
    [
        ("ENCODING 'LATIN1' TEMPLATE template0", "SELECT 1", "encoding is LATIN1"),
        ("", "CREATE TABLE invoices (id int)", "belongs to another program"),
    ],
)
def test_a_database_that_will_not_do_is_refused_in_one_line(postgres, settings, statement, cause):
    database = postgres.new_database(settings)
    with psycopg.connect(database) as connection:
        connection.execute(statement)
    refused = yazdah("serve", "--host", "127.0.0.1", "--port", "0", "--db", database)
    assert (refused.returncode, refused.stderr.count("\n")) == (1, 1) and cause in refused.stderr
    assert query(database, "SELECT to_regclass('events')") == [(None,)]
