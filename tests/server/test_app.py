"""The whole server in this process, on a time and a seed that the test gives it."""

from contextlib import contextmanager
from random import Random
from types import SimpleNamespace

from starlette.testclient import TestClient

from yazdah.server.api.services import Settings
from yazdah.server.app import create_app
from yazdah.server.storage.database import open_database


@contextmanager
def seated(path, time, seats, **more):
    app = create_app(
        open_database(str(path)), Settings("", 0, warm_up=False), lambda: time.now, lambda: Random(1)
    )
    with TestClient(app) as http:
        asked = {"game": "pasur", "seats": seats, "name": "Sara", **more}
        opened = http.post("/api/tables", json=asked).json()
        for _ in range(seats.count("human") - 1):
            guest = http.post(f"/api/tables/{opened['table']}/seats", json={"name": "Omid"}).json()
            with ready(http, opened["table"], guest["token"]) as socket:
                until(socket, lambda state: state["seats"][1]["ready"])
        with ready(http, opened["table"], opened["token"]) as socket:
            yield opened, socket


@contextmanager
def ready(http, table, token):
    with http.websocket_connect(f"/api/tables/{table}/socket") as socket:
        socket.send_json({"type": "hello", "token": token})
        socket.send_json({"type": "ready", "nonce": "ab"})
        yield socket


def until(socket, holds):
    return next(state for state in iter(socket.receive_json, None) if holds(state))


def test_a_seed_gives_the_same_table_cards_and_bot_moves_but_never_the_same_token(tmp_path):
    runs = []
    for name in ("first", "second"):
        with seated(tmp_path / name, SimpleNamespace(now=0), ["random", "human"]) as (opened, socket):
            runs.append((opened["token"], until(socket, lambda state: state["to_act"] == [1])))
    assert runs[0][1] == runs[1][1]
    assert runs[0][0] != runs[1][0]


def test_time_in_which_the_computer_slept_does_not_count(tmp_path):
    time = SimpleNamespace(now=1000)
    with seated(tmp_path / "db", time, ["human", "human"], clock=60) as (_, socket):
        before = until(socket, lambda state: state["to_act"])
        time.now += 3600
        after = until(socket, lambda state: state["time_left"] > 60 or state["seats"][0]["covered"])
        # With half a minute to reconnect.
        assert (before["time_left"], after["time_left"], after["version"]) == (60, 90, before["version"])
