"""CPU and waits at 200 moves a second over 200 tables: python -m benchmarks.server.load [SECONDS]"""

import asyncio
import json
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.server.boardgame import boardgame_under_load
from benchmarks.server.driving import (
    open_table,
    seat_socket,
    serving,
    state_from,
    wait_until_warm,
    yazdah_under_load,
)
from tests.matches import played
from tests.serving import Server

TABLES = 200


async def keep_master_thinking(server: Server) -> None:
    """Plays against three of them, with no pause, match after match."""
    while True:
        table, (token,) = open_table(server, ["human", "master", "master", "master"])
        socket = await seat_socket(server, table, token)
        while not (state := (await state_from(socket, 0))[0])["winners"]:
            if state["legal_moves"]:
                await socket.send(
                    json.dumps({"type": "move", "turn": state["turn"], "move": state["legal_moves"][0]})
                )
        await socket.close()


async def main(folder: Path, seconds: int) -> None:
    with serving(folder / "plain") as server:
        ours = await yazdah_under_load(server, TABLES, seconds)
    print(f"Yazdah: {ours}")
    theirs = await boardgame_under_load(folder / "flat", TABLES, seconds, statistics.mean(ours.sizes))
    print(f"boardgame.io: {theirs}")
    print(f"CPU ratio: {ours.cpu_a_move / theirs.cpu_a_move:.2f}")
    with serving(folder / "slow", command=(sys.executable, "-m", "benchmarks.server.slow_disk")) as server:
        print(f"Yazdah, commits 10 ms longer: {await yazdah_under_load(server, TABLES, seconds)}")
    with serving(folder / "bots") as server:
        wait_until_warm(server)
        thinking = asyncio.gather(*(keep_master_thinking(server) for _ in range(4)))
        print(f"Yazdah, with master always thinking: {await yazdah_under_load(server, TABLES, seconds)}")
        assert thinking.cancel()
        await asyncio.gather(thinking, return_exceptions=True)
    with serving(folder / "reviews") as server:
        for seed in range(50):
            server.http.post(
                "/api/reviews", json={"record": played(seed=seed, rounds=40, target=500).dumps()}
            ).raise_for_status()
        print(f"Yazdah, with a queue of reviews: {await yazdah_under_load(server, TABLES, seconds)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 60))
