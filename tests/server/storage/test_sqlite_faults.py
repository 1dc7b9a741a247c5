"""A real SQLite file that is locked, damaged, in use, or another program's."""

import resource
import sqlite3
from contextlib import closing
from pathlib import Path

import httpx
import pytest

from tests.commands import yazdah
from tests.server.clients import (
    eventually,
    figure,
    mover_among,
    play,
    send_move,
    sql,
    start,
)
from tests.serving import ForkedServer

OURS = "CREATE TABLE tables (id); CREATE TABLE events (table_id, version, body);"
FOREIGN = {
    "plain": ("CREATE TABLE invoices (id)", "another program"),
    "wal": ("PRAGMA journal_mode=WAL; CREATE TABLE invoices (id)", "another program"),
    "same_revision": (
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('2')",
        "another program",
    ),
    "same_names": (
        "CREATE TABLE tables (id); CREATE TABLE events (id);"
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('2')",
        "another program",
    ),
    "two_heads": (
        f"{OURS} CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('a'), ('b')",
        "another program",
    ),
    "newer": (
        f"{OURS} CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('99')",
        "newer Yazdah",
    ),
}


def refusal_to_serve(path):
    refused = yazdah("serve", "--host", "127.0.0.1", "--port", "0", "--db", path)
    assert (refused.returncode, refused.stdout, refused.stderr.count("\n")) == (1, "", 1)
    return refused.stderr


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(("script", "cause"), FOREIGN.values(), ids=FOREIGN)
def test_a_database_that_is_not_ours_is_refused_untouched(tmp_path, script, cause):
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        database.executescript(script)
    before = contents(tmp_path)
    assert cause in refusal_to_serve(tmp_path / "db")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("text", ["x", "notes\n", "not a database " * 100])
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, text):
    (tmp_path / "notes").write_text(text)
    assert "not a database" in refusal_to_serve(tmp_path / "notes")
    assert contents(tmp_path) == {"notes": text.encode()}


def test_a_second_server_is_pointed_to_postgresql_under_any_name_of_the_file(server, tmp_path):
    (tmp_path / "link").symlink_to(server.db)
    for name in (server.db, tmp_path / "link"):
        assert "several servers need PostgreSQL" in refusal_to_serve(name)
    assert mover_among(start(server)).move()


def test_a_locked_database_is_not_healthy_until_it_is_free(server):
    mover = mover_among(start(server))
    with closing(sqlite3.connect(server.db, isolation_level=None)) as database:
        database.execute("BEGIN IMMEDIATE")
        send_move(mover)
        assert server.http.get("/healthz").status_code == 503
        assert mover.next("error")["code"] == "storage"
    assert server.http.get("/healthz").status_code == 200
    assert server.log.count("The database failed: database is locked") == 1
    assert "The database works again" in server.log


def test_a_database_whose_writes_fail_is_not_healthy_until_they_work(server):
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (4096, limit[1]))
    assert server.http.get("/healthz").status_code == 503
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, limit)
    assert server.http.get("/healthz").status_code == 200
    assert sql(server, "SELECT count(*) FROM tables") == [(0,)]


def test_a_write_that_a_constraint_refuses_is_not_taken_for_a_lost_race(server):
    mover = mover_among(start(server))
    sql(server, "CREATE TRIGGER no BEFORE INSERT ON events BEGIN SELECT RAISE(ABORT, 'no'); END")
    assert mover.refusal("move", turn=0, move=mover.choice()) == "storage"
    assert server.http.get("/healthz").status_code == 503


DAMAGE = {
    "cut short": "UPDATE events SET body = substr(body, 1, 30) WHERE {own} AND version = 2",
    "not text": "UPDATE events SET body = CAST(x'ff' AS TEXT) || body WHERE {own} AND version = 2",
    "another move": "UPDATE events SET body = json_set(body, '$.seat', 1) WHERE {own} AND version = 3",
    "a gap": "DELETE FROM events WHERE {own} AND version = 3",
    "no events": "DELETE FROM events WHERE {own}",
    "no such bot": "UPDATE events SET body = replace(body, 'easy', 'eas') WHERE {own}",
}


def test_each_damaged_table_is_named_once_and_the_rest_play_on(tmp_path):
    with ForkedServer(tmp_path / "db", "--metrics") as server:
        sound, *damaged = (start(server, "pasur", ["human", "easy"])[0] for _ in range(len(DAMAGE) + 1))
        for player in damaged:
            play([player], 2)
        server.stop()
        for player, statement in zip(damaged, DAMAGE.values(), strict=True):
            sql(server, statement.format(own=f"table_id = '{player.table}'"))
        sql(server, "UPDATE tables SET due_at = 0")
        server.start()
        eventually(lambda: figure(server, "damaged_tables") == len(DAMAGE))
        for player in damaged:
            assert player.connect(server)["code"] == "damaged"
            assert server.http.get(f"/api/tables/{player.table}").json()["code"] == "damaged"
        sound.connect(server)
        assert play([sound], 5)["turn"] == 5
        assert server.http.get("/healthz").status_code == 200
        assert [server.log.count(player.table) for player in (sound, *damaged)] == [0] + [1] * len(DAMAGE)
        assert "decks" not in server.log
        assert yazdah("remove", "table", "--db", server.db, damaged[0].table).returncode == 0
        eventually(lambda: figure(server, "damaged_tables") == len(DAMAGE) - 1)


def test_a_table_that_is_mended_plays_on_with_no_restart(server):
    players = start(server)
    server.stop()
    sql(server, "UPDATE events SET body = '?' || body WHERE version = 2")
    assert players[0].connect(server.start())["code"] == "damaged"
    sql(server, "UPDATE events SET body = substr(body, 2) WHERE version = 2")
    for player in players:
        player.connect(server)
    assert mover_among(players).move()


def test_zeroed_pages_cost_only_the_tables_on_them(server):
    players = [start(server, "pasur", ["human", "easy"])[0] for _ in range(24)]
    server.stop()
    sql(server, "VACUUM")
    stored, victim = bytearray(Path(server.db).read_bytes()), sorted(players, key=lambda each: each.table)[12]
    leaves = [at for at in range(0, len(stored), 4096) if stored[at] == 0x0A]
    for at in leaves:
        if victim.table.encode() in stored[at : at + 4096] and b'"kind"' in stored[at : at + 4096]:
            stored[at : at + 4096] = bytes(4096)
    Path(server.db).write_bytes(stored)
    server.start()

    def fate(player):
        player.connect(server)
        if player.heard[-1]["type"] == "state":
            send_move(player)
            player.hear()
        return player.heard[-1].get("code", "played")

    fates = {player.table: fate(player) for player in players}
    assert (fates[victim.table], set(fates.values())) == ("damaged", {"damaged", "played"})
    assert list(fates.values()).count("played") >= 10
    assert fate(victim) == "damaged"
    assert server.http.get("/healthz").status_code == 200
    assert all(server.log.count(table) == 1 for table, fate in fates.items() if fate == "damaged")


@pytest.mark.parametrize("name", ["uptime", "ix_tables_due_at"])
def test_a_zeroed_page_that_every_move_needs_is_a_failure_of_the_whole(tmp_path, name):
    with ForkedServer(tmp_path / "db", "--metrics") as server:
        server.stop()
        ((page,),) = sql(server, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")
        with Path(server.db).open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        with pytest.raises(httpx.HTTPStatusError, match="503"):
            server.start()
        assert figure(server, "database_up") == 0
        assert "restore a backup" in server.log


def test_a_file_that_is_moved_away_takes_no_moves_until_it_is_back(server, tmp_path):
    mover = mover_among(start(server))
    Path(server.db).rename(tmp_path / "away")
    assert mover.refusal("move", turn=0, move=mover.choice()) == "storage"
    assert server.http.get("/healthz").status_code == 503
    assert "removed or replaced" in server.log and not Path(server.db).exists()
    (tmp_path / "away").replace(server.db)
    eventually(lambda: "works again" in server.log)
    assert mover.move()["turn"] == 1
