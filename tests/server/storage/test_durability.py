import resource
import signal
import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tests.commands import yazdah
from tests.server.clients import (
    create,
    eventually,
    gather,
    mover_among,
    play,
    record_text,
    recorded,
    sql,
    start,
)
from yazdah.server.storage.database import open_database
from yazdah.server.storage.schema import metadata


def test_a_match_goes_on_after_each_kill(server):
    players = start(server, "pasur", ["human", "easy", "human"], options={"target": 15})
    for _ in range(2):
        play(players, 7)
        mover = mover_among(players)
        before = mover.state
        server.restart()
        for player in players:
            player.connect(server)
        assert {**mover.state, "seats": None} == {**before, "seats": None}
    assert play(players)["scores"] == list(recorded(server, players[0].table).scores)


def test_only_the_hash_of_a_token_is_kept(server):
    (player,) = start(server, "pasur", ["human", "easy"])
    kept = b"".join(path.read_bytes() for path in Path(server.db).parent.iterdir())
    assert player.nonce.encode() in kept
    assert player.token.encode() not in kept + server.log.encode()


def test_a_full_disk_gives_an_error_and_changes_nothing(server):
    players = start(server)
    mover = mover_among(players)
    before, limit = mover.state, resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, limit[1]))
    assert mover.refusal("move", turn=0, move=mover.choice()) == "storage"
    assert create(server).status_code == 503
    assert mover.connect(server)["version"] == before["version"]
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
    assert mover.move()["version"] == before["version"] + 1
    assert players[1].until(lambda state: state["to_act"] == [1])["version"] == before["version"] + 1


def test_nobody_hears_of_a_move_before_it_is_committed(server):
    first, second = players = start(server)
    mover_among(players)
    with closing(sqlite3.connect(server.db, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        first.send("move", turn=0, move=first.choice())
        with pytest.raises(TimeoutError):
            second.socket.recv(0.5)
    assert second.next("state")["to_act"] == [1]


def test_a_backup_of_a_busy_server_restores_as_documented(server, tmp_path):
    finished = start(server, options={"target": 1})
    play(finished)
    record = record_text(server, finished[0].table)
    busy = start(server, options={"target": 500})
    announced, done = play(busy, 5)["version"], threading.Event()

    def keep_playing():
        while not done.wait(0.005):
            play(busy, 1)

    thread = threading.Thread(target=keep_playing)
    thread.start()
    backup = yazdah("backup", "--db", server.db, tmp_path / "copy")
    done.set()
    thread.join()
    assert "Copied 2 tables" in backup.stdout

    server.kill()
    assert "exists already" in yazdah("backup", "--db", tmp_path / "copy", server.db).stderr
    for path in tmp_path.glob("yazdah.sqlite3*"):
        path.rename(tmp_path / f"old-{path.name}")
    assert yazdah("backup", "--db", tmp_path / "copy", server.db).returncode == 0
    server.start()
    assert record_text(server, finished[0].table) == record
    assert min(player.connect(server)["version"] for player in busy) >= announced
    assert mover_among(busy).move()


def test_abandoned_tables_expire_and_finished_matches_stay(server):
    waiting, playing, finished = gather(server), start(server), start(server, options={"target": 1})
    play(finished)
    for days, left in [(16, [playing, finished]), (163, [playing, finished]), (3, [finished])]:
        server.kill()
        sql(server, f"UPDATE tables SET expires_at = expires_at - {days} * 86400")
        server.start()
        tables = {(players[0].table,) for players in left}
        eventually(lambda tables=tables: set(sql(server, "SELECT DISTINCT table_id FROM events")) == tables)
    assert waiting[0].connect(server)["code"] == "no_table"


def test_the_migrations_build_the_schema(tmp_path):
    engine = open_database(str(tmp_path / "db"))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA synchronous").scalar() == 2


@pytest.mark.parametrize("fault", ["locked", "asleep", "stopped"])
def test_time_in_which_nobody_could_move_does_not_count(server, fault):
    players = start(server, clock=5)
    mover = mover_among(players)
    eventually(lambda: sql(server, "SELECT alive_at FROM uptime") != [(None,)])
    with closing(sqlite3.connect(server.db, isolation_level=None)) as database:
        if fault == "locked":
            database.execute("BEGIN IMMEDIATE")
        else:
            server.process.send_signal(signal.SIGSTOP)
        time.sleep(6)
    if fault == "stopped":
        server.restart()
        mover.connect(server)
    else:
        server.process.send_signal(signal.SIGCONT)
        mover.until(lambda state: state["time_left"] > 5)
    assert (mover.state["time_left"] > 5, mover.state["turn"]) == (True, 0)
    assert not mover.move()["seats"][0]["covered"]
