"""Watching Numba compile."""

# mypy: allow-untyped-calls

import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from numba.core import event
from numba.core.dispatcher import Dispatcher

__all__: list[str] = []

# Typing a kernel takes about as long as optimising this many.
_OWN_WORK = 10


@contextmanager
def on_compiling(notice: Callable[[], None]) -> Iterator[None]:
    """Call `notice` whenever this thread begins or ends compiling a kernel that the cache lacks."""
    own_thread = threading.current_thread()

    class Listener(event.Listener):
        def on_start(self, _event: object) -> None:
            # A listener hears every thread.
            if threading.current_thread() is own_thread:
                notice()

        on_end = on_start

    with event.install_listener("numba:compile", Listener()):
        yield


def compiled_share(prefixes: tuple[str, ...]) -> float:
    """How much of the work is done, from 0 to 1, on the kernels of the modules whose names begin so.

    A kernel is optimised together with all that it calls, so its work grows with their number.
    """
    modules = [module for name, module in sys.modules.copy().items() if name.startswith(prefixes)]
    kernels = {
        value for module in modules for value in vars(module).values() if isinstance(value, Dispatcher)
    }
    # One that comes from the cache brings those that it calls within it.
    done = {called for kernel in kernels if kernel.signatures for called in _reach(kernel)}
    work = {kernel: _OWN_WORK + len(_reach(kernel)) for kernel in kernels}
    return sum(work[kernel] for kernel in kernels & done) / max(1, sum(work.values()))


@cache
def _reach(kernel: Dispatcher) -> frozenset[Dispatcher]:
    """The kernel, those that it calls, and theirs in turn."""
    found, waiting = {kernel}, [kernel]
    while waiting:
        function = waiting.pop().py_func
        for value in map(function.__globals__.get, function.__code__.co_names):
            if isinstance(value, Dispatcher) and value not in found:
                found.add(value)
                waiting.append(value)
    return frozenset(found)
