import gc
import os
from itertools import filterfalse
from pathlib import Path

import pytest

from tests.postgres import Postgres
from tests.serving import ForkedServer, SharedServer, SkippingServer
from yazdah.warmup import warm_up_everything

pytest_plugins = ["tests.no_skips", "tests.games.third_game"]


def pytest_addoption(parser):
    parser.addoption("--other-browsers", action="store_true", help="play in Firefox and WebKit too")
    parser.addoption("--every-variant", action="store_true", help="run the tests marked second_variant too")
    parser.addoption("--screenshots", type=Path, help="a folder for a picture of every screen")


def pytest_ignore_collect(collection_path, config):
    return (collection_path.name == "test_other_browsers.py" and not config.option.other_browsers) or None


def pytest_collection_modifyitems(config, items):
    if not (config.option.every_variant or config.option.screenshots):
        config.hook.pytest_deselected(items=list(filter(_is_second_variant, items)))
        items[:] = filterfalse(_is_second_variant, items)


def _is_second_variant(item):
    return item.get_closest_marker("second_variant")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported lives for good, and the garbage collector would walk it again and again."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.enable()


@pytest.fixture
def server(tmp_path):
    """A server of this test's own, which it may kill and restart."""
    with ForkedServer(tmp_path / "yazdah.sqlite3") as started:
        yield started


@pytest.fixture
def skipping_server(tmp_path):
    """The same, with `skip(seconds)` in place of waiting."""
    with SkippingServer(tmp_path / "yazdah.sqlite3", tmp_path) as started:
        yield started


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """A server for the tests that leave it running."""
    with SharedServer(tmp_path_factory.mktemp("shared") / "yazdah.sqlite3") as started:
        yield started


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as started:
        yield started


@pytest.fixture(scope="session")
def compiled():
    """Fills Numba's cache with all that a server's bots and reviews need, unless `scripts/test.py` has."""
    if not os.environ.get("YAZDAH_TESTS_COMPILED"):
        warm_up_everything()
