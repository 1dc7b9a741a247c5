"""A first start, with a compiler that goes only as far as the test lets it."""

from contextlib import contextmanager
from queue import SimpleQueue
from random import Random

import pytest
from starlette.testclient import TestClient

from tests.matches import played
from tests.server.clients import eventually
from tests.server.test_app import ready, until
from yazdah.games import GAMES
from yazdah.server.api.services import Settings
from yazdah.server.app import create_app
from yazdah.server.live import warming
from yazdah.server.storage.database import open_database
from yazdah.warmup import Progress, WarmUp

pytestmark = pytest.mark.usefixtures("compiled")
READY, END = object(), object()


class Compiler:
    def __init__(self):
        self.begun, self._steps = [], {game: SimpleQueue() for game in GAMES}

    def allow(self, game, *steps):
        for step in steps:
            self._steps[game].put(step)

    def run(self, warm_up):
        self.begun.append(game := warm_up._game.name)
        for step in iter(self._steps[game].get, END):
            if step is READY:
                warm_up.ready.set()
            else:
                warm_up.progress = step


@pytest.fixture
def compiler(monkeypatch):
    made = Compiler()
    monkeypatch.setattr(WarmUp, "run", lambda warm_up: made.run(warm_up))
    monkeypatch.setattr(warming, "_LOADING_SECONDS", 0)
    yield made
    for game in GAMES:
        made.allow(game, END)


@pytest.fixture
def http(compiler, tmp_path):
    app = create_app(open_database(str(tmp_path / "db")), Settings("", 0), new_rng=lambda: Random(1))
    with TestClient(app) as client:
        yield client


@contextmanager
def to_act(http, game="pasur", bots=("easy",)):
    opened = http.post("/api/tables", json={"game": game, "seats": ["human", *bots], "name": "Sara"}).json()
    with ready(http, opened["table"], opened["token"]) as socket:
        yield socket, until(socket, lambda state: state["to_act"] == [0])


def next_answer(socket, *asked):
    for kind in asked:
        socket.send_json({"type": kind})
    return until(socket, lambda message: message["type"] != "state")


def first_round(http, game):
    match = played(game, **({"target": 1} if game == "pasur" else {}))
    review = http.post("/api/reviews", json={"record": match.dumps()}).json()["review"]
    return lambda: http.get(f"/api/reviews/{review}/rounds/1")


def test_a_hint_waits_with_progress_while_the_socket_goes_on_and_comes_once(http, compiler):
    with to_act(http) as (socket, _):
        assert next_answer(socket, "hint", "hint", "ping") == {"type": "pong"}
        for share in (0.25, 0.5):
            compiler.allow("pasur", Progress(share, 0))
            assert next_answer(socket) == {"type": "warming", "progress": share}
        compiler.allow("pasur", READY)
        assert next_answer(socket)["type"] == "hint"
        assert next_answer(socket, "ping") == {"type": "pong"}


def test_a_hint_whose_turn_has_passed_is_dropped(http, compiler):
    with to_act(http) as (socket, state), to_act(http) as (other, _):
        socket.send_json({"type": "hint"})
        socket.send_json({"type": "move", "turn": 0, "move": state["legal_moves"][0]})
        until(socket, lambda state: state["turn"] == 1 and state["to_act"] == [0])
        compiler.allow("pasur", READY)
        assert next_answer(other, "hint")["type"] == "hint"
        assert next_answer(socket, "hint")["turn"] == 1


def test_the_game_being_played_does_not_wait_for_the_other(http, compiler):
    eventually(lambda: compiler.begun)
    assert compiler.begun == ["pasur"]
    with to_act(http, "chorvoli", ["master"] * 3) as (socket, state):
        assert state["warming_up"]
        compiler.allow("chorvoli", READY)
        assert next_answer(socket, "hint")["type"] == "hint"
    assert compiler.begun == ["pasur", "chorvoli"]


def test_a_review_tells_the_progress_and_waits_for_its_own_game_alone(http, compiler):
    compiler.allow("pasur", Progress(1, 0.8), READY)
    compiler.allow("chorvoli", READY, END)
    pasur, chorvoli = first_round(http, "pasur"), first_round(http, "chorvoli")
    eventually(lambda: chorvoli().status_code == 200)
    assert (pasur().status_code, pasur().json()) == (202, {"waiting": True, "warm_up": 0.8})
    compiler.allow("pasur", END)
    eventually(lambda: pasur().status_code == 200)


def test_a_failed_warm_up_gives_one_refusal(http, compiler):
    with to_act(http) as (socket, _):
        socket.send_json({"type": "hint"})
        compiler.allow("pasur", END)
        refusal = next_answer(socket)
        assert refusal["code"] == "no_analysis"
        assert next_answer(socket, "ping") == {"type": "pong"}
    assert first_round(http, "pasur")().json() == refusal
