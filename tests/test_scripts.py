"""scripts/table.py, with stand-ins for venv and pip that do as the test says."""

import os
import shutil
import signal
import subprocess
import sys

import pytest

from tests.commands import ROOT

VENV = """
import os, sys
os.makedirs(f"{sys.argv[1]}/bin", exist_ok=True)
if not os.path.exists(python := f"{sys.argv[1]}/bin/python"):
    os.symlink(sys.executable, python)
"""
PIP = """
import os, signal, sys, threading
if "install" in sys.argv:
    with open("asked", "a") as log:
        print("--ignore-installed" in sys.argv, file=log)
    print("Collecting numba", "Installing collected packages: numba, yazdah", sep="\\n", flush=True)
    if os.environ["PIP_DOES"] == "fail":
        sys.exit("No space left on device")
    if os.environ["PIP_DOES"] == "meet Ctrl-C":
        os.killpg(0, signal.SIGINT)
        threading.Event().wait()
"""
CLI = """
import os, signal, sys
if "--interrupt" in sys.argv:
    signal.raise_signal(signal.SIGINT)
def main():
    print(*sys.argv[1:])
"""


@pytest.fixture
def table(tmp_path):
    shutil.copytree(ROOT / "scripts", tmp_path / "scripts")
    (tmp_path / "yazdah").mkdir()
    files = {
        "venv.py": VENV,
        "pip.py": PIP,
        "yazdah/__init__.py": "",
        "yazdah/cli.py": CLI,
        "pyproject.toml": "",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)

    def run(pip_does, *flags):
        return subprocess.run(
            [sys.executable, "scripts/table.py", *flags],
            cwd=tmp_path,
            env={**os.environ, "PIP_DOES": pip_does},
            capture_output=True,
            text=True,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    return run


def test_it_shows_its_steps_once_and_none_of_pips_output(table):
    steps = ["Making a virtual environment", "Installing the packages", "Starting the table"]
    assert table("work", "--port", "0").stdout.splitlines()[1:] == [*steps, "serve --port 0"]
    assert table("fail").stdout == "serve\n"


def test_a_failure_shows_pips_output(table):
    done = table("fail")
    assert done.returncode == 1
    assert done.stderr.endswith("No space left on device\n\nCould not install the Python packages.\n")


def test_ctrl_c_is_quiet_and_the_next_run_replaces_what_was_half_written(table, tmp_path):
    table("work")
    (tmp_path / "pyproject.toml").write_text("changed")
    stopped = table("meet Ctrl-C")
    assert (stopped.returncode, stopped.stderr) == (130, "Stopped. Run the same command to go on.\n")
    loading = table("work", "--interrupt")
    assert (loading.returncode, loading.stderr) == (130, "")
    assert table("fail").stdout == "serve\n"
    assert (tmp_path / "asked").read_text().split() == ["False", "False", "True"]
