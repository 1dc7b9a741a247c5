"""CPU and waits at 200 moves a second over 200 tables: python -m benchmarks.server.load [SECONDS]"""

import asyncio
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.server.boardgame import boardgame_under_load
from benchmarks.server.driving import serving, yazdah_under_load
from tests.review.matches import played

TABLES = 200


async def main(folder: Path, seconds: int) -> None:
    with serving(folder / "plain") as server:
        ours = await yazdah_under_load(server, TABLES, seconds)
    print(f"Yazdah: {ours}")
    theirs = await boardgame_under_load(folder / "flat", TABLES, seconds, statistics.mean(ours.sizes))
    print(f"boardgame.io: {theirs}")
    print(f"CPU ratio: {ours.cpu_a_move / theirs.cpu_a_move:.2f}")
    with serving(folder / "slow", command=(sys.executable, "-m", "benchmarks.server.slow_disk")) as server:
        print(f"Yazdah, commits 10 ms longer: {await yazdah_under_load(server, TABLES, seconds)}")
    with serving(folder / "reviews") as server:
        for seed in range(50):
            server.http.post(
                "/api/reviews", json={"record": played(seed=seed, rounds=40, target=500).dumps()}
            ).raise_for_status()
        print(f"Yazdah, with a queue of reviews: {await yazdah_under_load(server, TABLES, seconds)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 60))
