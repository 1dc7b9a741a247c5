"""What released versions wrote must keep opening. The files in formats/ are never rewritten."""

import json
import shutil
import sqlite3
import time
from contextlib import closing

import pytest

from tests.commands import ROOT, yazdah
from tests.server.clients import Account, Player, join, play, record_text
from tests.server.moderation.host import reports
from tests.serving import ForkedServer
from yazdah import Match

FORMATS = ROOT / "tests" / "formats"


def holds(now, then):
    """Whether all that was there still is. Keys may have been added."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("path", sorted(FORMATS.glob("record-*.toml")), ids=lambda path: path.name)
def test_an_old_record_opens_whole_and_verifies(path):
    assert Match.load(path).dumps() == path.read_text()
    assert yazdah("verify", path).returncode == 0


@pytest.mark.parametrize(("name", "scores"), [("pasur", (25, 30)), ("chorvoli", (1, -2, -1, 2))])
def test_an_old_record_from_a_real_table_opens_whole(name, scores):
    path = FORMATS / f"written-2-{name}.toml"
    match = Match.load(path)
    assert (match.dumps(), match.scores) == (path.read_text(), scores)


@pytest.mark.parametrize("path", sorted(FORMATS.glob("database-*.sqlite3")), ids=lambda path: path.name)
def test_an_old_database_opens_whole_and_its_matches_go_on(path, tmp_path):
    with ForkedServer(unexpired(path, tmp_path / "db")) as server:
        for players in checked_tables(server, path):
            assert play(players)["winners"]


def unexpired(path, copy):
    shutil.copy(path, copy)
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute("UPDATE tables SET expires_at = NULL")
        if database.execute("SELECT 1 FROM sqlite_master WHERE name = 'reports'").fetchall():
            database.execute("UPDATE reports SET at = ?", [time.time()])
    return copy


def checked_tables(server, path):
    """The players of each table of a sample, seated and ready, once it is seen to be whole."""
    for table, kept in json.loads(path.with_suffix(".json").read_text()).items():
        headers = {"Authorization": f"Bearer {kept['tokens'][0]}"}
        assert holds(server.http.get(f"/api/tables/{table}", headers=headers).json(), kept["state"])
        assert Match.loads(record_text(server, table)).scores == tuple(kept["state"]["scores"])
        for address, answer in kept.get("answers", {}).items():
            if "/rounds/" in address:
                answer.setdefault("engine", f"{kept['state']['game']}-1")
            assert holds(server.http.get(address).json(), answer)
        for player in kept.get("players", ()):
            account = Account(server, recovery=player["recovery"])
            assert holds(account.me(), player["me"])
            for address, answer in player.get("answers", {}).items():
                assert holds(account.ask("GET", address).json(), answer), address
            if "chat" in player:
                assert Player(server, table, player["key"]).next("chat") == player["chat"]
        if "reports" in kept:
            assert holds(reports(server), kept["reports"])
        for refused in kept.get("refused", ()):
            key = {"Authorization": f"Bearer {refused['key']}"}
            renamed = server.http.patch("/api/me", json={"name": refused["name"]}, headers=key)
            assert renamed.json()["code"] == refused["code"]
        newcomer = join(server, table).json().get("token")
        players = [Player(server, table, token) for token in [*kept["tokens"], newcomer] if token]
        for player in players:
            player.ready()
        yield players
