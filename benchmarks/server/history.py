"""Opening "Me", against the number of a player's matches: python -m benchmarks.server.history"""

import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.server.driving import NO_QUOTAS
from tests.server.clients import Account, Player, play
from tests.serving import Server
from yazdah.server.tables.seating import new_table_id

_COPIES = (
    "INSERT INTO tables (id, summary) SELECT :name, summary FROM tables WHERE id = :original",
    "INSERT INTO events SELECT :name, version, body FROM events WHERE table_id = :original",
    """INSERT INTO seatings SELECT player_id, :name, seat, part, opened_at - :age FROM seatings
    WHERE table_id = :original""",
)


def player_with(server: Server, matches: int) -> Account:
    """Play one real match to 62, and store it under many names."""
    account = Account(server)
    player = Player(server, account.create(seats=["human", "easy"]), account.key)
    player.ready()
    play([player])
    copies = [
        {"name": new_table_id(Random()), "original": player.table, "age": age} for age in range(1, matches)
    ]
    with closing(sqlite3.connect(server.db, timeout=30)) as database, database:
        for statement in _COPIES:
            database.executemany(statement, copies)
    return account


def milliseconds_to_open(account: Account) -> float:
    began = time.perf_counter()
    account.ask("GET", "/me").raise_for_status()
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "db"), *NO_QUOTAS) as server:
        accounts = {count: player_with(server, count) for count in (20, 2_000)}
        # In turns, so that a slow spell of the machine falls on both.
        turns = [{count: milliseconds_to_open(each) for count, each in accounts.items()} for _ in range(500)]
        for count in accounts:
            print(f"{count:,} matches: median {statistics.median(turn[count] for turn in turns):.2f} ms")
