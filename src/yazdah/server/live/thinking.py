"""Bots' moves and hints, worked out on threads: kernels release the GIL, so the tables go on meanwhile.

The strong levels can play only after their game's warm-up. Until then the stand-in plays for them.
When thoughts queue up, the levels that can hurry do; docs/hosting.md states the numbers.
"""

import asyncio
import logging
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from math import inf
from random import Random
from time import monotonic
from typing import TypedDict, TypeVar

from yazdah import coaching
from yazdah.core import PLAIN_LEVELS, STAND_IN, Bot, Game, View
from yazdah.core.narration import counted
from yazdah.core.protocols import CanHurry
from yazdah.core.wire import ReasonJson
from yazdah.games import GAMES
from yazdah.reviewing import reason_keys
from yazdah.server.live.warming import WarmUps
from yazdah.server.tables.table import Table

__all__: list[str] = []

_UNHURRIED_WAITING = 4
_LEAST_SHARE = 1 / 8
_QUIET_SECONDS = 600
_Answer = TypeVar("_Answer")
_log = logging.getLogger(__name__)


class Hint(TypedDict):
    move: str
    reason: ReasonJson | None


class Thinker:
    def __init__(self, new_rng: Callable[[], Random] = Random, threads: int | None = None) -> None:
        """Each choice gets a `new_rng()`, which must tell nothing of a deal's seed."""
        self._new_rng = new_rng
        self._thread_count = threads or max(1, min(4, (os.cpu_count() or 2) - 1))
        self._threads = ThreadPoolExecutor(self._thread_count, "bot")
        # A set, since the loop and the thread may both strike a thought off.
        self._waiting: set[object] = set()
        self._hurry_log = _HurryLog()
        self.warm_ups = WarmUps()

    @property
    def waiting(self) -> int:
        return len(self._waiting)

    @property
    def backlog(self) -> float:
        """The thoughts that wait for each thread."""
        return len(self._waiting) / self._thread_count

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
        return await self._think(GAMES[game], level, lambda bot: str(bot.choose(view, rng)))

    async def hint(self, game: str, view: View) -> Hint:
        """Only once the game's bots are ready."""
        advice = partial(coaching.hint, GAMES[game], view, self._new_rng())
        move, reason = await self._think(GAMES[game], GAMES[game].levels[-1], advice)
        return {"move": str(move), "reason": reason_keys(reason) if reason else None}

    async def _think(self, game: Game, level: str, ask: Callable[[Bot], _Answer]) -> _Answer:
        ticket = object()

        def think() -> tuple[_Answer, float]:
            # The share is set as the thought begins, by those that it would keep waiting.
            self._waiting.discard(ticket)
            bot, share = game.bot(level), _share_for(self.backlog)
            if share < 1 and isinstance(bot, CanHurry):
                return ask(bot.hurried(share)), share
            return ask(bot), 1

        # The plain levels take no time to speak of.
        if level not in PLAIN_LEVELS:
            self._waiting.add(ticket)
        try:
            answer, share = await asyncio.get_running_loop().run_in_executor(self._threads, think)
        finally:
            self._waiting.discard(ticket)
        self._hurry_log.note(share)
        return answer


def _share_for(waiting_a_thread: float) -> float:
    """So that all who wait take as long together as a few would at the full budget."""
    return max(_LEAST_SHARE, _UNHURRIED_WAITING / max(_UNHURRIED_WAITING, waiting_a_thread))


class _HurryLog:
    """Tells the host of the first hurried thought at once, and then sums them up now and then."""

    def __init__(self) -> None:
        self._count, self._lowest, self._quiet_until = 0, 1.0, -inf

    def note(self, share: float) -> None:
        self._count += share < 1
        self._lowest = min(self._lowest, share)
        if self._count and monotonic() >= self._quiet_until:
            _log.warning(
                "The server has been busy, so bots thought less: %s, with as little as %.3g%% of the budget",
                counted(self._count, "move"),
                100 * self._lowest,
                extra={"table": None},
            )
            self._count, self._lowest, self._quiet_until = 0, 1.0, monotonic() + _QUIET_SECONDS
