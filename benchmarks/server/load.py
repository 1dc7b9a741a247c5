"""CPU and waits at 200 moves a second over 200 tables: python -m benchmarks.server.load [SECONDS]"""

import asyncio
import json
import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks.server.boardgame import boardgame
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

TABLES, _TURN_SECONDS = 200, 10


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


async def with_players(folder: Path, seconds: int) -> None:
    """Rated matches at every stage. The child process that reviews them runs throughout, and is not counted.

    The two servers take turns, so that a slow spell of the machine falls on both.
    """
    with serving(folder / "players") as server:
        wait_until_warm(server)
        crowd, ours, theirs = Crowd([server]), Figures(), Figures()
        await crowd.seat([PAIR] * TABLES)
        size = statistics.mean((await crowd.measured(5)).sizes)
        # Or our players' clocks might run out while the other's tables are opened.
        crowd.play()
        async with boardgame(folder / "flat", TABLES, size) as rival:
            await crowd.pause()
            for _ in range(seconds // _TURN_SECONDS):
                ours += await crowd.measured(_TURN_SECONDS)
                theirs += await rival.measured(_TURN_SECONDS)
        print(f"Yazdah, with players: {ours}\n{await crowd.audit()}\nboardgame.io: {theirs}")
        print(f"CPU ratio: {ours.cpu_a_move / theirs.cpu_a_move:.2f}", flush=True)
        await crowd.leave()


async def main(folder: Path, seconds: int) -> None:
    await with_players(folder, seconds)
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
