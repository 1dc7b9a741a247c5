"""The one way to run work in another process.

`ProcessPoolExecutor` cannot stop a running job, and its semaphores draw a warning when the parent is killed.
A spawned process and a pipe have neither fault. (Forking is unsafe beside threads.)
"""

import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import NamedTuple, Self, TypeVar, TypeVarTuple

from yazdah.support.typevars import Unchecked

__all__: list[str] = []

_Arguments = TypeVarTuple("_Arguments")
_Result = TypeVar("_Result")
_WATCH_SECONDS = 0.02
_PARTING_SECONDS = 5
_starting = threading.Lock()
_to_parent: Connection | None = None


class _News(NamedTuple):
    told: object


class ChildDied(Exception):
    """The process ended before it answered."""


class Child:
    """Runs functions, one at a time. It ignores Ctrl-C, and ends when its parent does, however that ends."""

    def __init__(self, niceness: int = 0, hear: Callable[[Unchecked], None] = lambda news: None) -> None:
        """With `niceness` it is one of our own background jobs, which run at that much lower a priority.

        `hear` gets what a function passes to `tell_parent`, on the thread that waits for it.
        """
        self._hear = hear
        self._start(niceness, None)

    def _start(self, niceness: int, prepare: Callable[[], None] | None) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(far_end, niceness, prepare), daemon=True)
        with _starting, far_end, _safe_path() if niceness else nullcontext(), _ctrl_c_held():
            self._process.start()

    @property
    def alive(self) -> bool:
        return self._process.is_alive()

    def call(self, function: Callable[[*_Arguments], _Result], *arguments: *_Arguments) -> _Result:
        """Wait for what the function returns or raises there. All that crosses is pickled."""
        result: _Result
        try:
            self._pipe.send((function, arguments))
            while isinstance(answer := self._received(), _News):
                self._hear(answer.told)
            result, error = answer
        except (EOFError, OSError):
            raise ChildDied from None
        if error is not None:
            raise error
        return result

    def _received(self) -> Unchecked:
        return self._pipe.recv()

    def kill(self) -> None:
        """A call that is waiting, in another thread, raises ChildDied."""
        self._process.kill()
        self._process.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if failure:
            self.kill()
        self._pipe.close()
        self._process.join()


class WatchedChild(Child):
    """For code that may hang or crash. Except on Windows, the processes that it starts end with it."""

    def __init__(
        self, prepare: Callable[[], None], hear: Callable[[Unchecked], None], watch: Callable[[], None]
    ) -> None:
        """`prepare` runs there first, and may carry shared memory. `watch` runs here, often, in a call."""
        self._hear, self._watch = hear, watch
        self._start(0, partial(_lead_group, prepare))

    @property
    def ending(self) -> str:
        """How a dead process ended, in words."""
        code = self._process.exitcode
        if code is not None and code < 0:
            return signal.strsignal(-code) or f"signal {-code}"
        return "no exit code" if code is None else f"exit code {code}"

    def _received(self) -> Unchecked:
        while True:
            self._watch()
            # A process that it has forked would keep the pipe open after its death.
            alive = self.alive
            if self._pipe.poll(_WATCH_SECONDS):
                return self._pipe.recv()
            if not alive:
                raise EOFError

    def kill(self) -> None:
        if sys.platform != "win32" and self._process.pid:
            with suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)
        super().kill()

    def close(self, *, at_once: bool) -> None:
        try:
            if not at_once:
                self._pipe.close()
                self._process.join(_PARTING_SECONDS)
        finally:
            self.kill()
            self._pipe.close()

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        self.close(at_once=failure is not None)


def tell_parent(news: object) -> None:
    """From a function that a Child is running. Anywhere else, nobody hears it."""
    if _to_parent:
        _to_parent.send(_News(news))


@contextmanager
def _safe_path() -> Iterator[None]:
    """As `python -P`: a file in the current folder must not stand in for a module."""
    before = os.environ.get("PYTHONSAFEPATH", "")
    os.environ["PYTHONSAFEPATH"] = "1"
    try:
        yield
    finally:
        os.environ["PYTHONSAFEPATH"] = before


@contextmanager
def _ctrl_c_held() -> Iterator[None]:
    """A child inherits the mask, so that Ctrl-C draws no traceback from one that is still starting."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Its first start would undo the mask.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _serve(pipe: Connection, niceness: int, prepare: Callable[[], None] | None) -> None:
    global _to_parent
    _to_parent = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    # The parent does not wait for a daemon as it exits; but a daemon may have no children, and a bot may.
    multiprocessing.current_process().daemon = False
    sys.stdout = sys.stderr
    with suppress(AttributeError, OSError):
        os.nice(niceness)
    if prepare:
        prepare()
    with suppress(EOFError, ConnectionError):
        while True:
            function, arguments = pipe.recv()
            answer: tuple[object, Exception | None]
            try:
                answer = function(*arguments), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = None, error
            pipe.send(answer)


def _lead_group(then: Callable[[], None]) -> None:
    if sys.platform != "win32":
        os.setsid()
    if sys.platform == "linux" and (parent := multiprocessing.parent_process()):
        import fcntl

        # When the parent goes, the kernel ends the group by SIGIO, even while C code holds the GIL.
        with suppress(OSError):
            fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, -os.getpid())
            fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    then()


def _end_with_parent() -> None:
    # Not by reading stdin: on Windows that would hang NumPy's import (numpy/numpy#24290).
    if parent := multiprocessing.parent_process():
        parent.join()
        if sys.platform != "win32" and os.getpgrp() == os.getpid():
            os.killpg(0, signal.SIGKILL)
        os._exit(1)
