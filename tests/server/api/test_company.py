"""The waiting room, presence, the clock and rematches."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.clients import Player, gather, join, mover_among, play, record_text, start


def test_the_host_arranges_the_seats_until_play_starts(shared_server):
    host, guest, other = gather(shared_server, "pasur", ["human"] * 3)
    assert guest.refusal("swap", seats=[0, 1]) == "not_host"
    assert host.refusal("swap", seats=[0, 3]) == "bad_request"
    assert host.refusal("fill", seat=1, bot="easy") == "not_now"
    host.send("swap", seats=[0, 1])
    assert guest.until(lambda state: state["seat"] == 0)["host"] == 1
    host.send("free", seat=2)
    assert other.next("error")["code"] == "bad_token"
    with pytest.raises(ConnectionClosed):
        other.hear()
    host.send("fill", seat=2, bot="easy")
    host.ready()
    assert join(shared_server, host.table).status_code == 409
    assert guest.ready()["status"] == "playing"
    assert host.refusal("free", seat=0) == "not_now"


def test_every_seat_can_leave_and_come_back_and_others_see_it(shared_server):
    host, guest = players = start(shared_server, options={"target": 1})
    play(players, 3)
    watcher, second_tab = Player(shared_server, host.table), Player(shared_server, host.table, guest.token)
    host.close()
    guest.close()
    state = watcher.until(lambda state: not state["seats"][0]["connected"])
    assert state["seats"][1]["connected"]
    second_tab.move()
    second_tab.close()
    watcher.until(lambda state: not state["seats"][1]["connected"])
    for player in players:
        player.connect(shared_server)
    assert play(players)["winners"]


def test_the_clock_hands_a_late_seat_to_a_bot_until_its_owner_returns(shared_server):
    late, prompt = start(shared_server, clock=5)
    late.close()
    assert prompt.until(lambda state: state["to_act"] == [1])["seats"][0]["covered"]
    assert prompt.state["time_left"] is None
    play([prompt], 2)
    mover_among([prompt])
    assert late.connect(shared_server, away=True)["seats"][0]["covered"]
    state = late.connect(shared_server)
    assert (state["turn"], state["seats"][0]["covered"], state["time_left"] > 0) == (3, False, True)


def test_a_rematch_keeps_the_company_and_the_rules_with_a_new_seed(shared_server):
    players = start(shared_server, "pasur", ["human", "easy", "human"], options={"target": 1})
    assert players[0].refusal("rematch") == "not_now"
    end = play(players)
    for player in players:
        player.send("rematch")
    (table,) = {player.until(lambda state: state["rematch"])["rematch"] for player in players}
    again = Player(shared_server, table, players[1].token).state
    assert (again["seat"], again["options"], again["status"]) == (2, end["options"], "waiting")
    assert [(seat["name"], seat["bot"]) for seat in again["seats"]] == [
        ("Sara", None),
        (None, "easy"),
        ("Omid", None),
    ]
    assert again["commitment"] != end["commitment"]


def test_reactions_are_fixed_and_rationed(shared_server):
    host, guest = gather(shared_server)
    assert host.refusal("react", reaction="<b>anything</b>") == "bad_request"
    for _ in range(20):
        host.send("react", reaction="wow")
    assert guest.next("reaction") == {"type": "reaction", "seat": 0, "reaction": "wow"}
    assert host.next("error")["code"] == "too_fast"


def test_a_guest_who_leaves_the_waiting_room_frees_the_seat_and_watches(shared_server):
    host, guest = gather(shared_server)
    host.send("leave")
    assert host.until(lambda state: state["seat"] is None)["seats"][0]["name"] is None
    assert guest.until(lambda state: state["host"] == 1)
    assert join(shared_server, host.table, "Nasrin").json()["seat"] == 0


def test_the_others_are_told_when_they_may_go_on_without_someone_and_after_a_restart_too(skipping_server):
    gone, guest = start(skipping_server, options={"target": 1})
    skipping_server.restart()
    guest.connect(skipping_server)
    assert guest.refusal("cover", seat=0) == guest.refusal("relink", seat=0) == "not_now"
    assert guest.refusal("cover", seat=7) == "bad_request"
    skipping_server.skip(60)
    assert "may_relink" not in guest.until(lambda state: state["seats"][0].get("may_cover"))["seats"][0]
    guest.send("cover", seat=0)
    play([guest], 2)
    skipping_server.skip(240)
    guest.until(lambda state: state["seats"][0].get("may_relink"))
    guest.send("relink", seat=0)
    linked = Player(skipping_server, guest.table, guest.next("link")["token"])
    assert (linked.state["seat"], linked.state["seats"][0]["linked_by"]) == (0, 1)
    # The owner had lost nothing, so the link ends.
    gone.connect(skipping_server)
    assert linked.next("error")["code"] == "bad_token"
    assert play([gone, guest])["winners"]


def test_the_role_of_a_host_who_vanished_passes_by_itself(skipping_server):
    host, guest = gather(skipping_server)
    host.close()
    guest.until(lambda state: not state["seats"][0]["connected"])
    skipping_server.skip(60)
    assert guest.until(lambda state: state["host"] == 1)


def test_chat_reaches_the_seated_alone_and_is_there_after_a_restart(server):
    host, guest = start(server)
    watcher = Player(server, host.table)
    host.send("say", text="سلام", id="one")
    lines = [{"number": 1, "seat": 0, "text": "سلام", "id": "one"}]
    assert guest.next("chat")["lines"] == lines
    assert watcher.refusal("say", text="me too") == "not_seated"
    assert "سلام" not in str(watcher.heard) + record_text(server, host.table)
    server.restart()
    guest.connect(server)
    assert guest.next("chat")["lines"] == lines
