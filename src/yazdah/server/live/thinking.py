"""Bots' moves and hints, worked out on threads: kernels release the GIL, so the tables go on meanwhile.

The strong levels can play only after the warm-up, which begins with the server or when one is first needed.
For its first moments a move waits, since that is all it takes when the kernels are cached. After that
nobody waits: until the warm-up is done, the stand-in plays for those levels and hints are refused.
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
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal
from yazdah.warmup import WarmUp

__all__: list[str] = []

# Long enough to load compiled code from the cache, too short to compile it.
_LOADING_SECONDS = 2.5


class Hint(TypedDict):
    move: str
    reason: ReasonJson | None


class Thinker:
    def __init__(self, new_rng: Callable[[], Random] = Random) -> None:
        """Each choice gets a `new_rng()`, which must tell nothing of a deal's seed."""
        self._new_rng = new_rng
        self._threads = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 2) - 1)), "bot")
        self._warm_up = WarmUp({name: game.levels for name, game in GAMES.items()}, reviews=True)
        self._warm = self._warm_up.ready
        self._loading: asyncio.Future[bool] | None = None

    def warm_up(self) -> None:
        if self._loading is None:
            self._warm_up.start()
            self._loading = asyncio.ensure_future(asyncio.to_thread(self._warm.wait, _LOADING_SECONDS))

    def warming_up(self, table: Table) -> bool:
        """Whether the stand-in may be playing for a stronger bot at this table."""
        return not self._warm.is_set() and any(seat.bot not in (None, *PLAIN_LEVELS) for seat in table.seats)

    async def choose(self, game: str, level: str, view: View) -> str:
        if level not in PLAIN_LEVELS and not await self._is_warm():
            level = STAND_IN
        rng = self._new_rng()

        def think() -> str:
            return str(GAMES[game].bot(level).choose(view, rng))

        return await asyncio.get_running_loop().run_in_executor(self._threads, think)

    async def hint(self, game: str, view: View) -> Hint:
        if not await self._is_warm():
            raise Refusal("busy", "the strong bots are still getting ready; try again shortly")
        loop = asyncio.get_running_loop()
        move, reason = await loop.run_in_executor(self._threads, advise, GAMES[game], view, self._new_rng())
        return {"move": str(move), "reason": reason_keys(reason) if reason else None}

    async def _is_warm(self) -> bool:
        if not self._warm.is_set():
            self.warm_up()
            assert self._loading
            await asyncio.shield(self._loading)
        return self._warm.is_set()
