"""Bots think off the event loop, and nobody at a table waits for them to be compiled."""

import asyncio
import logging
import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from random import Random
from typing import Any

from yazdah.core import PLAIN_LEVELS, STAND_IN
from yazdah.games import GAMES
from yazdah.reviewing import advise, reason_keys
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal
from yazdah.warmup import rehearse_bots, rehearse_review

__all__: list[str] = []

# Long enough to load compiled code from the cache, too short to compile it.
_LOADING_SECONDS = 2.5
_log = logging.getLogger(__name__)


class Thinker:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(max(1, min(4, (os.cpu_count() or 2) - 1)), "bot")
        self._warm = threading.Event()
        self._loading: asyncio.Future[bool] | None = None

    def warm_up(self) -> None:
        if self._loading is None:
            threading.Thread(target=self._warm_up, name="warm-up", daemon=True).start()
            self._loading = asyncio.ensure_future(asyncio.to_thread(self._warm.wait, _LOADING_SECONDS))

    def warming_up(self, table: Table) -> bool:
        """Whether the stand-in may be playing for a stronger bot at this table."""
        return not self._warm.is_set() and any(seat.bot not in (None, *PLAIN_LEVELS) for seat in table.seats)

    async def choose(self, game: str, level: str, view: Any) -> str:
        if level not in PLAIN_LEVELS and not await self._is_warm():
            level = STAND_IN

        def think() -> str:
            # Seeded by the system, so that a bot's choice tells nothing of the deal's seed.
            return str(GAMES[game].bot(level).choose(view, Random()))

        return await asyncio.get_running_loop().run_in_executor(self._threads, think)

    async def hint(self, game: str, view: Any) -> dict[str, Any]:
        if not await self._is_warm():
            raise Refusal("busy", "the strong bots are still getting ready; try again shortly")
        loop = asyncio.get_running_loop()
        move, reason = await loop.run_in_executor(self._threads, advise, GAMES[game], view, Random())
        return {"move": str(move), "reason": reason and reason_keys(reason)}

    async def _is_warm(self) -> bool:
        if not self._warm.is_set():
            self.warm_up()
            assert self._loading
            await asyncio.shield(self._loading)
        return self._warm.is_set()

    def _warm_up(self) -> None:
        try:
            if not (cached := _loaded_from_cache()):
                _compile_in_a_child("bots")
                _try_every_level()
            self._warm.set()
            if not cached:
                _compile_in_a_child("review")
        except Exception:
            _log.exception("The strong bots could not be loaded, so %s plays for them", STAND_IN)


def _compile_in_a_child(part: str) -> None:
    """Compiling here would hold the GIL against the tables, so a child fills the cache."""
    command = [sys.executable, "-P", "-m", __name__, part]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
        child.wait()


def _try_every_level() -> None:
    for game in GAMES.values():
        rehearse_bots(game, game.levels)


class _NotCached(BaseException):
    """No Exception, so that Numba lets it through."""


def _loaded_from_cache() -> bool:
    """Load every level, unless that takes compiling."""
    from numba.core import event

    class Objector(event.Listener):
        def on_start(self, _event: object) -> None:
            raise _NotCached

        def on_end(self, _event: object) -> None:
            pass

    with suppress(_NotCached), event.install_listener("numba:compile", Objector()):
        _try_every_level()
        return True
    return False


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with suppress(AttributeError, OSError):
        os.nice(3)
    if sys.argv[1] == "bots":
        _try_every_level()
    else:
        for each in GAMES.values():
            rehearse_review(each)
