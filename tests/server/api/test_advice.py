import json

import pytest

from tests.server.clients import Account, Player, eventually
from yazdah import Position, advise
from yazdah.advising import advice_keys
from yazdah.server.limits import ADVICE_BURST

pytestmark = pytest.mark.usefixtures("compiled")


def ask(server, hand, headers=None, game="pasur", **details):
    body, answers = {"game": game, "hand": hand, "details": details}, []

    def is_answered():
        answers.append(server.http.post("/api/advice", json=body, headers=headers))
        return answers[-1].status_code != 202

    eventually(is_answered)
    return answers[-1]


def seated(server, game, seats):
    """Two players, of whom the first holds a hand."""
    sara, omid = Account(server, "Sara"), Account(server, "Omid")
    table, sitting = sara.create(game, seats), [sara, omid][: seats.count("human")]
    if omid in sitting:
        omid.join(table)
    players = [Player(server, table, account.key) for account in sitting]
    for player in players:
        player.ready()
    players[0].until(lambda state: state["status"] == "playing")
    return sara, omid, players[0]


def bearer(account):
    return {"Authorization": f"Bearer {account.key}"}


def test_advice_is_the_librarys_and_a_conflict_has_its_code(shared_server):
    woken = [shared_server.http.post(f"/api/advice/{game}/wake").status_code for game in ("pasur", "go")]
    assert woken == [204, 400]
    position = Position("pasur", "5C KS", pool="AC 6S", scores=(40, 55))
    answer = ask(shared_server, "۵♣ k♠", pool=["AC", "6S"], scores=[40, 55])
    assert answer.json() == json.loads(json.dumps(advice_keys(position, advise(position))))
    for details, code in [
        ({"pool": "5C"}, "given_twice"),
        ({"pool": "", "rules": "basic"}, "unknown_detail"),
        ({"pool": {"a": 1}}, "detail_form"),
        ({"pool": "", "piles": [[["2C"]], None]}, "detail_form"),
    ]:
        refusal = ask(shared_server, "5C KS", **details)
        assert (refusal.status_code, refusal.json()["fault"]["code"]) == (400, code)
    assert ask(shared_server, "5C " * 2000, pool="").status_code == 413


def test_no_advice_on_ones_own_hand_among_people_and_no_sign_of_it_to_others(shared_server):
    sara, omid, player = seated(shared_server, "pasur", ["human", "human"])
    hand, pool = player.state["hand"], player.state["round"]["pool"]
    spare = [card for card in (rank + "C" for rank in "A23456789T") if card not in hand + pool]
    cookie = {"Cookie": f"yazdah_{shared_server.port}={sara.key}"}
    for headers in (bearer(sara), cookie, cookie | {"Authorization": "Bearer x"}, cookie | bearer(omid)):
        assert ask(shared_server, hand, headers, pool=pool).json()["code"] == "live_hand"
    for disguise in (" ".join(hand[::-1]).lower(), hand[:1], [*hand[1:], spare[0]]):
        assert ask(shared_server, disguise, bearer(sara), pool="").status_code == 409
    assert ask(shared_server, spare[:1], bearer(sara), pool="").status_code == 200
    hand = hand[:1]
    others = [ask(shared_server, hand, headers, pool=pool).json() for headers in (None, bearer(omid))]
    player.send("resign")
    player.until(lambda state: state["winners"])
    assert others == [ask(shared_server, hand, bearer(sara), pool=pool).json()] * 2


@pytest.mark.parametrize(("second", "status"), [("human", 409), ("easy", 200)])
def test_bots_are_no_company(shared_server, second, status):
    sara, _, player = seated(shared_server, "chorvoli", ["human", second, "easy", "easy"])
    assert ask(shared_server, player.state["hand"], bearer(sara), "chorvoli").status_code == status


def test_an_address_has_a_quota(server):
    codes = [server.http.post("/api/advice", json={"game": "go", "hand": ""}).status_code for _ in range(99)]
    assert (set(codes[:ADVICE_BURST]), 429 in codes) == ({400}, True)


def test_advice_on_ones_hand_against_bots_is_a_hint_unless_the_asker_would_rather_go_without(shared_server):
    sara, _, player = seated(shared_server, "pasur", ["human", "easy"])
    hand, pool = player.state["hand"], player.state["round"]["pool"]

    def unrated():
        return shared_server.http.get(f"/api/tables/{player.table}").json()["unrated"]

    assert (ask(shared_server, hand[:1], bearer(sara), pool=pool).status_code, unrated()) == (200, None)
    careful = {"game": "pasur", "hand": hand, "details": {"pool": pool}, "keep_rated": True}
    assert (sara.ask("POST", "/advice", **careful).json()["code"], unrated()) == ("rated_hand", None)
    assert (ask(shared_server, hand, bearer(sara), pool=pool).status_code, unrated()) == (200, "hint")
    assert sara.ask("POST", "/advice", **careful).status_code == 200
