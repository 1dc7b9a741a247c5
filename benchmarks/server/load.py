"""CPU and waits at 200 moves a second over 200 tables: python -m benchmarks.server.load [SECONDS]"""

import asyncio
import json
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.server.boardgame import boardgame_under_load
from benchmarks.server.crowd import PAIR, Crowd
from benchmarks.server.driving import (
    Figures,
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


async def players_under_load(server: Server, count: int, seconds: int) -> Figures:
    """Rated matches at every stage. The child process that reviews them is not counted."""
    wait_until_warm(server)
    crowd = Crowd([server])
    await crowd.seat([PAIR] * count)
    figures = await crowd.measured(seconds)
    print(await crowd.audit())
    await crowd.leave()
    return figures


async def main(folder: Path, seconds: int) -> None:
    for name, measure in (("players", players_under_load), ("no keys", yazdah_under_load)):
        with serving(folder / name) as server:
            ours = await measure(server, TABLES, seconds)
        print(f"Yazdah, {name}: {ours}")
        size = statistics.mean(ours.sizes)
        theirs = await boardgame_under_load(folder / f"flat {name}", TABLES, seconds, size)
        print(f"boardgame.io: {theirs}\nCPU ratio: {ours.cpu_a_move / theirs.cpu_a_move:.2f}", flush=True)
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
