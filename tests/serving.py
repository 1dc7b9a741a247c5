"""A real `yazdah serve` process on loopback, for tests and benchmarks."""

import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx

from tests.forking import Forked


class Server:
    """Restarts on the same port and database, as a real server would."""

    def __init__(self, db, *flags, command=(sys.executable, "-m", "yazdah"), warm_up=False, **popen):
        self.db, self.port, self.process = str(db), 0, None
        self._words = ["serve", "--host", "127.0.0.1", "--db", self.db, *flags]
        self._words += [] if warm_up else ["--no-warm-up"]
        self._command, self._popen = command, popen
        self._folder = tempfile.TemporaryDirectory()
        self._log = Path(self._folder.name, "log")
        self.http = httpx.Client(trust_env=False, timeout=30, verify=False)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that the server has printed, over every start."""
        return self._log.read_text()

    def _launch(self, words):
        with self._log.open("a") as log:
            return subprocess.Popen([*self._command, *words], stdout=log, stderr=log, **self._popen)

    def start(self):
        self._log.touch()
        printed = len(self.log)
        self.process = self._launch([*self._words, "--port", str(self.port)])
        deadline = time.monotonic() + 120
        while not (found := re.search(r"is at http://127.0.0.1:(\d+)\n", self.log[printed:])):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"the server did not start:\n{self.log}")
            time.sleep(0.01)
        self.port = int(found[1])
        self.http.base_url = self.url
        self.http.get("/healthz").raise_for_status()
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def restart(self):
        self.kill()
        return self.start()

    def __enter__(self):
        return self.start()

    def __exit__(self, failure, *_):
        self.kill()
        self.http.close()
        log = self.log
        self._folder.cleanup()
        assert failure or "Traceback" not in log, log


class ForkedServer(Server):
    """Starts in a third of the time, but takes no command or environment of its own."""

    def __init__(self, db, *flags):
        super().__init__(db, *flags)

    def _launch(self, words):
        return Forked(words, self._log, self._log)


class SharedServer(ForkedServer):
    """All tests come from one address, and none may find that others have spent its hourly quotas."""

    _BURSTS = ("REVIEW_BURST", "ADVICE_BURST", "PRACTICE_BURST", "REPORT_BURST", "CHORE_BURST", "GUESS_BURST")
    _AMPLE = 100_000

    def __init__(self, db):
        super().__init__(db, "--max-tables", str(self._AMPLE))

    def _launch(self, words):
        return Forked(words, self._log, self._log, limits=dict.fromkeys(self._BURSTS, self._AMPLE))


class SkippingServer(ForkedServer):
    """Its time can be moved on, together with that of every server that shares its `folder`.

    To a table's clock the time skipped is an outage, and does not count.
    """

    def __init__(self, db, folder, *flags):
        self._skipped = Path(folder, "skipped")
        if not self._skipped.exists():
            self._skipped.write_text("0")
        super().__init__(db, *flags)

    def _launch(self, words):
        return Forked(words, self._log, self._log, skipped=self._skipped)

    def skip(self, seconds):
        scratch = self._skipped.with_suffix(".new")
        scratch.write_text(str(float(self._skipped.read_text()) + seconds))
        scratch.replace(self._skipped)
