import json
import re

import pytest

from tests.server.clients import Player, create, gather, join, mover_among, play, record_text, recorded, start
from yazdah.match import steps_of

MATCHES = [
    ("pasur", ["human", "human"], {"target": 25}),
    ("pasur", ["easy", "human", "random", "human"], {"target": 25}),
    ("chorvoli", ["human", "easy", "human", "random"], {"rounds": 4}),
]


def cards_in(value):
    return set(re.findall(r"(?<![A-Za-wyz0-9])[A2-9TJQK][CDHS](?![A-Za-wyz0-9])", json.dumps(value)))


def seen_by(view):
    shown = [group for showdown in getattr(view, "showdowns", ()) for _, group in showdown.shown]
    played = [play.move.card for play in getattr(view, "plays", ())]
    return set(map(str, [*view.hand, *getattr(view, "opening", ()), *played, *sum(shown, ())]))


@pytest.mark.parametrize(("game", "seats", "options"), MATCHES)
def test_a_match_replays_to_its_scores_and_no_message_holds_a_secret(shared_server, game, seats, options):
    players = gather(shared_server, game, seats, rules="traditional", options=options)
    watcher = Player(shared_server, players[0].table)
    first_version = max(player.ready()["version"] for player in players)
    end = play(players)
    watcher.until(lambda state: state["winners"])
    match = recorded(shared_server, watcher.table)
    assert len(set(match.players)) == len(seats)
    assert (list(match.scores), list(match.winners)) == (end["scores"], end["winners"])

    # From the start on, each version is one move. Deals belong to the move before them.
    logs, version = {}, first_version
    for step, mover in steps_of(match):
        version += mover is not None
        logs[version] = step.log
    for client in [*players, watcher]:
        for state in (message for message in client.heard if message["type"] == "state"):
            rest = dict(state)
            log = logs.get(state["version"], ())
            for earlier in rest.pop("previous"):
                assert cards_in(earlier) <= seen_by(log[earlier["number"] - 1].state.view(None))
            assert cards_in(rest) == (seen_by(log[-1].state.view(state["seat"])) if log else set())
            assert (end["seed"] in json.dumps(state)) == bool(state["winners"])
            assert not any(player.token in json.dumps(state) for player in players)


def test_the_record_holds_counted_rounds_only_and_no_seed(shared_server):
    players = start(shared_server, options={"target": 500})
    assert recorded(shared_server, players[0].table).log == ()
    play(players, 50)
    assert len(recorded(shared_server, players[0].table).log) == 1
    assert "seed" not in record_text(shared_server, players[0].table)


def test_a_double_tap_plays_once(shared_server):
    (player,) = start(shared_server, "pasur", ["human", "easy"])
    for move in player.state["legal_moves"][:2]:
        player.send("move", turn=0, move=move)
    assert player.next("error")["code"] == "wrong_turn"
    assert len(mover_among([player]).state["hand"]) == 3


def test_a_refused_move_names_its_kind_and_changes_nothing(shared_server):
    first, second = start(shared_server)
    before = mover_among([first, second]).state
    watcher = Player(shared_server, first.table)
    legal, others = before["legal_moves"][0], second.state["hand"][0]
    assert second.state["legal_moves"] == watcher.state["legal_moves"] == watcher.state["hand"] == []
    assert first.refusal("move", turn=0, move="rubbish") == "malformed_move"
    assert first.refusal("move", turn=0, move=others) == "illegal_move"
    assert first.refusal("move", turn=1, move=legal) == "wrong_turn"
    assert second.refusal("move", turn=0, move=others) == "wrong_turn"
    assert watcher.refusal("move", turn=0, move=legal) == "not_seated"
    assert first.connect(shared_server)["version"] == before["version"]


def test_a_refusal_does_not_tell_whose_hand_holds_a_card(shared_server):
    players = start(shared_server, "chorvoli", ["human"] * 4)
    mover_among(players)
    first, second = players[:2]
    first.send("move", turn=0, move=second.choice())
    assert first.next("error")["message"].endswith("not in the hand of seat 0")


def test_a_repeated_ready_is_ignored(shared_server):
    first, second = gather(shared_server)
    first.ready()
    first.send("ready", nonce="ff")
    first.send("ping")
    first.next("pong")
    assert second.ready()["nonces"] == [first.nonce, second.nonce]


@pytest.mark.parametrize(
    ("asked", "code"),
    [
        ({"game": "poker"}, "bad_setup"),
        ({"seats": ["human"]}, "bad_setup"),
        ({"seats": ["easy", "easy"]}, "bad_setup"),
        ({"seats": ["human", "genius"]}, "bad_setup"),
        ({"options": {"target": 0}}, "bad_setup"),
        ({"seats": "human"}, "bad_request"),
        ({"clock": 1}, "bad_request"),
        ({"name": " \u202e "}, "bad_name"),
        ({"name": "\u3164"}, "bad_name"),
        ({"name": "x" * 41}, "bad_name"),
    ],
)
def test_a_bad_table_is_refused(shared_server, asked, code):
    answer = create(shared_server, **asked)
    assert (answer.status_code, answer.json()["code"]) == (400, code)


def test_seats_are_taken_in_order_and_a_repeated_request_takes_one(shared_server):
    opened = create(shared_server, seats=["easy", "human", "human"]).json()
    table, token = opened["table"], "t" * 32
    assert shared_server.http.get(f"/t/{table}").status_code == 200
    assert [opened["seat"], *(join(shared_server, table, token=token).json()["seat"] for _ in range(2))] == [
        1,
        2,
        2,
    ]
    assert (join(shared_server, table).status_code, join(shared_server, "missing").status_code) == (409, 404)


def test_a_name_is_kept_whole_and_escaped_in_the_record(shared_server):
    name = 'a"\n[x]\x00\x1b\u202eسارا'
    (player,) = gather(shared_server, "pasur", ["human", "easy"], name=name)
    assert recorded(shared_server, player.table).players[0] == name
    assert not set(record_text(shared_server, player.table)) & set("\x00\x1b\u202e")
