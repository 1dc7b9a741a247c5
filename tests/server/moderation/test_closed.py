"""A server that is closed to all but those with its link."""

import json

from tests.server.clients import PATIENCE, Account, create, socket_to
from tests.server.moderation.host import refused, run
from tests.serving import ForkedServer


def secret_of(server, *more):
    return run(server, "link", *more).strip().partition("#pass=")[2]


def first_word(socket):
    return json.loads(socket.recv(PATIENCE))


def test_only_the_secret_lets_anyone_in_and_it_is_in_no_log(tmp_path):
    with ForkedServer(tmp_path / "db", "--closed") as server:
        secret, http = secret_of(server), server.http
        assert run(server, "link") == f"{server.url}/#pass={secret}\n"
        for wrong in ({}, {"Yazdah-Pass": "0" * 32}, {"Yazdah-Pass": b"\xff"}):
            for method, path in [("GET", "games"), ("GET", "visit"), ("POST", "tables"), ("GET", "nothing")]:
                answer = http.request(method, f"/api/{path}", headers=wrong)
                assert (answer.status_code, answer.json()["code"]) == (403, "closed")
        assert first_word(socket_to(server, "any"))["code"] == "closed"
        assert http.post("/api/entry", json={"secret": secret[:-1]}).status_code == 403
        assert [secret in http.get(path).raise_for_status().text for path in ("/", "/healthz")] == [False] * 2

        server.restart()
        cookie = http.post("/api/entry", json={"secret": secret}).headers["set-cookie"]
        assert "HttpOnly" in cookie and "Secure" not in cookie
        assert secret in http.get("/api/visit").headers["set-cookie"]
        table = create(server).json()["table"]
        assert (
            http.get(f"/api/tables/{table}/invite").json()["url"] == f"{server.url}/t/{table}#pass={secret}"
        )
        http.headers["Yazdah-Pass"] = secret
        assert Account(server).ask("POST", "/me/link").json()["url"].endswith(f"&pass={secret}")
        assert secret not in server.log and "yazdah link" in server.log


def test_every_process_has_the_same_secret_and_renewing_it_shuts_everyone_out(postgres):
    db = postgres.new_database()
    with ForkedServer(db, "--closed") as one, ForkedServer(db, "--closed") as other:
        one.http.headers["Yazdah-Pass"] = old = secret_of(one)
        socket = socket_to(other, create(one).json()["table"], additional_headers={"Yazdah-Pass": old})
        socket.send('{"type": "hello"}')
        assert first_word(socket)["type"] == "state"
        new = secret_of(one, "--renew")
        assert one.http.get("/api/games", headers={"Yazdah-Pass": new}).status_code == 200
        assert first_word(socket)["code"] == "closed"
        assert [
            each.http.get("/api/games", headers={"Yazdah-Pass": old}).status_code for each in (one, other)
        ] == [403] * 2


def test_an_open_server_has_no_secret(shared_server):
    assert "never been closed" in refused(shared_server, "link", "--renew")
    assert shared_server.http.post("/api/entry", json={"secret": "0" * 32}).status_code == 404
