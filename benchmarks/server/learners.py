"""The load of `load`, beside learners and background reviews: python -m benchmarks.server.learners [SECONDS]

A backlog of matches keeps the reviews busy throughout. Each learner sends a request about every two seconds.
"""

import asyncio
import sys
import tempfile
from collections import Counter
from collections.abc import Awaitable, Callable
from pathlib import Path
from random import Random
from typing import Any

import httpx

from benchmarks.server.driving import serving, wait_until_warm, yazdah_under_load
from benchmarks.server.history import player_with
from benchmarks.server.load import TABLES
from tests.serving import Server
from yazdah.puzzles import find_puzzle

Ask = Callable[..., Awaitable[Any]]
_LEARNERS_OF_A_KIND, _BACKLOG = 3, 500
done: Counter[str] = Counter()


async def solves_puzzles(ask: Ask, rng: Random) -> None:
    puzzle = find_puzzle((await ask(f"/puzzles?game={rng.choice(['pasur', 'chorvoli'])}"))["id"])
    await ask(f"/puzzles/{puzzle.id}", moves=[rng.choice([puzzle.tempting, puzzle.best[0]])])
    await ask("/me/progress")


async def plays_the_daily_deal(ask: Ask, rng: Random) -> None:
    daily = await ask("/daily/pasur")
    if state := not daily["result"] and daily["state"]:
        await ask("/daily/pasur", day=daily["day"], turn=state["turn"], move=rng.choice(state["legal_moves"]))


async def asks_for_a_match(ask: Ask, rng: Random) -> None:
    await ask("/quick", game="pasur")


async def learner(server: Server, habit: Callable[[Ask, Random], Awaitable[None]], rng: Random) -> None:
    async with httpx.AsyncClient(base_url=f"{server.url}/api", trust_env=False, timeout=60) as http:

        async def ask(path: str, **body: object) -> Any:
            await asyncio.sleep(4 * rng.random())
            answer = await http.request("POST" if body else "GET", path, json=body or None)
            return answer.raise_for_status().json()

        await ask("/players", name="Sara")
        while True:
            await habit(ask, rng)
            done[habit.__name__] += 1


async def main(folder: Path, seconds: int) -> None:
    with serving(folder / "db") as server:
        wait_until_warm(server)
        veteran = player_with(server, _BACKLOG, reviewed=False)
        habits = [solves_puzzles, plays_the_daily_deal, asks_for_a_match] * _LEARNERS_OF_A_KIND
        learning = asyncio.gather(
            *(learner(server, habit, Random(seed)) for seed, habit in enumerate(habits))
        )
        figures = await yazdah_under_load(server, TABLES, seconds)
        assert learning.cancel(), learning.result()
        await asyncio.gather(learning, return_exceptions=True)
        progress = veteran.ask("GET", "/me/progress").json()
        assert progress["unreviewed"]
        print(f"{figures}\nmeanwhile: {progress['games'][0]['matches'] - 1} matches reviewed, {dict(done)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 60))
