import asyncio
import json
import socket
from contextlib import suppress
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.clients import PATIENCE, Player, create, gather, play, socket_to, start
from tests.serving import ForkedServer
from yazdah.server.api.quotas import AddressLimits, Quotas, address_of
from yazdah.server.limits import QUEUED_MESSAGES
from yazdah.server.live.client import Client
from yazdah.server.wire.refusals import Refusal

SCALARS = st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8)
WORDS = st.sampled_from(
    ["pasur", "chorvoli", "human", "easy", "basic", "target", "AC", "ff", "wow", 0, 1, 2, 4]
)
VALUES = st.recursive(
    WORDS | SCALARS,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=5,
)
fuzzing = settings(max_examples=250, deadline=None, derandomize=True, database=None)


def assert_closes(client):
    with pytest.raises(ConnectionClosed):
        while True:
            client.recv(PATIENCE)


def test_another_sites_page_is_refused(shared_server):
    (player,) = gather(shared_server, "pasur", ["human", "easy"])
    for origin in ("https://elsewhere.example", "null", f"http://127.0.0.1:{shared_server.port + 1}"):
        with pytest.raises(InvalidStatus):
            socket_to(shared_server, player.table, origin=origin)
        assert (
            shared_server.http.post("/api/tables", json={}, headers={"Origin": origin}).json()["code"]
            == "bad_origin"
        )
    socket_to(shared_server, player.table, origin=shared_server.url).close()


@pytest.mark.parametrize("path", ["/", "/api/games", "/missing"])
def test_every_answer_has_a_strict_policy(shared_server, path):
    policy = shared_server.http.get(path).headers["content-security-policy"]
    assert policy.startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in policy


def test_a_large_body_is_refused_with_or_without_its_length(shared_server):
    for content in (b" " * 17_000, iter([b" " * 9000] * 2)):
        assert shared_server.http.post("/api/tables", content=content).status_code == 413


@pytest.mark.parametrize(
    "rubbish",
    [
        lambda client: client.send(" " * 5000),
        lambda client: client.send(b"\xff", text=True),
        lambda client: [client.send("{") for _ in range(2000)],
        lambda client: client.socket.sendall(b"\x89\x80\0\0\0\0" * 100_000),
        lambda client: client.socket.sendall(b"\x01\x80\0\0\0\0" + b"\x00\x80\0\0\0\0" * 100_000),
        lambda client: client.socket.sendall(b"\xff" * 100),
    ],
    ids=["large", "not UTF-8", "too fast", "pings", "empty fragments", "no frame"],
)
def test_rubbish_closes_its_own_socket_only(shared_server, rubbish):
    players = start(shared_server)
    client = Player(shared_server, players[0].table).socket
    with suppress(ConnectionClosed, OSError):
        rubbish(client)
    assert_closes(client)
    assert play(players, 2)["turn"] == 1


def test_a_client_that_stops_reading_holds_up_nobody(shared_server):
    players = start(shared_server, options={"target": 40})
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", shared_server.port))
        deaf.sendall(
            f"GET /api/tables/{players[0].table}/socket HTTP/1.1\r\nHost: x\r\nConnection: upgrade\r\n"
            "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert deaf.recv(1024).startswith(b"HTTP/1.1 101")
        deaf.sendall(b"\x81\x90\0\0\0\0" + b'{"type":"hello"}')
        assert play(players)["winners"]


def test_a_blocked_socket_keeps_a_bounded_queue_with_the_newest_state():
    async def flood():
        sent, unblocked = [], asyncio.Event()

        async def send_text(text):
            await unblocked.wait()
            sent.append(text)

        client = Client(SimpleNamespace(scope={}, send_text=send_text))
        for number in range(1000):
            client.send_state(f"state {number}")
            await asyncio.sleep(0)
        for _ in range(1000):
            client.send("pong")
        unblocked.set()
        await asyncio.sleep(0)
        return sent

    sent = asyncio.run(flood())
    assert "state 999" in sent
    assert len(sent) <= QUEUED_MESSAGES + 1


def test_silence_is_not_waited_for(shared_server):
    (player,) = gather(shared_server, "pasur", ["human", "easy"])
    with socket.create_connection(("127.0.0.1", shared_server.port), PATIENCE) as slow:
        slow.sendall(b"GET / HT")
        assert_closes(socket_to(shared_server, player.table))
        assert slow.recv(1) == b""
    assert player.ready()["status"] == "playing"


@pytest.mark.parametrize(("flags", "third"), [((), 429), (("--trust-proxy", "127.0.0.1"), 201)])
def test_tables_are_limited_by_address_and_forwarding_is_believed_only_when_told(tmp_path, flags, third):
    with ForkedServer(tmp_path / "db", "--max-tables", "2", *flags) as server:
        assert [create(server).status_code for _ in range(3)] == [201, 201, 429]
        server.http.headers["X-Forwarded-For"] = "192.0.2.1"
        assert create(server).status_code == third


def test_sockets_and_requests_are_limited_by_address(tmp_path):
    with ForkedServer(tmp_path / "db", "--max-sockets", "2", "--max-requests", "2") as server:
        players = gather(server)
        assert json.loads(socket_to(server, players[0].table).recv(PATIENCE))["code"] == "too_many"
        assert 429 in {server.http.get("/api/visit").status_code for _ in range(200)}
        for path in ("/", "/worker.js", "/api/games", "/healthz"):
            assert {server.http.get(path).status_code for _ in range(30)} == {200}


def test_files_have_a_limit_of_their_own(monkeypatch):
    monkeypatch.setattr("time.monotonic", lambda: 0)
    quotas = Quotas(AddressLimits(requests_a_second=1))
    for _ in range(2000):
        quotas.count_file("192.0.2.1")
    with pytest.raises(Refusal, match="over 200 files a second"):
        quotas.count_file("192.0.2.1")
    quotas.count_request("192.0.2.1")


def test_an_ipv6_subscriber_is_one_address():
    hosts = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "192.0.2.1"]
    assert len({address_of({"client": (host, 1)}) for host in hosts}) == 3


@pytest.fixture(scope="module")
def fuzzed(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("fuzzed") / "db", "--max-requests", "10000") as server:
        yield server


@fuzzing
@given(
    kind=st.sampled_from(
        ["hello", "ready", "move", "react", "swap", "free", "fill", "suggest", "back", "rematch", "?"]
    ),
    details=st.dictionaries(
        st.sampled_from(["token", "nonce", "turn", "move", "seat", "seats", "bot", "reaction"]), VALUES
    ),
    opening=st.sampled_from([gather, start]),
)
def test_any_message_leaves_the_socket_answering(fuzzed, kind, details, opening):
    (player,) = opening(fuzzed, "pasur", ["human", "easy"])
    player.send(kind, **details)
    player.send("ping")
    while (answer := player.hear())["type"] != "pong":
        assert answer["type"] != "error" or answer["message"].isprintable()
    player.close()


@fuzzing
@given(
    path=st.sampled_from(["/api/tables", "/api/practice"]),
    changes=st.dictionaries(
        st.sampled_from(["game", "rules", "options", "name", "seats", "clock", "players", "seat", "rounds"]),
        VALUES,
        max_size=2,
    ),
)
def test_any_request_is_accepted_or_refused_with_a_reason(fuzzed, path, changes):
    usual = {"game": "pasur", "name": "Sara", "seats": ["human", "easy"], "players": 2, "rounds": []}
    answer = fuzzed.http.post(path, content=json.dumps(usual | changes))
    assert answer.status_code == 201 or (answer.status_code, answer.json()["type"]) == (400, "error")


@pytest.mark.parametrize(
    "text", ["[" * 4000, '{"type":"move","turn":1e999}', '{"type":"\\ud800"}', "9" * 4000, "null", ""]
)
def test_awkward_json_gets_an_error(shared_server, text):
    (player,) = gather(shared_server, "pasur", ["human", "easy"])
    player.socket.send(text)
    assert player.next("error")["code"] == "bad_request"
