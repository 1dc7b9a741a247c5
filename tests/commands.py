"""Running `yazdah` as a person would."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.forking import Forked

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
_PATIENCE_SECONDS = 240


def yazdah(*words, typed="", env=None, **more):
    """With `env` or arguments for `subprocess.run` it starts afresh; otherwise it is forked, for speed."""
    words = list(map(str, words))
    done = _forked(words, typed) if env is None and not more else _afresh(words, typed, env or {}, more)
    assert "Traceback" not in done.stderr, done.stderr
    return done


def _afresh(words, typed, env, more):
    return subprocess.run(
        [sys.executable, "-m", "yazdah", *words],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONUTF8": "1", **env},
        timeout=_PATIENCE_SECONDS,
        **more,
    )


def _forked(words, typed):
    with tempfile.TemporaryDirectory() as folder:
        stdin, *outputs = (Path(folder, name) for name in ("in", "out", "err"))
        stdin.write_text(typed, encoding="utf-8")
        process = Forked(words, *outputs, stdin)
        try:
            status = process.wait(_PATIENCE_SECONDS)
        finally:
            process.kill()
        return subprocess.CompletedProcess(words, status, *(path.read_text("utf-8") for path in outputs))


def json_lines(done):
    return [json.loads(line) for line in done.stdout.splitlines()]
