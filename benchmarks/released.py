"""The Pasur bots of an earlier release, taken from git's history, to measure today's against.

yazdah arena pasur master benchmarks.released:master --rounds 500 --rules traditional
"""

import re
import subprocess
import sys
import tempfile
from functools import cache
from importlib import import_module
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import platformdirs

from yazdah.games.pasur import PasurMove

RELEASE = "5b76e0f"
PACKAGE = f"yazdah_{RELEASE}"


@cache
def released_package():
    """Under another name, so that it can be imported beside today's. Its compiled kernels are kept too."""
    folder = platformdirs.user_cache_path("yazdah", appauthor=False, ensure_exists=True) / "releases"
    if not (folder / PACKAGE).exists():
        folder.mkdir(exist_ok=True)
        command = ["git", "archive", "--format=zip", f"{RELEASE}:src/yazdah"]
        archive = subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, check=True)
        with tempfile.TemporaryDirectory(dir=folder) as scratch:
            with ZipFile(BytesIO(archive.stdout)) as files:
                files.extractall(Path(scratch, PACKAGE))
            for source in Path(scratch).rglob("*.py"):
                source.write_bytes(
                    re.sub(rb"\b(from|import) yazdah\b", rb"\1 " + PACKAGE.encode(), source.read_bytes())
                )
            Path(scratch, PACKAGE).rename(folder / PACKAGE)
    sys.path.append(str(folder))
    return import_module(PACKAGE)


class Released:
    """It reads today's views, whose fields are the same."""

    def __init__(self, level):
        self.level = level

    def choose(self, view, rng):
        released_package()
        return PasurMove.parse(
            str(import_module(f"{PACKAGE}.games.pasur.bots").LEVELS[self.level].choose(view, rng))
        )


medium, hard, master = map(Released, ("medium", "hard", "master"))
