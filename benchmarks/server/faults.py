"""Seeded faults under load, on two processes: python -m benchmarks.server.faults [FAULTS] [SEED]

With `--unsafe` the database acknowledges commits before they are on disk, and the audit must find moves lost.
"""

import argparse
import asyncio
import signal
import time
from collections import Counter
from dataclasses import dataclass
from random import Random

import psycopg
import uvloop

from benchmarks.server.cluster import TABLES, two_processes
from benchmarks.server.crowd import PAIR, Crowd
from tests.postgres import Postgres
from tests.relay import Relay

_WITH_BOTS = 20


@dataclass
class Faults:
    """Each returns once its fault is over."""

    crowd: Crowd
    postgres: Postgres
    relay: Relay
    rng: Random

    async def kill(self) -> None:
        await asyncio.to_thread(self.rng.choice(self.crowd.servers).restart)

    async def freeze(self) -> None:
        process = self.rng.choice(self.crowd.servers).process
        process.send_signal(signal.SIGSTOP)
        await asyncio.sleep(self.rng.uniform(1, 10))
        process.send_signal(signal.SIGCONT)

    async def cut_players(self) -> None:
        people = [person for table in self.crowd.tables for person in table.people]
        for person in self.rng.sample(people, len(people) // 2):
            if person.socket:
                person.socket.transport.abort()

    async def cut_database(self) -> None:
        self.relay.cut()

    async def silence_database(self) -> None:
        self.relay.silence()
        await asyncio.sleep(7)

    async def lose_a_commits_answer(self) -> None:
        self.relay.at_a_moves_commit(lambda link: setattr(link, "loses_answer", True))

    async def freeze_database(self) -> None:
        with self.postgres.frozen():
            await asyncio.sleep(self.rng.uniform(1, 10))

    async def restart_database(self) -> None:
        await asyncio.to_thread(self.postgres.stop, "fast")
        await asyncio.to_thread(self.postgres.start)

    async def crash_database(self) -> None:
        await asyncio.to_thread(self.postgres.stop, "immediate")
        await asyncio.to_thread(self.postgres.start)


async def main(faults: Faults, count: int, kinds: list[str]) -> None:
    crowd, rng = faults.crowd, Random(faults.rng.random())
    await crowd.seat([PAIR] * (TABLES - _WITH_BOTS) + [("human", "master")] * _WITH_BOTS)
    crowd.play()
    began, moves, chosen = time.monotonic(), len(crowd.waits), rng.choices(kinds, k=count)
    for kind in chosen:
        # Often before the last one's effects have passed.
        await asyncio.sleep(rng.uniform(0.5, 4))
        await getattr(faults, kind)()
    await crowd.pause()
    print(f"{dict(Counter(chosen))}\n{await crowd.audit()}\nerrors that players got: {dict(crowd.refusals)}")
    rate, stall = (
        (len(crowd.waits) - moves) / (time.monotonic() - began),
        max(t.longest_stall for t in crowd.tables),
    )
    print(f"{rate:.0f} moves/s all told; the longest stall was {stall:.1f} s")
    await crowd.leave()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("count", type=int, nargs="?", default=100)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    parser.add_argument("--unsafe", action="store_true")
    given = parser.parse_args()
    every_kind = [name for name in vars(Faults) if not name.startswith("_")]
    with Postgres() as running, Relay(running) as between:
        database = running.new_database()
        with psycopg.connect(database) as admin:
            admin.execute(f"ALTER DATABASE {admin.info.dbname} SET synchronous_commit = {not given.unsafe}")
        with two_processes(between.url_of(database)) as servers:
            planted = Faults(Crowd(servers), running, between, Random(given.seed))
            uvloop.run(main(planted, given.count, ["crash_database"] if given.unsafe else every_kind))
