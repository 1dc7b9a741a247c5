"""Where batches of deals are played: here, in a pool of processes, or on a Dask cluster."""

import multiprocessing
import os
import pickle
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import NamedTuple

from yazdah.arena.entrants import described
from yazdah.arena.plan import Plan
from yazdah.arena.playing import Batch, PlayedDeal, play_batch
from yazdah.errors import SetupError, YazdahError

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
    # Forking is unsafe beside threads, and the progress bar has one.
    context = multiprocessing.get_context("spawn")
    lifeline, held_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _prepare_worker, (lifeline,))
    try:
        yield Workers(lambda numbers: pool.submit(play_batch, plan, numbers).result, 4 * jobs)
        pool.shutdown()
    except BrokenExecutor:
        raise YazdahError(
            f"a worker process died; to see why, play seed {plan.seed} again with one job"
        ) from None
    finally:
        held_end.close()
        pool.shutdown()
        lifeline.close()


def _prepare_worker(lifeline: Connection) -> None:
    """A worker ends as soon as its parent lets go or dies, even in the middle of an endless move."""

    def watch() -> None:
        with suppress(EOFError, OSError):
            lifeline.recv_bytes()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.stdout = sys.stderr
    threading.Thread(target=watch, daemon=True).start()
