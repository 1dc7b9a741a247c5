"""Collecting garbage in pauses too short for a table to notice.

Python collects when enough more objects are made than freed. A move frees about as many as it makes, so the
young ones would pile up unseen, and then hold up every table for 50 ms.
"""

import gc
import sys

__all__: list[str] = []

_SECONDS_A_PASS, _SECONDS_A_WEIGHING = 2, 60
_GROWTH_TO_WALK_ALL = 1.25


class Collector:
    def __init__(self) -> None:
        self._seconds, self._blocks = 0, sys.getallocatedblocks()

    @staticmethod
    def take_over() -> None:
        # What is loaded by now lives for good, so collections need not pause the tables to walk it.
        gc.freeze()
        # Left for bursts. The default would walk each state while it is being written.
        gc.set_threshold(10_000)

    def pass_a_second(self) -> None:
        self._seconds += 1
        if self._seconds % _SECONDS_A_PASS == 0:
            gc.collect(1)
        # A socket that has closed leaves cycles among the old.
        if (
            self._seconds % _SECONDS_A_WEIGHING == 0
            and sys.getallocatedblocks() > _GROWTH_TO_WALK_ALL * self._blocks
        ):
            gc.collect()
            self._blocks = sys.getallocatedblocks()
