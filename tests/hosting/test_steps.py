"""The page's shell steps: backups, restores, and the move to PostgreSQL."""

import datetime
import stat

import psycopg
import pytest

from tests.hosting.recipes import blocks, shell
from tests.server.clients import create, play, record_text, start
from tests.serving import ForkedServer

STOPS_AND_STARTS = ["systemctl stop yazdah", "systemctl start yazdah"]


@pytest.fixture
def state(tmp_path):
    """As systemd lays out the folder of a service with no fixed user."""
    (tmp_path / "lib/private/yazdah").mkdir(parents=True)
    (tmp_path / "lib/yazdah").symlink_to("private/yazdah")
    return tmp_path / "lib/yazdah"


def followed(steps, folder, stand_ins=(), **env):
    """What was asked of systemd."""
    usual = {"/var/lib": folder / "lib", "/etc": folder, "2027-01-31": datetime.date.today()}
    done = shell(steps, folder, usual | dict(stand_ins), **env)
    assert (done.returncode, done.stderr) == (0, "")
    return [line for line in done.stdout.splitlines() if line.startswith("systemctl")]


def is_private(path):
    return stat.S_IMODE(path.stat().st_mode) == 0o600


def two_matches(server):
    finished, playing = start(server, options={"target": 1}), start(server, options={"target": 1})
    play(finished)
    play(playing, 3)
    return finished[0].table, record_text(server, finished[0].table), playing


def assert_restored(server, matches, lost):
    table, record, playing = matches
    assert record_text(server, table) == record
    assert server.http.get(f"/api/tables/{lost}").status_code == 404
    for player in playing:
        player.connect(server)
    assert play(playing)["winners"]


def test_sqlite_is_backed_up_and_restored_into_a_new_folder(state, tmp_path):
    back_up, restore = blocks("With SQLite")
    with ForkedServer(state / "yazdah.sqlite3") as server:
        matches = two_matches(server)
        followed(back_up, tmp_path)
        assert list(map(is_private, tmp_path.glob("yazdah-*.sqlite3"))) == [True]
        lost, folder = create(server).json()["table"], state.stat().st_ino
        server.kill()
        assert followed(restore, tmp_path) == STOPS_AND_STARTS
        (replaced,) = tmp_path.glob("lib/private/*-replaced")
        assert replaced.stat().st_ino == folder != state.stat().st_ino
        assert_restored(server.start(), matches, lost)


def test_a_bad_backup_stops_the_restore_before_anything_is_touched(state, tmp_path):
    (state / "yazdah.sqlite3").write_text("kept")
    (tmp_path / "yazdah-2027-01-31.sqlite3").write_text("not a database")
    done = shell(blocks("With SQLite")[1], tmp_path, {"/var/lib": tmp_path / "lib"})
    assert (done.returncode, done.stdout, (state / "yazdah.sqlite3").read_text()) == (1, "", "kept")


def test_postgres_is_set_up_filled_backed_up_and_restored(state, tmp_path, postgres):
    # The tests' superuser has the name that the page gives to a role with no such rights.
    names = {f"{word}yazdah": f"{word}cards" for word in ("ROLE ", "OWNER ", "DATABASE ", "TO ", "//")}
    names["new=yazdah"] = "new=cards"
    names["5432/yazdah"] = f"{postgres.port}/cards"
    admin = {
        "PGHOST": "127.0.0.1",
        "PGPORT": str(postgres.port),
        "PGUSER": "yazdah",
        "PGDATABASE": "postgres",
    }
    back_up, restore = blocks("With PostgreSQL")
    with ForkedServer(state / "yazdah.sqlite3") as server:
        matches = two_matches(server)
    followed(blocks("PostgreSQL")[0], tmp_path, names, **admin)
    assert is_private(tmp_path / "yazdah.env")
    assert followed(blocks("Copying from SQLite")[0], tmp_path, names) == STOPS_AND_STARTS
    settings = dict(line.split("=") for line in (tmp_path / "yazdah.env").read_text().split())
    assert len(settings["PGPASSWORD"]) == 32
    with psycopg.connect(settings["YAZDAH_DB"]) as database:
        assert database.execute("SHOW is_superuser").fetchone() == ("off",)
    with ForkedServer(settings["YAZDAH_DB"]) as server:
        followed(back_up, tmp_path, names)
        assert list(map(is_private, tmp_path.glob("yazdah-*.dump"))) == [True]
        lost = create(server).json()["table"]
        server.stop()
        assert followed(restore, tmp_path, names, **admin) == STOPS_AND_STARTS
        assert_restored(server.start(), matches, lost)


def test_dockers_database_is_backed_up_and_restored(tmp_path, postgres):
    back_up, restore = blocks("With Docker")
    inside = {"docker compose exec -T postgres": "", "docker compose": "systemctl"}
    address = {"PGHOST": "127.0.0.1", "PGPORT": str(postgres.port)}
    # The image makes this database for its user.
    followed("createdb -U yazdah yazdah", tmp_path, **address)
    with ForkedServer(f"{postgres.url}/yazdah") as server:
        matches = two_matches(server)
        followed(back_up, tmp_path, inside, **address)
        lost = create(server).json()["table"]
        server.stop()
        assert followed(restore, tmp_path, inside, **address) == STOPS_AND_STARTS
        assert_restored(server.start(), matches, lost)
