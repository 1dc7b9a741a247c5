import psycopg
import pytest

from tests.commands import yazdah
from tests.hosting.databases import SAMPLES, edit, files_of, refusal, root_page, sample, zero_page
from tests.postgres import free_port
from tests.server.clients import Account, Player, play
from tests.serving import ForkedServer
from tests.test_formats import checked_tables, unexpired
from yazdah.errors import SetupError
from yazdah.server.storage import copying
from yazdah.server.storage.database import open_database
from yazdah.server.storage.schema import metadata


@pytest.fixture
def url(postgres):
    return postgres.new_database()


def sql_tables(url):
    with psycopg.connect(url) as database:
        return database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()


@pytest.mark.parametrize("path", SAMPLES, ids=lambda path: path.name)
def test_the_copy_of_every_released_revision_is_whole_and_its_matches_go_on(path, url, tmp_path):
    db = unexpired(path, tmp_path / "db")
    before, [(tables,)] = files_of(db), edit(db, "SELECT count(*) FROM tables")
    assert f"Every row is the same there, and {tables} table" in yazdah("copy", db, url).stdout
    assert (files_of(db), list(tmp_path.iterdir())) == (before, [db])
    with ForkedServer(url) as server:
        for players in checked_tables(server, path):
            version, state = players[0].state["version"], play(players, 3)
            assert state["winners"] or state["version"] > version


@pytest.mark.parametrize("settings", ["", "ENCODING 'SQL_ASCII' TEMPLATE template0"])
def test_a_server_must_stop_first_and_even_a_killed_ones_words_arrive(settings, server, postgres, tmp_path):
    url, words = postgres.new_database(settings), "سارا\0 🂡 \\u0000"
    account = Account(server, words)
    table, me = account.create(), account.me()
    name = Player(server, table, account.key).state["seats"][0]["name"]
    assert "stop it first" in refusal(yazdah("copy", server.db, url))
    server.kill()
    before = files_of(db := tmp_path / "yazdah.sqlite3")
    assert yazdah("copy", db, url).returncode == 0
    assert files_of(db) == before
    with ForkedServer(url) as account.server:
        assert account.me() == me
        assert Player(account.server, table, account.key).state["seats"][0]["name"] == name


def test_no_column_counts_by_itself():
    """The copy would have to move its sequence on, or the next row would clash with the first."""
    assert [table.name for table in metadata.sorted_tables if table.autoincrement_column is not None] == []


def test_a_target_that_holds_anything_is_refused(url, postgres, tmp_path):
    with psycopg.connect(url) as database:
        database.execute("CREATE TABLE recipes (name text)")
    db = sample(6, tmp_path)
    assert "not empty" in refusal(yazdah("copy", db, url))
    assert sql_tables(url) == [("recipes",)]
    url = postgres.new_database()
    assert yazdah("copy", db, url).returncode == 0
    assert "not empty" in refusal(yazdah("copy", db, url))


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ("UPDATE players SET name = 'a' || char(0)", "players.name of row"),
        ("UPDATE players SET name = CAST(x'ff' AS TEXT)", "a row of players failed"),
        ("UPDATE players SET name = x'00ff'", "would alter a value in players"),
        ("UPDATE ratings SET matches = 1 << 40", "integer out of range"),
        ("DELETE FROM players", "foreign key"),
        ("DELETE FROM events WHERE version = 2", "is damaged (event 2 is missing)"),
        (None, "db is damaged"),
    ],
)
def test_a_damaged_source_gets_one_line_and_nothing_is_copied(damage, told, url, tmp_path):
    open_database(str(db := sample(5, tmp_path))).dispose()
    edit(db, damage) if damage else zero_page(db, root_page(db, "devices"))
    assert told in refusal(yazdah("copy", db, url))
    assert sql_tables(url) == []


def test_a_source_that_changes_meanwhile_is_not_copied(url, tmp_path, monkeypatch):
    db, copy_all = sample(6, tmp_path), copying._copy_all

    def with_an_older_server(*databases):
        edit(db, "UPDATE uptime SET outage = outage + 1")
        return copy_all(*databases)

    monkeypatch.setattr(copying, "_copy_all", with_an_older_server)
    with pytest.raises(SetupError, match="changed meanwhile"):
        copying.copy_to_postgres(db, url)
    assert sql_tables(url) == []


def test_no_mistake_prints_the_password_or_makes_a_file(postgres, tmp_path):
    db, there = sample(6, tmp_path), f"@127.0.0.1:{postgres.port}/none"
    for source, target, told in [
        (db, f"postgresql://yazdah:secret{there}", "does not exist"),
        (db, f"postgresql://yazdah:secret@127.0.0.1:{free_port()}/none", "refused"),
        (db, f"postgresql://yazdah:a@secret{there}", "%40"),
        (db, "postgresql://yazdah:secret/none", "not a URL"),
        (db, f"postgresql:/yazdah:secret{there}", "the SQLite file first"),
        (f"postgresql://yazdah:secret{there}", db, "the SQLite file first"),
        (tmp_path / "missing", f"postgresql://yazdah:secret{there}", "there is no database"),
    ]:
        line = refusal(yazdah("copy", source, target))
        assert told in line and "secret" not in line
    assert not (tmp_path / "missing").exists()
