"""`yazdah` in a process forked from one that has done the imports and loaded the kernels: most of a start."""

import multiprocessing
import os
import sys
import time
from functools import partial
from multiprocessing import forkserver
from pathlib import Path


class Forked:
    """What tests use of a `Popen`. The streams are files' paths, and `skipped` is a `SkippingServer`'s.

    `limits` take the place of a server's own, by name.
    """

    def __init__(self, words, stdout, stderr, stdin=os.devnull, skipped=None, limits=None):
        context = multiprocessing.get_context("forkserver")
        context.set_forkserver_preload([__name__, "tests.preloaded"])
        streams = (stdin, stdout, stderr)
        self._process = context.Process(
            target=_run, args=(words, streams, dict(os.environ), skipped, limits or {}), daemon=True
        )
        self._process.start()
        self.pid, self.kill, self.terminate = self._process.pid, self._process.kill, self._process.terminate

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise TimeoutError(f"still running after {timeout} s")
        return self.poll()

    def send_signal(self, number):
        os.kill(self.pid, number)


def _run(words, streams, environment, skipped, limits):
    from yazdah.cli import main
    from yazdah.server import limits as own_limits
    from yazdah.server import running

    os.environ.clear()
    os.environ.update(environment)
    for number, (path, mode) in enumerate(zip(streams, "raa", strict=True)):
        with Path(path).open(mode) as file:
            os.dup2(file.fileno(), number)
    sys.stdin = os.fdopen(0, encoding="utf-8", errors="surrogateescape", closefd=False)
    sys.stdout.reconfigure(encoding="utf-8", line_buffering=False)
    sys.stderr.reconfigure(encoding="utf-8")
    # A daemon ends with the tests, but may have no children.
    multiprocessing.current_process().daemon = False
    if words[:1] == ["serve"]:
        _fork_workers_too()
    vars(own_limits).update(limits)
    if skipped:
        running.create_app = partial(running.create_app, now=lambda: time.time() + float(skipped.read_text()))
    sys.argv = ["yazdah", *words]
    main()


def _fork_workers_too():
    """A server's workers then come from the process that it came from, and are not its children."""
    context = multiprocessing.get_context("forkserver")
    multiprocessing.get_context = lambda _method: context
    # It is running, but only its parent can tell.
    forkserver._forkserver.ensure_running = lambda: None
