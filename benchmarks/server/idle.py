"""Memory with 10,000 players with keys connected, two to a rated match: python -m benchmarks.server.idle"""

import asyncio
import tempfile
from pathlib import Path

import psutil

from benchmarks.server.driving import YazdahTable, serving, wait_until_warm

CONNECTIONS = 10_000


async def main(folder: Path) -> None:
    with serving(folder / "db") as server:
        wait_until_warm(server)
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss
        tables = [await YazdahTable.opened(server, with_keys=True) for _ in range(CONNECTIONS // 2)]
        # Long enough for the server's pings to go round.
        await asyncio.sleep(45)
        after = process.memory_info().rss
        # Every one must still be connected.
        for table in tables:
            await table.move()
    each = (after - before) / CONNECTIONS
    print(f"{before / 1e6:.0f} MB empty, {after / 1e6:.0f} MB full, {each / 1e3:.1f} KB a connection")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch)))
