"""Fetch all that the tests need, and run them.

`--lint` runs the linters and type checkers first, `--other-browsers` adds two, and `--every-variant` adds the
costly repeats of some tests. The rest goes to pytest.
"""

import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from environment import PYTHON, ROOT, become, ending_quietly, install, run
from programs import TOOLS, fetch_from_debian

COMPILE = "from yazdah import warmup; warmup.warm_up_everything()"
LINTERS = [
    "ruff check .",
    "ruff format --check .",
    "mypy",
    "lint-imports",
    "node_modules/.bin/tsc --checkJs",
]


def lint() -> None:
    folders = [PYTHON.parent, os.environ["PATH"], TOOLS / "nodejs" / "bin"]
    env = os.environ | {"PATH": os.pathsep.join(map(str, folders))}
    if failed := [line for line in LINTERS if subprocess.run(line.split(), cwd=ROOT, env=env).returncode]:
        sys.exit(f"Failed: {'; '.join(failed)}")


if __name__ == "__main__":
    arguments = [word for word in sys.argv[1:] if word != "--lint"]
    with ending_quietly(), ThreadPoolExecutor() as meanwhile:
        debian = meanwhile.submit(fetch_from_debian)
        is_new = install("dev")
        # Tests start hundreds of processes, and each would otherwise compile the source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # Idle threads of NumPy's would spin in each of them.
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
        # Once, while the other core fetches and lints, or each worker would compile the same kernels.
        compiling = subprocess.Popen([PYTHON, "-c", COMPILE], cwd=ROOT)
        try:
            debian.result()
            programs = ROOT / "scripts" / "programs.py"
            run(PYTHON, programs, *arguments, failure="Could not fetch the programs that the tests need.")
            if "--lint" in sys.argv:
                lint()
            if is_new:
                # This leaves bytecode, which each worker would otherwise compile for itself.
                subprocess.run([PYTHON, "-m", "pytest", "--collect-only"], cwd=ROOT, capture_output=True)
            if compiling.wait() == 0:
                os.environ["YAZDAH_TESTS_COMPILED"] = "1"
        finally:
            compiling.kill()
    os.chdir(ROOT)
    if sys.platform == "linux":
        # A thread that is woken then waits its turn, and a browser's many threads switch far less often.
        with suppress(OSError):
            os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
    # One more than the cores, since many tests wait for a server or a clock.
    workers = min(4, (os.cpu_count() or 1) + 1)
    # A worker that has finished takes over half of another's tests, so no long file is left to one core.
    become("-m", "pytest", "--numprocesses", str(workers), "--dist", "worksteal", *arguments)
