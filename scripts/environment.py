"""The checkout's virtual environment, made with nothing but Python."""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_OLDEST_PYTHON = (3, 11)
_INTERRUPTED = 130
# While this exists, a package may be there in part, which pip would take for the whole.
_UNFINISHED = VENV / "unfinished"


@contextmanager
def ending_quietly() -> Iterator[None]:
    try:
        yield
    except KeyboardInterrupt:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        print("Stopped. Run the same command to go on.", file=sys.stderr)
        sys.exit(_INTERRUPTED)


def run(*command: object, failure: str) -> None:
    """Run a step of the set-up, or end with one line that says which failed."""
    if subprocess.run([str(word) for word in command], cwd=ROOT).returncode:
        sys.exit(failure)


def install(extra: str = "") -> bool:
    """Install the checkout, unless that was done since pyproject.toml last changed. Says whether it did."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"Yazdah needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp, unfinished = VENV / f"installed-{extra or 'plain'}", _UNFINISHED.exists()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted and not unfinished:
        return False
    print(f"Installing into {VENV}. The first time takes a minute.", flush=True)
    if unfinished or not _has_pip():
        VENV.mkdir(exist_ok=True)
        _UNFINISHED.touch()
        advice = "Could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
        _step("Making a virtual environment", [sys.executable, "-m", "venv", VENV], advice)
    pip = [PYTHON, "-u", "-m", "pip", "install", "--disable-pip-version-check", "--no-input"]
    pip += ["--ignore-installed"] if unfinished else []
    title, failure = "Installing the packages", "Could not install the Python packages."
    if extra:
        # The tests need uv anyway, and it unpacks their many tools several times as fast.
        _step("Installing uv", [*pip, "uv"], failure, _follow_pip)
        uv = [PYTHON, "-m", "uv", "pip", "install", "--python", PYTHON, "--editable", f".[{extra}]"]
        _UNFINISHED.touch()
        _step(title, uv + (["--reinstall"] if unfinished else []), failure)
    else:
        _step(title, [*pip, "--editable", "."], failure, _follow_pip)
    stamp.write_text(wanted)
    _UNFINISHED.unlink(missing_ok=True)
    return True


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    sys.stdout.flush()
    if os.name == "nt":
        # Ctrl-C reaches the child too, which must not be killed while it shuts down.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


def _has_pip() -> bool:
    return PYTHON.exists() and not subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode


def _follow_pip(output: str) -> str:
    """How far it is, in words. From when it begins to write, the environment counts as unfinished."""
    if unpacking := re.search("^Installing collected packages: (.*)", output, re.MULTILINE):
        _UNFINISHED.touch()
        return f"unpacking {len(unpacking[1].split(','))}"
    names = re.findall(r"^Collecting ([\w.-]+)", output, re.MULTILINE)
    return f"fetching {names[-1]} ({len(set(names))} so far)" if names else "finding what is needed"


def _step(
    title: str, command: list[object], failure: str, follow: Callable[[str], str] = lambda _: ""
) -> None:
    """Show one line, which in a terminal tells the progress. The command's output is shown if it fails."""
    live, began = sys.stdout.isatty(), time.monotonic()

    def show(detail: str, end: str = "") -> None:
        width = shutil.get_terminal_size().columns - 1
        line = f"{title}, {time.monotonic() - began:.0f} s" + (f": {detail}" if detail else "")
        if live:
            print(f"\r{line[:width]:{width}}", end=end, flush=True)

    if not live:
        print(title, flush=True)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log = Path(folder, "output")
        with log.open("wb") as sink:
            process = subprocess.Popen(list(map(str, command)), cwd=ROOT, stdout=sink, stderr=sink)
        try:
            while process.returncode is None:
                with suppress(subprocess.TimeoutExpired):
                    process.wait(0.2)
                show(follow(log.read_text(errors="replace")))
        finally:
            process.kill()
            process.wait()
            # However it ended, `follow` sees all that it said.
            follow(output := log.read_text(errors="replace"))
            show("done" if process.returncode == 0 else "", "\n")
    if process.returncode:
        sys.exit(f"{output.rstrip()}\n\n{failure}")
