"""Work that no request waits for."""

import asyncio
import logging
from collections.abc import Coroutine
from contextvars import Context

from yazdah.server import logs
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def spawn(self, work: Coroutine[object, object, None], table_id: str | None = None) -> asyncio.Task[None]:
        """What it logs is about that table, whichever table's work spawned it."""
        context = Context()
        context.run(logs.TABLE.set, table_id)
        task = asyncio.create_task(work, context=context)
        self._running.add(task)
        task.add_done_callback(self._finished, context=context)
        return task

    async def cancel(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        # The store has logged the cause of a refusal, and the next sweep tries again.
        if not task.cancelled() and (error := task.exception()) and not isinstance(error, Refusal):
            _log.error("A background task failed", exc_info=error)
