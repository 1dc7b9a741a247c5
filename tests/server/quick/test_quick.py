import time

from tests.server.clients import Account, Player, Seeking, await_queue
from tests.serving import ForkedServer


def test_two_who_ask_meet_and_one_who_never_gets_ready_is_replaced(skipping_server):
    server, sara = skipping_server, Account(skipping_server)
    gone = Seeking(server)
    await_queue(server, 1)
    gone.cancel()
    await_queue(server, 0)
    asks = [Seeking(server, key=sara.key), Seeking(server)]
    await_queue(server, 2)
    server.skip(2)
    mine, theirs = (ask.answer(201) for ask in asks)
    assert (mine["table"], {mine["seat"], theirs["seat"]}) == (theirs["table"], {0, 1})
    guest = Player(server, theirs["table"], theirs["token"])
    assert ({seat["name"] for seat in guest.state["seats"]}, guest.state["clock"]) == ({"Sara", "Guest"}, 60)
    assert guest.refusal("say", text="hello") == "not_now"
    guest.send("react", reaction="hello")
    guest.next("reaction")
    guest.ready()
    # A longer skip would be an outage.
    while server.http.get(f"/api/tables/{guest.table}").json()["status"] == "waiting":
        server.skip(0.25)
        time.sleep(0.1)
    assert guest.until(lambda state: state["round"])["seats"][mine["seat"]]["bot"] == "medium"
    assert (sara.me()["tables"], sara.me()["ratings"]) == ([], [])


def test_a_player_who_asks_twice_gets_bots_and_never_themselves(skipping_server):
    sara = Account(skipping_server)
    asks = [Seeking(skipping_server, "chorvoli", sara.key) for _ in range(2)]
    await_queue(skipping_server, 2)
    skipping_server.skip(18)
    for ask in asks:
        seats = skipping_server.http.get(f"/api/tables/{ask.answer(201)['table']}").json()["seats"]
        assert [seat["bot"] for seat in seats] == [None, "medium", "medium", "medium"]
    await_queue(skipping_server, 0)


def test_bad_requests_and_quotas_are_refused_at_once_and_shutdown_does_not_wait(tmp_path):
    with ForkedServer(tmp_path / "db", "--max-tables", "1") as server:
        bodies = [{}, {"game": "go"}, {"game": "pasur", "rules": "x"}, {"game": "pasur", "name": " "}]
        codes = [server.http.post("/api/quick", json=body).json()["code"] for body in bodies]
        assert codes == ["bad_request", "bad_setup", "bad_setup", "bad_name"]
        waiting = Seeking(server)
        await_queue(server, 1)
        assert Seeking(server).answer(429)["code"] == "too_many"
        server.stop()
        assert waiting.answer(503)["code"] == "busy"
        await_queue(server, 0)
