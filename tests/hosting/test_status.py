import json
import shutil
from collections import Counter

import pytest

from tests.commands import yazdah
from tests.hosting.databases import SAMPLES, edit, files_of, refusal, root_page, sample, zero_page
from tests.hosting.recipes import blocks
from tests.server.clients import Account, create, play, start
from tests.serving import ForkedServer
from yazdah.server.storage.database import newest_revision, open_database
from yazdah.server.storage.log import replayed


def status(db, *flags):
    done = yazdah("status", "--db", db, "--json", *flags)
    report = json.loads(done.stdout)
    assert done.returncode == bool(report["faults"] or report.get("damaged"))
    return report


def table_ids(path):
    return [table for (table,) in edit(path, "SELECT id FROM tables ORDER BY id")]


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_every_released_revision_is_read_and_left_as_it_was(path, tmp_path):
    before = files_of(db := shutil.copy(path, tmp_path / "db"))
    report = status(db, "--check")
    log = "SELECT version, body FROM events WHERE table_id = ? ORDER BY version"
    states = Counter(replayed(table, edit(db, log, table)).status for table in table_ids(db))
    assert Counter(report["tables"]) == states
    assert (report["checked"], report["damaged"], report["faults"]) == (states.total(), {}, [])
    assert (report["bytes"], report["players"] is None) == (path.stat().st_size, report["revision"] in "12")
    assert files_of(db) == before


def test_it_prints_what_the_page_shows(tmp_path):
    open_database(str(db := sample(6, tmp_path))).dispose()
    first, *rest = yazdah("status", "--check", "--db", db).stdout.splitlines()
    assert first.startswith(f"{db}: 0.") and first.endswith(f" MB, revision {newest_revision()}")
    assert rest == blocks("Status")[0].splitlines()[2:]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_it_reads_a_running_servers_database(kind, tmp_path, request):
    db = request.getfixturevalue("postgres").new_database() if kind == "postgres" else tmp_path / "db"
    with ForkedServer(db) as server:
        play(start(server, options={"target": 1}))
        playing = start(server)
        create(server, name='"decks": []')
        Account(server).create()
        report = status(db, "--check")
        assert (report["tables"], report["players"]) == ({"waiting": 2, "playing": 1, "finished": 1}, 1)
        assert (report["checked"], report["revision"], report["bytes"] > 10**5) == (
            4,
            newest_revision(),
            True,
        )
        assert play(playing, 2)["turn"] == 1


def test_a_killed_servers_log_is_read_and_not_moved_into_the_file(server, tmp_path):
    create(server)
    server.kill()
    before = files_of(db := tmp_path / "yazdah.sqlite3")
    assert status(db, "--check")["tables"]["waiting"] == 1
    assert files_of(db) == before and before["yazdah.sqlite3-wal"]


def test_each_kind_of_waiting_work_is_counted(tmp_path):
    db = sample(6, tmp_path)
    assert set(status(db)["backlog"].values()) == {0}
    edit(db, "UPDATE tables SET due_at = 0 WHERE expires_at IS NOT NULL")
    edit(db, "UPDATE tables SET rate_at = 0")
    edit(db, "UPDATE seatings SET tally_at = 0")
    edit(db, "UPDATE players SET expires_at = 0")
    for number in range(250):
        edit(db, "INSERT INTO reviews VALUES (?, '', '{\"round_count\": 1}', NULL)", str(number))
    edit(db, "INSERT INTO reviewed_rounds VALUES ('7', 1, '')")
    report = status(db)
    assert report["backlog"] == {"bot_moves": 1, "ratings": 3, "reviews": 249, "progress": 2, "erasures": 1}
    assert report["players"] == 0


def test_each_damaged_table_is_named_with_its_cause(tmp_path):
    one, two, three, four, *_ = table_ids(db := sample(1, tmp_path))
    edit(db, "UPDATE events SET body = '{' WHERE table_id = ? AND version = 1", one)
    edit(db, "DELETE FROM events WHERE table_id = ?", two)
    edit(db, "UPDATE events SET body = CAST(x'ff' AS TEXT) WHERE table_id = ?", three)
    edit(db, "UPDATE events SET version = version + 1000 WHERE table_id = ? AND version > 1", four)
    assert status(db, "--check")["damaged"] == {
        one: "event 1 cannot be replayed (JSONDecodeError)",
        two: "event 1 is missing",
        three: "Could not decode to UTF-8",
        four: "event 2 is missing",
    }
    assert f"Table {two} is damaged: event 1 is missing" in yazdah("status", "--check", "--db", db).stdout


def test_the_check_goes_on_past_a_zeroed_page_of_events(tmp_path):
    db = sample(1, tmp_path)
    first = table_ids(db)[0]
    [(size,)] = edit(db, "PRAGMA page_size")
    [(body,)] = edit(db, "SELECT body FROM events WHERE table_id = ? AND version = 1", first)
    zero_page(db, db.read_bytes().index(body.encode()) // size + 1)
    report = status(db, "--check")
    assert (report["checked"], report["damaged"][first]) == (7, "database disk image is malformed")
    assert len(report["damaged"]) < 7 and "integrity check" in report["faults"][-1]


@pytest.mark.parametrize(
    "names", [["tables"], ["sqlite_autoindex_tables_1"], ["sqlite_autoindex_tables_1", "events"]]
)
def test_tables_are_named_though_a_list_of_them_is_zeroed(names, tmp_path):
    tables = table_ids(db := sample(1, tmp_path))
    for page in [root_page(db, name) for name in names]:
        zero_page(db, page)
    assert list(status(db, "--check")["damaged"]) == tables


def test_damage_outside_the_tables_is_a_fault_too(tmp_path):
    zero_page(db := sample(6, tmp_path), root_page(db, "devices"))
    assert status(db)["faults"] == []
    report = status(db, "--check")
    assert (report["damaged"], len(report["faults"])) == ({}, 1)
    zero_page(db, root_page(db, "ix_players_expires_at"))
    report = status(db)
    assert report["faults"] == ["the players cannot be counted: database disk image is malformed"]
    assert (report["players"], report["tables"]["finished"]) == (None, 2)


@pytest.mark.parametrize("command", ["status", "backup"])
def test_what_is_not_yazdahs_database_is_refused_and_untouched(command, tmp_path):
    words = [command, *[tmp_path / "copy"] * (command == "backup"), "--db", db := tmp_path / "db"]
    assert "there is no database" in refusal(yazdah(*words))
    assert list(tmp_path.iterdir()) == []
    edit(db, "PRAGMA journal_mode=WAL")
    edit(db, "CREATE TABLE tables (legs)")
    before = db.read_bytes()
    assert "belongs to another program" in refusal(yazdah(*words))
    assert (list(tmp_path.iterdir()), db.read_bytes()) == ([db], before)


def test_an_empty_postgres_database_is_left_empty(postgres):
    url = postgres.new_database()
    for _ in range(2):
        assert "there is no database" in refusal(yazdah("status", "--db", url))
