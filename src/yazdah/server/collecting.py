"""Collecting garbage in pauses too short for a table to notice.

Python collects when enough more objects are made than freed. A move frees about as many as it makes, so the
young ones would pile up unseen, and then hold up every table for 50 ms.
"""

import gc
import sys

__all__: list[str] = []

_SECONDS_A_PASS, _SECONDS_A_WEIGHING = 6, 60
_GROWTH_TO_WALK_ALL = 1.25
_NEVER = 1 << 30


class Collector:
    def __init__(self) -> None:
        self._seconds = self._blocks = 0

    @staticmethod
    def take_over() -> None:
        # What is loaded by now lives for good, so collections need not pause the tables to walk it.
        gc.freeze()
        # Left for bursts. The default would walk each state while it is being written.
        gc.set_threshold(10_000, 10, _NEVER)

    def pass_a_second(self) -> None:
        self._seconds += 1
        if self._seconds % _SECONDS_A_PASS == 0:
            gc.collect(1)
        if self._seconds % _SECONDS_A_WEIGHING == 0:
            self._collect_the_old()

    def _collect_the_old(self) -> None:
        """A socket that has closed leaves cycles among them. This takes 200 ms, so it waits for many."""
        blocks = sys.getallocatedblocks()
        # The first minute's growth is the bots' code, and the tables that came back.
        self._blocks = self._blocks or blocks
        if blocks > _GROWTH_TO_WALK_ALL * self._blocks:
            gc.collect()
            self._blocks = sys.getallocatedblocks()
