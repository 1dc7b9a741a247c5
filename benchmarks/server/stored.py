"""Start-up and a move, against the number of stored matches: python -m benchmarks.server.stored"""

import asyncio
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from random import Random

from benchmarks.server.driving import serving, yazdah_under_load
from tests.server.clients import play, start
from yazdah.server.tables.seating import new_table_id


def fill(db: Path, matches: int) -> None:
    """Play one real match to 62, and store it under many names."""
    with serving(db) as server:
        original = play(start(server))["table"]
    with closing(sqlite3.connect(db)) as database, database:
        names = [(new_table_id(Random()),) for _ in range(matches - 1)]
        database.executemany("INSERT INTO tables (id) VALUES (?)", names)
        copy = "INSERT INTO events SELECT ?, version, body, to_act FROM events WHERE table_id = ?"
        database.executemany(copy, [(name, original) for (name,) in sorted(names)])


def seconds_to_start(db: Path) -> float:
    began = time.monotonic()
    with serving(db):
        return time.monotonic() - began


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        paths = {count: Path(scratch, str(count)) for count in (2_000, 20_000)}
        for count, path in paths.items():
            fill(path, count)
        # In turns, so that a slow spell of the machine falls on both.
        starts = [{count: seconds_to_start(path) for count, path in paths.items()} for _ in range(9)]
        for count, path in paths.items():
            with serving(path) as running:
                figures = asyncio.run(yazdah_under_load(running, 200, 20))
            start_up = statistics.median(seconds[count] for seconds in starts)
            print(
                f"{count} matches, {path.stat().st_size / 1e6:.0f} MB: starts in {start_up:.2f} s; {figures}"
            )
