"""Bots' moves and hints, worked out on threads: kernels release the GIL, so the tables go on meanwhile.

The strong levels can play only after their game's warm-up. Until then the stand-in plays for them.
"""

import asyncio
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from random import Random
from typing import TypedDict

from yazdah.core import PLAIN_LEVELS, STAND_IN, View
from yazdah.core.wire import ReasonJson
from yazdah.games import GAMES
from yazdah.reviewing import advise, reason_keys
from yazdah.server.live.warming import WarmUps
from yazdah.server.tables.table import Table

__all__: list[str] = []


class Hint(TypedDict):
    move: str
    reason: ReasonJson | None


class Thinker:
    def __init__(self, new_rng: Callable[[], Random] = Random) -> None:
        """Each choice gets a `new_rng()`, which must tell nothing of a deal's seed."""
        self._new_rng = new_rng
        self._threads = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 2) - 1)), "bot")
        self.warm_ups = WarmUps()

    def warming_up(self, table: Table) -> bool:
        """Whether the stand-in may be playing for a stronger bot at this table."""
        return not self.warm_ups.bots_ready(table.match.game) and any(
            seat.bot not in (None, *PLAIN_LEVELS) for seat in table.seats
        )

    async def choose(self, game: str, level: str, view: View) -> str:
        self.warm_ups.bring_forward(game)
        if level not in PLAIN_LEVELS and not await self.warm_ups.bots_loaded(game):
            level = STAND_IN
        rng = self._new_rng()

        def think() -> str:
            return str(GAMES[game].bot(level).choose(view, rng))

        return await asyncio.get_running_loop().run_in_executor(self._threads, think)

    async def hint(self, game: str, view: View) -> Hint:
        """Only once the game's bots are ready."""
        loop = asyncio.get_running_loop()
        move, reason = await loop.run_in_executor(self._threads, advise, GAMES[game], view, self._new_rng())
        return {"move": str(move), "reason": reason_keys(reason) if reason else None}
