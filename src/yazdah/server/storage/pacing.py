"""When many tables are moving, their changes wait for the next commit, and are read and judged together.

Code that runs several times on end is several times as fast as code that wakes for each.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from contextvars import Context
from time import monotonic

__all__: list[str] = []

_CROWD, _CROWD_SECONDS = 16, 0.25


class Pace:
    def __init__(self, seconds: float) -> None:
        self._seconds, self._next_at = seconds, 0.0
        self._recent: deque[tuple[float, str]] = deque(maxlen=2 * _CROWD)
        self._held: list[Callable[[], object]] = []

    def note_change(self, table_id: str) -> None:
        self._recent.append((monotonic(), table_id))

    def note_commit(self) -> None:
        """As it begins."""
        self._next_at = monotonic() + self._seconds

    def holds(self, go_on: Callable[[], object]) -> bool:
        """Whether a change should wait. If so, `go_on` is called in time for the next commit."""
        if not self._held:
            if (left := self._next_at - monotonic()) <= 0 or not self._is_crowded():
                return False
            asyncio.get_running_loop().call_later(left, self._release, context=Context())
        self._held.append(go_on)
        return True

    async def gather(self) -> None:
        if self._next_at and self.holds((released := asyncio.Event()).set):
            await released.wait()

    def _release(self) -> None:
        held, self._held, self._next_at = self._held, [], 0
        loop = asyncio.get_running_loop()
        # Each by itself, so that one that fails strands no other.
        for go_on in held:
            loop.call_soon(go_on)

    def _is_crowded(self) -> bool:
        """Whether so many tables are moving that a short wait would let several share a commit."""
        since = monotonic() - _CROWD_SECONDS
        return len({table for at, table in self._recent if at > since}) >= _CROWD
