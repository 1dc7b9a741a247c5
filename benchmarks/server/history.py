"""Opening "Me" and its insights, against the length of the history: python -m benchmarks.server.history"""

import json
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

import sqlalchemy as sa

from benchmarks.server.driving import NO_QUOTAS
from tests.server.clients import Account, Player, eventually, play
from tests.serving import Server
from yazdah.insights.tally import Tally
from yazdah.server.progress.totals import add_match
from yazdah.server.storage.database import open_database, writing
from yazdah.server.tables.seating import new_table_id

_COPIES = (
    "INSERT INTO tables (id, summary) SELECT :name, summary FROM tables WHERE id = :original",
    "INSERT INTO events SELECT :name, version, body, to_act FROM events WHERE table_id = :original",
    """INSERT INTO seatings (player_id, table_id, seat, part, opened_at, tally_at)
    SELECT player_id, :name, seat, part, opened_at - :age, :tally_at FROM seatings
    WHERE table_id = :original""",
)
PATHS = ("/me", "/me/progress")


def player_with(server: Server, matches: int, reviewed: bool = True) -> Account:
    """Play one real match to 62, and store it under many names. If `reviewed`, each is in the progress."""
    account = Account(server)
    player = Player(server, account.create(seats=["human", "easy"]), account.key)
    player.ready()
    play([player])
    eventually(lambda: not account.ask("GET", "/me/progress").json()["unreviewed"])
    common = {"original": player.table, "tally_at": None if reviewed else 0}
    copies = [{"name": new_table_id(Random()), "age": age, **common} for age in range(1, matches)]
    with writing(open_database(server.db)) as database:
        for statement in _COPIES:
            database.execute(sa.text(statement), copies)
        stored = sa.text("SELECT tally FROM progress WHERE player_id = :player")
        tally = Tally.from_json(json.loads(database.scalar(stored, {"player": account.player})))
        for age in range(1, matches) if reviewed else ():
            add_match(database, account.player, "pasur", tally, time.time() - age)
    return account


def milliseconds_to_open(account: Account, path: str) -> float:
    began = time.perf_counter()
    account.ask("GET", path).raise_for_status()
    return 1000 * (time.perf_counter() - began)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, Server(Path(scratch, "db"), *NO_QUOTAS) as server:
        accounts = {count: player_with(server, count) for count in (20, 2_000)}
        for path in PATHS:
            # In turns, so that a slow spell of the machine falls on both.
            turns = [
                {count: milliseconds_to_open(each, path) for count, each in accounts.items()}
                for _ in range(500)
            ]
            for count in accounts:
                print(
                    f"{path}, {count:,} matches: median {statistics.median(t[count] for t in turns):.2f} ms"
                )
