"""Fetch all that the tests need, and run them. Arguments go to pytest; `--other-browsers` adds two."""

import os
import subprocess
import sys

from environment import PYTHON, ROOT, become, ending_quietly, install, run

COMPILE = "from yazdah import games, warmup; warmup.warm_up_bots(games.GAMES['pasur'], ['hard'])"

if __name__ == "__main__":
    with ending_quietly():
        install("dev")
        # Tests start hundreds of processes, and each would otherwise compile the source again.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        # Once, while the programs are fetched, or each worker would compile the same kernels.
        compiling = subprocess.Popen([PYTHON, "-c", COMPILE], cwd=ROOT)
        programs = ROOT / "scripts" / "programs.py"
        run(PYTHON, programs, *sys.argv[1:], failure="Could not fetch the programs that the tests need.")
        compiling.wait()
    os.chdir(ROOT)
    # One more than the cores, since many tests wait for a server or a clock.
    workers = min(4, (os.cpu_count() or 1) + 1)
    become("-m", "pytest", "--numprocesses", str(workers), "--dist", "loadfile", *sys.argv[1:])
