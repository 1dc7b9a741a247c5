"""Where batches of deals are played: here, in a pool of processes, or on a Dask cluster."""

import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import partial
from queue import SimpleQueue
from typing import NamedTuple

from yazdah.arena.entrants import described
from yazdah.arena.plan import Plan
from yazdah.arena.playing import Batch, PlayedDeal, play_batch
from yazdah.errors import SetupError, YazdahError
from yazdah.support.child import Child, ChildDied

__all__: list[str] = []

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 200


class Workers(NamedTuple):
    """`start` hands out some deals and returns what waits for them; `backlog` batches are kept going."""

    start: Callable[[range], Callable[[], Batch]]
    backlog: int


def played_deals(workers: Workers, count: int) -> Iterator[PlayedDeal]:
    """The deals in their order, so that no figure and no failure depends on who was faster."""
    waiting: deque[Callable[[], Batch]] = deque()
    following, size = 1, 1
    while following <= count or waiting:
        while following <= count and len(waiting) < workers.backlog:
            numbers = range(following, min(following + size, count + 1))
            waiting.append(workers.start(numbers))
            following = numbers.stop
        batch = waiting.popleft()()
        yield from batch.deals
        if batch.failure:
            raise batch.failure
        fitting = int(_BATCH_SECONDS * len(batch.deals) / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, _LARGEST_BATCH))


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_workers(plan: Plan, jobs: int) -> Iterator[Workers]:
    if jobs == 1:
        yield Workers(lambda numbers: partial(play_batch, plan, numbers), 1)
        return
    try:
        pickle.dumps(plan)
    except Exception as error:
        raise SetupError(
            f"a bot cannot be sent to other processes ({described(error)}); "
            "define it at the top of a module, or use one job"
        ) from None
    idle: SimpleQueue[Child] = SimpleQueue()

    def play(numbers: range) -> Batch:
        child = idle.get()
        try:
            return child.call(play_batch, plan, numbers)
        except ChildDied:
            raise YazdahError(
                f"a worker process died; to see why, play seed {plan.seed} again with one job"
            ) from None
        finally:
            idle.put(child)

    # The children end first, which frees the threads that wait for them.
    with ThreadPoolExecutor(jobs) as threads, ExitStack() as children:
        for _ in range(jobs):
            idle.put(children.enter_context(Child()))
        yield Workers(lambda numbers: threads.submit(play, numbers).result, 4 * jobs)
