"""A real PostgreSQL that hangs or is cut off, and processes that freeze or die."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from sqlalchemy.exc import IntegrityError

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
from tests.server.tables.bare import BareTable
from tests.serving import ForkedServer
from yazdah.server.storage.database import appending, open_database
from yazdah.server.storage.rows import Step, rows_of, store_rows
from yazdah.server.tables.table import Table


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


def test_while_only_moves_fail_no_clock_runs_and_nothing_passes_for_a_recovery(database):
    full = "BEGIN RAISE EXCEPTION 'disk full' USING ERRCODE = '53100'; END"
    with ForkedServer(database, "--metrics") as server, psycopg.connect(database, autocommit=True) as admin:
        mover = mover_among(start(server, clock=5))
        admin.execute(f"CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $${full}$$")
        admin.execute("CREATE TRIGGER fail BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION fail()")
        assert mover.refusal("move", turn=0, move=mover.choice()) == "storage"
        time.sleep(6)
        assert (figure(server, "database_up"), server.log.count("The database")) == (0, 1)
        admin.execute("DROP TRIGGER fail ON events")
        assert mover.until(lambda state: state["time_left"] > 5)["turn"] == 0
        assert (figure(server, "database_up"), server.log.count("The database")) == (1, 2)


def test_a_locked_row_holds_up_its_own_table_alone(database):
    with ForkedServer(database) as server:
        (held,), other = sit([Account(server)], "pasur", ["human", "easy"]), start(server)
        with psycopg.connect(database) as admin:
            admin.execute("SELECT FROM tables WHERE id = %s FOR UPDATE", [held.table])
            send_move(held)
            assert play(other, 6)["turn"] == 3
            assert held.next("error")["code"] == "storage"
        assert held.move()["turn"] == 1


def test_a_statement_that_fails_leaves_no_secret_in_postgresqls_own_log(postgres, database):
    engine, bare = open_database(database), BareTable("pasur", ["human", "easy"])
    tables = [Table.opened(code, bare.opening) for code in ("first", "second")]
    chat = {"kind": "chat", "at": 0, "key": "0", "line": "1", "text": "Secret words"}
    steps = [Step(table, chat, table.after(chat)) for table in tables]
    with pytest.raises(IntegrityError), appending(engine) as execute:
        store_rows(execute, engine.name, [row for step in steps for row in rows_of(step)])
    engine.dispose()
    assert "INSERT INTO events" in postgres.log and "Secret words" not in postgres.log


def test_a_process_that_hears_no_notes_still_follows_the_others_moves(database, relay, relayed):
    def deafen(link, data):
        if b"LISTEN" in data:
            threading.Timer(0.2, setattr, (link, "silent", True)).start()

    with ForkedServer(database) as other:
        players = start(other)
        watcher = Player(relayed, players[0].table)
        relay.watch = deafen
        relay.cut()
        eventually(lambda: "Cannot hear" in relayed.log)
        time.sleep(1)
        version = play(players, 3)["version"]
        assert watcher.until(lambda state: state["version"] >= version)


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
