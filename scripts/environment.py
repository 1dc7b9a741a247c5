"""The checkout's virtual environment, made with nothing but Python."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
_OLDEST_PYTHON = (3, 11)


def run(*command: object, failure: str) -> None:
    """Run a step of the set-up, or end with one line that says which failed."""
    if subprocess.run([str(word) for word in command], cwd=ROOT).returncode:
        sys.exit(failure)


def install(extra: str = "") -> None:
    """Install the checkout, unless that was done since pyproject.toml last changed."""
    if sys.version_info < _OLDEST_PYTHON:
        sys.exit(f"Yazdah needs Python 3.11 or later, and this is {sys.version.split()[0]}.")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = VENV / f"installed-{extra or 'plain'}"
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Installing into {VENV}. The first time takes a minute.", flush=True)
    if not PYTHON.exists() or subprocess.run([PYTHON, "-m", "pip", "-V"], capture_output=True).returncode:
        advice = "Could not make a virtual environment. On Debian or Ubuntu, install python3-venv."
        run(sys.executable, "-m", "venv", VENV, failure=advice)
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check")
    run(*pip, "--editable", f".[{extra}]" if extra else ".", failure="Could not install the Python packages.")
    stamp.write_text(wanted)


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, so that signals and the exit status are its own."""
    command = [str(PYTHON), *arguments]
    sys.stdout.flush()
    if os.name == "nt":
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)
