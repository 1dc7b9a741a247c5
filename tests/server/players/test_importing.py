"""Matches that were played on a device join their player's history."""

import time
from random import Random

import pytest

from tests.server.clients import Account, Player, eventually, recorded
from yazdah import Match, bot

NAMES = ["Sara", "Easy bot 2", "Omid"]


def played(seats=("human", "easy"), moves=None):
    match, rng = Match("pasur", NAMES[: len(seats)], options={"target": 1}), Random(1)
    match.seats = seats
    for number, seat in enumerate(match.turns(rng)):
        if number == moves:
            break
        match.play(bot("pasur", "easy").choose(match.view(seat), rng), hinted=number == 2)
    return match


def send(account, match, name="here-0123456789", **more):
    return account.ask("POST", "/me/matches", id=name, record=match.dumps(), **more)


def test_it_is_listed_once_whole_and_unrated_and_counts_for_progress(shared_server, compiled):
    sara, match = Account(shared_server), played()
    first, again = (send(sara, match, at=1_700_000_000) for _ in range(2))
    assert (first.status_code, again.status_code, again.json()) == (201, 200, first.json())
    table = first.json()["table"]
    (listed,) = sara.me()["tables"]
    assert (listed["table"], listed["part"], listed["opened_at"]) == (table, "past", 1_700_000_000)
    assert recorded(shared_server, table).dumps() == match.dumps()
    state = sara.ask("GET", f"/tables/{table}").json()
    assert (state["seat"], state["turn"], state["unrated"], state["commitment"]) == (0, 24, "device", "")
    eventually(lambda: not sara.ask("GET", "/me/progress").json()["unreviewed"])
    assert sara.ask("GET", "/me/progress").json()["games"][0]["moves"] == 23
    assert sara.me()["ratings"] == []
    assert send(Account(shared_server), match).json()["table"] != table


def test_a_resigned_match_from_a_clock_that_runs_fast_is_from_now(shared_server):
    sara, match = Account(shared_server), played(moves=3)
    match.resign(0)
    send(sara, match, at=time.time() + 1e9).raise_for_status()
    (listed,) = sara.me()["tables"]
    assert listed["winners"] == [1] and listed["opened_at"] <= time.time()


def test_a_rematch_frees_the_seats_of_those_who_shared_the_device_and_deleting_erases_the_name(shared_server):
    sara = Account(shared_server)
    table = send(sara, played(("human", "easy", "human"))).json()["table"]
    player = Player(shared_server, table, sara.key)
    player.send("rematch")
    rematch = sara.ask("GET", f"/tables/{player.until(lambda state: state['rematch'])['rematch']}").json()
    assert [seat["name"] for seat in rematch["seats"]] == ["Sara", None, None] and rematch["commitment"]
    sara.ask("DELETE", "/me")
    assert recorded(shared_server, table).players[0] == "Former player"


@pytest.mark.parametrize(
    ("changes", "code"),
    [
        ({"record": played(moves=5).dumps()}, "bad_record"),
        ({"record": played(("easy", "easy")).dumps()}, "bad_record"),
        ({"record": played(("human", "genius")).dumps()}, "bad_record"),
        ({"record": played().dumps().replace("moves = [", 'moves = ["KSxKS",', 1)}, "bad_record"),
        (
            {
                "record": played()
                .dumps()
                .replace("format = 1", "format = 2")
                .replace("[[rounds]]", "[[rounds]]\nleader = 1")
            },
            "bad_record",
        ),
        ({"record": "#" * 200_000}, "too_large"),
        ({"id": "\0"}, "bad_request"),
        ({"at": -1}, "bad_request"),
    ],
    ids=["unfinished", "only bots", "no such level", "illegal", "leader", "huge", "id", "time"],
)
def test_what_cannot_join_is_refused_with_its_cause(shared_server, changes, code):
    sara, body = Account(shared_server), {"id": "here-0123456789", "record": played().dumps()}
    assert sara.ask("POST", "/me/matches", **body | changes).json()["code"] == code
    assert sara.me()["tables"] == []
    assert shared_server.http.post("/api/me/matches", json=body).status_code == 401
