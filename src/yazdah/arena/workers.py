"""Where batches of games are played: here, in a pool of processes, or on a Dask cluster."""

import math
import os
import pickle
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from queue import LifoQueue
from threading import Event
from typing import NamedTuple

from yazdah.arena.entrants import described, is_built_in
from yazdah.arena.plan import Plan
from yazdah.arena.playing import Batch, PlayedGame, play_batch
from yazdah.arena.watching import WatchedWorker
from yazdah.errors import SetupError

__all__: list[str] = []

_BATCH_SECONDS = 0.25
_LARGEST_BATCH = 400
# A bot is withdrawn after so many forfeits running, or after many that are over a share of its games.
_FORFEITS_RUNNING = 3
_MANY_FORFEITS = 20
_FORFEITS_SHARE = 0.1


class Workers(NamedTuple):
    """`start` hands out some games and returns what waits for them; `backlog` batches are kept going.

    `abandon` says that nobody will wait for those that were started so far.
    """

    start: Callable[[Plan, range], Callable[[], Batch]]
    backlog: int
    abandon: Callable[[], None] = lambda: None


@dataclass(slots=True)
class _Conduct:
    """One entrant's games, its forfeits, and how many of its latest games were forfeits."""

    games: int = 0
    forfeits: int = 0
    running: int = 0

    def add(self, forfeited: bool) -> None:
        self.games += 1
        self.forfeits += forfeited
        self.running = self.running + 1 if forfeited else 0

    @property
    def hopeless(self) -> bool:
        often = self.forfeits >= _MANY_FORFEITS and self.forfeits > _FORFEITS_SHARE * self.games
        return often or self.running >= _FORFEITS_RUNNING


def played_games(workers: Workers, plan: Plan, deals: int) -> Iterator[PlayedGame]:
    """The games in their order, so that no figure, failure or withdrawal depends on who was faster."""
    conduct = [_Conduct() for _ in plan.entrants]
    left = range(deals * plan.games_a_deal)
    while left:
        for game in _in_order(workers, plan, left):
            left, seated = left[1:], plan.seated(game.fixture)
            forfeited = {seated[forfeit.seat] for forfeit in game.forfeits}
            for place in set(seated):
                conduct[place].add(place in forfeited)
            if leaving := {place for place in forfeited if conduct[place].hopeless}:
                workers.abandon()
                plan = replace(plan, withdrawn=plan.withdrawn | leaving)
                marked = (replace(each, withdrawn=seated[each.seat] in leaving) for each in game.forfeits)
                yield game._replace(forfeits=tuple(marked))
                break
            yield game


def _in_order(workers: Workers, plan: Plan, left: range) -> Iterator[PlayedGame]:
    waiting: deque[tuple[range, Callable[[], Batch]]] = deque()
    size = 1
    while left or waiting:
        while left and len(waiting) < workers.backlog:
            indexes, left = left[:size], left[size:]
            waiting.append((indexes, workers.start(plan, indexes)))
        indexes, wait = waiting.popleft()
        batch = wait()
        yield from batch.games
        if batch.failure:
            raise batch.failure
        if rest := indexes[len(batch.games) :]:
            waiting.appendleft((rest, workers.start(plan, rest)))
        fitting = int(_BATCH_SECONDS * len(batch.games) / max(batch.seconds, 1e-6))
        size = max(1, min(fitting, 2 * size, _LARGEST_BATCH))


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@contextmanager
def local_workers(plan: Plan, jobs: int, move_seconds: float) -> Iterator[Workers]:
    """One job is played here, unless there is a bot to time."""
    if all(map(is_built_in, plan.entrants)):
        move_seconds = math.inf
    if jobs == 1 and move_seconds == math.inf:
        yield Workers(lambda plan, indexes: partial(play_batch, plan, indexes), 1)
        return
    try:
        pickle.dumps(plan)
    except Exception as error:
        raise SetupError(
            f"a bot cannot be sent to other processes ({described(error)}); "
            "define it at the top of a module, or use one job and no time limit"
        ) from None
    idle: LifoQueue[WatchedWorker] = LifoQueue()
    abandoned = Event()

    def play(plan: Plan, indexes: range, abandoned: Event) -> Batch:
        worker = idle.get()
        try:
            return worker.play(plan, indexes, abandoned)
        finally:
            idle.put(worker)

    def start(plan: Plan, indexes: range) -> Callable[[], Batch]:
        return threads.submit(play, plan, indexes, abandoned).result

    def abandon() -> None:
        nonlocal abandoned
        abandoned.set()
        abandoned = Event()

    # Backwards at the end: the batches are abandoned, which frees the threads, and then the processes go.
    with ExitStack() as stack:
        for _ in range(jobs):
            idle.put(stack.enter_context(WatchedWorker(move_seconds)))
        threads = stack.enter_context(ThreadPoolExecutor(jobs))
        stack.callback(abandon)
        yield Workers(start, 4 * jobs, abandon)
