from random import Random

import pytest

from tests.review.matches import played
from tests.serving import Server
from yazdah import bot, review
from yazdah.reviewing import positions_of

pytest_plugins = ["tests.no_skips"]


@pytest.fixture
def server(tmp_path):
    """A server of this test's own, which it may kill and restart."""
    with Server(tmp_path / "yazdah.sqlite3") as started:
        yield started


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """A server for the tests that leave it running."""
    with Server(tmp_path_factory.mktemp("shared") / "yazdah.sqlite3") as started:
        yield started


@pytest.fixture(scope="session")
def compiled():
    """Fills Numba's cache with all that a server's bots and reviews need."""
    for game in ("pasur", "chorvoli"):
        match = played(game, seed=1)
        bot(game, "master").choose(positions_of(match, 1)[0].view(0), Random(0))
        list(review(match))
