"""kill -9 during play on SQLite, again and again: python -m benchmarks.server.kills [KILLS]"""

import asyncio
import sys
import tempfile
from pathlib import Path

import uvloop

from benchmarks.server.crowd import Crowd
from benchmarks.server.driving import serving, wait_until_warm
from tests.serving import Server


async def main(server: Server, kills: int) -> None:
    wait_until_warm(server)
    crowd = Crowd([server])
    await crowd.seat([("human", other) for other in ("human", "easy", "master")] * 4)
    for _ in range(kills):
        crowd.play(moves_a_second=40)
        await asyncio.sleep(0.1 + 0.5 * crowd.rng.random())
        await asyncio.to_thread(server.restart)
        await crowd.pause()
    print(f"{kills} kills: {await crowd.audit()}")
    print(f"the longest stall was {max(table.longest_stall for table in crowd.tables):.1f} s")
    await crowd.leave()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch, "db")) as running:
        uvloop.run(main(running, int(sys.argv[1]) if sys.argv[1:] else 100))
