"""The process that runs jobs.py, at low priority and only while it is needed."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple

from yazdah.errors import YazdahError
from yazdah.server.limits import ANALYSES_WAITING
from yazdah.server.wire.refusals import Refusal
from yazdah.support.child import Child, ChildDied
from yazdah.warmup import Progress

__all__: list[str] = []

_IDLE_SECONDS = 300
_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_log = logging.getLogger(__name__)


class Worker:
    def __init__(self, niceness: int = 5) -> None:
        self._niceness = niceness
        self.compiled: float | None = None
        """How far the running job is with kernels that the cache lacks, if it lacks any."""
        self._child: Child | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._idle: asyncio.TimerHandle | None = None

    async def ask(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """For someone who is waiting for the answer."""
        if self._waiting >= ANALYSES_WAITING:
            raise Refusal("busy", f"{ANALYSES_WAITING} requests are waiting for analysis; try again shortly")
        self._waiting += 1
        try:
            return await self.run(job, *arguments)
        finally:
            self._waiting -= 1

    async def run(self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """After the jobs that were asked for earlier. Whatever goes wrong is a Refusal."""
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                if not (self._child and self._child.alive):
                    self._child = Child(niceness=self._niceness, hear=self._note)
                child = self._child
                return await asyncio.to_thread(lambda: child.call(job, *arguments))
            except (Refusal, YazdahError) as error:
                raise Refusal.of(error) from None
            except BaseException as error:
                # An answer that nobody read must not be taken for the next one.
                self.stop()
                if not isinstance(error, Exception):
                    raise
                if not isinstance(error, ChildDied | OSError):
                    _log.exception("An analysis failed")
                raise Refusal("busy", "the analysis was interrupted; try again") from None
            finally:
                self.compiled = None
                self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.stop)

    def stop(self) -> None:
        if self._child:
            self._child.kill()
        self._child = None

    def _note(self, progress: Progress) -> None:
        self.compiled = progress.review
