"""Two processes on PostgreSQL: python -m benchmarks.server.cluster [SECONDS]

Each process is restarted in turn under the load, and then everyone reconnects at once. Then the wait in
steady play, at 200 moves a second and at higher rates.
"""

import asyncio
import statistics
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import uvloop

from benchmarks.server.crowd import PAIR, Crowd
from benchmarks.server.driving import cpu_seconds, serving, wait_until_warm
from tests.postgres import Postgres
from tests.serving import Server

TABLES = 200
_RESTARTS = 6


@contextmanager
def two_processes(database: str) -> Iterator[list[Server]]:
    with serving(database) as first, serving(database) as second:
        for server in (first, second):
            wait_until_warm(server)
        yield [first, second]


async def restart_in_turn(crowd: Crowd) -> None:
    for table in crowd.tables:
        table.longest_stall = 0
    crowd.play()
    for number in range(_RESTARTS):
        await asyncio.sleep(5)
        server = crowd.servers[number % 2]
        await asyncio.to_thread(server.stop)
        await asyncio.to_thread(server.start)
    await asyncio.sleep(5)
    await crowd.pause()
    print(f"{_RESTARTS} restarts: the longest stall was {max(t.longest_stall for t in crowd.tables):.1f} s")


async def reconnect_all(crowd: Crowd) -> None:
    """The process that was restarted last has none of the sockets, and must now replay most tables."""
    for table in crowd.tables:
        table.longest_stall = 0
        for person in table.people:
            if person.socket:
                person.socket.transport.abort()
    figures = await crowd.measured(8)
    stall = max(table.longest_stall for table in crowd.tables)
    print(f"as all reconnect at once: {figures}; the longest stall was {stall:.1f} s")


async def main(postgres: Postgres, servers: list[Server], seconds: int) -> None:
    crowd = Crowd(servers)
    await crowd.seat([PAIR] * TABLES)
    await restart_in_turn(crowd)
    await reconnect_all(crowd)
    for rate in (1, 1.5, 2, 2.5, 3, 4, 5):
        pids = [process.pid for process in postgres.processes()]
        cpu, moves = cpu_seconds(*pids), len(crowd.waits)
        figures = await crowd.measured(seconds if rate == 1 else seconds / 2, rate)
        database = 1000 * (cpu_seconds(*pids) - cpu) / (len(crowd.waits) - moves)
        print(f"{figures}; PostgreSQL {database:.2f} ms a move", flush=True)
        if statistics.quantiles(figures.waits, n=100)[98] > 0.1:
            break
    print(await crowd.audit())
    await crowd.leave()


if __name__ == "__main__":
    with Postgres() as running, two_processes(running.new_database()) as both:
        uvloop.run(main(running, both, int(sys.argv[1]) if sys.argv[1:] else 60))
