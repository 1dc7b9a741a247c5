"""A copy of the package into whose `games/` the folder `tricks/` has been dropped, and nothing else done."""

import os
import shutil
from pathlib import Path

import pytest

import yazdah


def with_tricks(folder):
    """Make the copy in `folder`, and return the environment in which a process imports it."""
    package = shutil.copytree(Path(yazdah.__file__).parent, folder / "yazdah")
    shutil.copytree(Path(__file__).parent / "tricks", package / "games" / "tricks")
    return {**os.environ, "PYTHONPATH": str(folder)}


@pytest.fixture(scope="session")
def third_game(tmp_path_factory):
    """The `env` for `Server` and for `yazdah`."""
    return with_tricks(tmp_path_factory.mktemp("third_game"))
