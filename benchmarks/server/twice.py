"""Bots' moves that two processes both think about: python -m benchmarks.server.twice [SECONDS]

People answer `master` at once, so its moves queue up. With every socket on one process, the other must help.
"""

import sys

import uvloop

from benchmarks.server.cluster import two_processes
from benchmarks.server.crowd import Crowd
from tests.postgres import Postgres
from tests.server.clients import figure
from tests.serving import Server


async def main(servers: list[Server], reached: list[Server], seconds: int) -> str:
    def counts() -> list[float]:
        thoughts = [figure(server, "bot_thoughts_total") for server in servers]
        return [*thoughts, sum(figure(server, "moves_total", by="bot") for server in servers)]

    crowd, before = Crowd(reached), counts()
    await crowd.seat([("human", "master"), ("human", "human", "master", "master")] * 20, spread=False)
    await crowd.measured(seconds, moves_a_second=100)
    for table in crowd.tables:
        await table.await_turn()
    first, second, stored = (now - then for now, then in zip(counts(), before, strict=True))
    await crowd.leave()
    twice = (first + second) / stored - 1
    return f"{first:.0f} + {second:.0f} thoughts for {stored:.0f} moves: {twice:.2%} twice"


if __name__ == "__main__":
    length = int(sys.argv[1]) if sys.argv[1:] else 40
    with Postgres() as running:
        for name, count in (("on both", 2), ("on one", 1)):
            with two_processes(running.new_database()) as both:
                print(f"sockets {name}: {uvloop.run(main(both, both[:count], length))}", flush=True)
