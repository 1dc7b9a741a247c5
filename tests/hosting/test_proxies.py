"""The page's recipes for Caddy and nginx, in front of a server with the systemd unit's flags."""

import json
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection

import httpx
import pytest
from websockets.exceptions import InvalidStatus

from tests.forking import Forked
from tests.hosting.recipes import DOMAIN, blocks, caddy, nginx, unit_flags
from tests.postgres import free_port
from tests.server.clients import PATIENCE, Player, create, eventually, gather, play, recorded, start
from tests.serving import ForkedServer
from yazdah.server.limits import PROXY_IDLE_SECONDS

TABLE = {"game": "pasur", "name": "Sara", "seats": ["human", "easy"]}
BOTH = pytest.mark.parametrize("proxy", ["caddy", "nginx"])


@pytest.fixture
def behind(front, certificate, tmp_path):
    @contextmanager
    def serving(proxy, *more, public_url=True):
        flags = [front.url if DOMAIN in word else word for word in unit_flags()]
        if not public_url:
            flags = [word for word in flags if word not in ("--public-url", front.url)]
        with ForkedServer(tmp_path / "db", *flags, *more) as server:
            server.plain_port = free_port()
            with (
                nginx(tmp_path, certificate, front.port, server.port, server.plain_port)
                if proxy == "nginx"
                else caddy(
                    tmp_path, certificate, front.port, blocks("Caddy")[0].replace("8011", str(server.port))
                )
            ):
                yield server

    return serving


@BOTH
def test_a_match_is_played_through_it_and_the_metrics_stay_private(behind, front, proxy):
    with behind(proxy, "--metrics") as server:
        assert "<html" in front.http.get("/").text
        players = start(front, options={"target": 1})
        final = play(players)
        assert final["winners"] and list(recorded(front, players[0].table).scores) == final["scores"]
        assert "yazdah_" in server.http.get("/metrics").text
        for path in ("/metrics", "/metrics/", "/metrics?a", "/%6detrics", "/./metrics", "/a/../metrics"):
            answer = front.http.get("/", extensions={"target": path.encode()})
            assert (answer.status_code, "yazdah_" in answer.text) == (404, False), path


@BOTH
def test_the_server_learns_the_port_and_scheme_and_refuses_another_origin(behind, front, proxy):
    with behind(proxy, public_url=False):
        table = front.http.post("/api/tables", json=TABLE, headers={"Origin": front.url}).json()["table"]
        assert front.http.get(f"/api/tables/{table}/invite").json()["url"].startswith(f"{front.url}/")
        assert "Secure" in front.http.post("/api/players", json={"name": "Sara"}).headers["Set-Cookie"]
        assert Player(front, table).state["table"] == table
        for origin in ("https://example.org", "https://localhost"):
            refused = front.http.post("/api/tables", json=TABLE, headers={"Origin": origin})
            assert refused.json()["code"] == "bad_origin"
            with pytest.raises(InvalidStatus, match="403"):
                front.socket_to(table, origin=origin)


@BOTH
def test_each_visitor_has_their_own_limits_and_cannot_claim_anothers(behind, front, proxy):
    with (
        behind(proxy, "--max-tables", "1"),
        front.visitor("127.0.0.2") as one,
        front.visitor("127.0.0.3") as two,
    ):
        asked = [(one, {}), (one, {}), (one, {"X-Forwarded-For": "192.0.2.1"}), (two, {})]
        answers = [visitor.post("/api/tables", json=TABLE, headers=headers) for visitor, headers in asked]
        assert [answer.status_code for answer in answers] == [201, 429, 429, 201]


def test_nginx_takes_more_players_than_its_usual_connections_and_files_allow(behind, front):
    with ExitStack() as sockets, behind("nginx"):
        tables = [create(front).json()["table"] for _ in range(20)]

        def watch(table):
            watcher = sockets.enter_context(front.socket_to(table))
            watcher.send('{"type": "hello"}')
            return json.loads(watcher.recv(PATIENCE))["type"]

        with ThreadPoolExecutor(8) as arrivals:
            assert list(arrivals.map(watch, tables * 27)) == ["state"] * 540
        assert gather(front, "pasur", ["human", "easy"])[0].ready()["status"] == "playing"


def test_nginx_sends_plain_http_to_https(behind, front):
    with behind("nginx") as server:
        moved = httpx.get(f"http://localhost:{server.plain_port}/?lang=fa", trust_env=False)
        assert moved.headers["Location"] == f"{front.url}/?lang=fa"


def test_caddy_uses_the_process_that_is_up(front, certificate, tmp_path):
    with ForkedServer(tmp_path / "db") as server:
        both = f"{free_port()} 127.0.0.1:{server.port}"
        with caddy(tmp_path, certificate, front.port, blocks("Caddy")[0].replace("8011", both)):
            assert {front.http.get("/healthz").status_code for _ in range(8)} == {200}


def test_an_ipv4_proxy_is_believed_on_ipv6_too_and_its_idle_connection_is_kept(tmp_path):
    port, log = free_port(), tmp_path / "log"
    words = f"serve --host :: --port {port} --trust-proxy 127.0.0.1 --max-tables 1 --no-warm-up".split()
    log.touch()
    server = Forked([*words, "--public-url", f"https://{DOMAIN}", "--db", str(tmp_path / "db")], log, log)

    def status_for(connection, address):
        connection.request("POST", "/api/tables", json.dumps(TABLE), {"X-Forwarded-For": address})
        with connection.getresponse() as answer:
            answer.read()
            return answer.status

    try:
        eventually(lambda: "Yazdah is at" in log.read_text())
        with (
            closing(HTTPConnection("127.0.0.1", port, PATIENCE)) as proxy,
            closing(HTTPConnection("127.0.0.1", port, PATIENCE, ("127.0.0.2", 0))) as stranger,
        ):
            assert [status_for(proxy, f"192.0.2.{last}") for last in (1, 1, 2)] == [201, 429, 201]
            assert [status_for(stranger, f"192.0.2.{last}") for last in (3, 4)] == [201, 429]
            assert stranger.sock.recv(1, socket.MSG_PEEK) == b""
            assert status_for(proxy, "192.0.2.5") == 201
    finally:
        server.kill()
        server.wait()
    assert PROXY_IDLE_SECONDS > 120, "Caddy keeps an idle connection for two minutes"
