"""Databases for the commands to read: the released samples, and damaged copies of them."""

import shutil
import sqlite3
from contextlib import closing

from tests.commands import ROOT

SAMPLES = sorted((ROOT / "tests" / "formats").glob("database-*.sqlite3"))


def sample(number, folder):
    return shutil.copy(SAMPLES[number - 1], folder / "db")


def edit(path, statement, *values):
    with closing(sqlite3.connect(path)) as database, database:
        return database.execute(statement, values).fetchall()


def zero_page(path, number):
    [(size,)] = edit(path, "PRAGMA page_size")
    with path.open("rb+") as file:
        file.seek((number - 1) * size)
        file.write(bytes(size))


def root_page(path, name):
    return edit(path, "SELECT rootpage FROM sqlite_master WHERE name = ?", name)[0][0]


def files_of(path):
    """With their bytes. The lock holds none, and any reader may rebuild SQLite's index of its log."""
    files = path.parent.glob(f"{path.name}*")
    return {file.name: file.read_bytes() for file in files if not file.name.endswith(("-lock", "-shm"))}


def refusal(done):
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1), done.stderr
    return done.stderr
