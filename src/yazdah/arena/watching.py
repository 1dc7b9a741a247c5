"""A worker process under watch: when a user's bot hangs or kills it, a new one goes on with the game."""

import math
import multiprocessing
import time
from functools import partial
from threading import Event
from typing import Self

from yazdah.arena.plan import Plan
from yazdah.arena.playing import Batch, BotError, PlayedGame, play_games
from yazdah.arena.trail import NOBODY, Lapse, Resumption, SharedTrail, Slate, Trail
from yazdah.errors import YazdahError
from yazdah.support.child import ChildDied, WatchedChild, tell_parent

__all__: list[str] = []

# A longer gap between two looks means that we were suspended ourselves, so it is not held against the bot.
_LONGEST_GAP = 0.2
_trail = Trail()


class Abandoned(Exception):
    """Nobody wants this batch any more."""


class WatchedWorker:
    """For one thread at a time. `move_seconds` may be infinite."""

    def __init__(self, move_seconds: float) -> None:
        self._limit = move_seconds
        self._child: WatchedChild | None = None
        self._abandoned = Event()
        # What the call in progress has told: finished games, and the game after them.
        self._games: list[PlayedGame] = []
        self._moves = b""
        self._lapses: list[Lapse] = []
        # The clock of the question that was last seen.
        self._question, self._spent, self._looked = 0, 0.0, 0.0
        self._overdue: int | None = None

    def play(self, plan: Plan, indexes: range, abandoned: Event) -> Batch:
        """The batch ends with its first forfeit, which may lead to a withdrawal."""
        self._abandoned, self._games, resumption = abandoned, [], Resumption()
        while not abandoned.is_set():
            self._moves, self._lapses, self._overdue = b"", list(resumption.lapses), None
            child = self._child or self._started()
            try:
                seconds = child.call(_play, plan, indexes, resumption)
                return Batch(self._games, math.inf if resumption.lapses else seconds, None)
            except BotError as failure:
                return Batch(self._games, math.inf, failure)
            except ChildDied:
                self.close(at_once=True)
            if self._slate.seat != NOBODY and self._overdue in (None, self._slate.question):
                if not resumption.lapses:
                    indexes = indexes[len(self._games) :][:1]
                resumption = self._resumption(child)
            elif self._overdue is None:
                raise YazdahError(
                    f"a worker process died ({child.ending}); "
                    f"to see why, play seed {plan.seed} again with one job and no time limit"
                )
            elif self._games:
                # The answer came just as the process was killed, so nobody is to blame.
                return Batch(self._games, math.inf, None)
        raise Abandoned

    def _started(self) -> WatchedChild:
        self._slate: Slate = multiprocessing.get_context("spawn").RawValue(Slate, NOBODY)
        self._question = 0
        self._child = WatchedChild(
            partial(_prepare, self._slate, self._limit < math.inf), self._hear, self._look
        )
        return self._child

    def _resumption(self, child: WatchedChild) -> Resumption:
        moves = (self._moves + self._slate.moves).decode().splitlines()
        late = self._overdue is not None
        cause = f"took more than {self._limit:g} s" if late else f"died ({child.ending})"
        return Resumption(tuple(moves), (*self._lapses, Lapse(len(moves), self._slate.seat, cause)))

    def _hear(self, news: PlayedGame | Lapse | bytes) -> None:
        if isinstance(news, PlayedGame):
            self._games.append(news)
            self._moves, self._lapses = b"", []
        elif isinstance(news, Lapse):
            self._lapses.append(news)
        else:
            self._moves += news

    def _look(self) -> None:
        if self._abandoned.is_set():
            self.close(at_once=True)
            raise Abandoned
        slate, now = self._slate, time.monotonic()
        gap, self._looked = now - self._looked, now
        if (question := slate.question) != self._question:
            self._question, self._spent = question, 0.0
        elif slate.seat != NOBODY and not slate.excused:
            self._spent += min(gap, _LONGEST_GAP)
            if self._spent > self._limit and self._overdue is None and self._child:
                self._overdue = question
                self._child.kill()

    def close(self, *, at_once: bool) -> None:
        if child := self._child:
            self._child = None
            child.close(at_once=at_once)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.close(at_once=failure is not None)


def _prepare(slate: Slate, timed: bool) -> None:
    global _trail
    _trail = trail = SharedTrail(slate)
    if timed:
        trail.note_pauses()


def _play(plan: Plan, indexes: range, resumption: Resumption) -> float:
    """Each game is told as it ends, so that a death loses none."""
    playing = play_games(plan, indexes, _trail, resumption)
    started = time.perf_counter()
    for game in playing:
        tell_parent(game)
    return time.perf_counter() - started
