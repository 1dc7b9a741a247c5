import pytest

from tests.engine.running import Engine, review_draws
from yazdah import reviewing
from yazdah.server.practice import grading


@pytest.fixture(scope="session")
def engine(tmp_path_factory):
    started = Engine(tmp_path_factory.mktemp("engine"))
    yield started
    started.close()


@pytest.fixture
def same_draws(monkeypatch, compiled):
    """A native review then samples the worlds that the engine's does."""
    for module in (reviewing, grading):
        monkeypatch.setattr(module, "review_rng", review_draws)
