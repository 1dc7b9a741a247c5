"""Each game's beats, against the states of seeded matches."""

import json
from itertools import pairwise

import pytest

from tests.matches import played

RETELL = """async ([game, states]) => {
    const { beats } = await import(new URL(`../games/${game}/web/beats.js`, document.scripts[0].src));
    return JSON.stringify(JSON.parse(states).map(beats));
}"""


@pytest.fixture
def retold(visit, shared_server):
    """Seat 0's state before and after each move of a match, with its beats."""
    player = visit(shared_server.url)
    player.sees(".game-tile")

    def retold(game, players, rules, match):
        asked = {"game": game, "rules": rules, "players": players, "seat": 0}
        rounds = [
            {"deck": " ".join(map(str, logged.deck)), "moves": list(map(str, logged.moves))}
            for logged in match.log
        ]
        records = [
            [*rounds[:index], last | {"moves": last["moves"][:count]}]
            for index, last in enumerate(rounds)
            for count in range(len(last["moves"]) + 1)
        ]
        states = [
            shared_server.http.post("/api/practice", json=asked | {"rounds": record})
            .raise_for_status()
            .json()
            for record in records
        ]
        told = json.loads(player.page.evaluate(RETELL, [game, json.dumps(states)]))
        for earlier, later in pairwise(told):
            assert all(one["id"] < other["id"] for one, other in pairwise(later))
            said = {beat["id"]: beat["say"] for beat in earlier}
            assert [beat for beat in later if said.get(beat["id"], beat["say"]) != beat["say"]] == []
        return list(zip(states, told, strict=True))

    return retold


@pytest.mark.parametrize(("players", "rules"), [(2, "traditional"), (3, "basic"), (4, "traditional")])
def test_pasurs_last_beat_is_the_table_as_the_rules_have_it(retold, players, rules):
    surs = 0
    match = played("pasur", players, rules, seed=409, rounds=2)
    for state, beats in retold("pasur", players, rules, match):
        scene, round = beats[-1]["scene"], state["round"]
        assert sorted(scene["pool"]) == sorted(round["pool"])
        assert sorted(scene["hand"]) == sorted(state["hand"])
        assert scene["held"] == round["hand_sizes"]
        assert scene["piles"] == [{"clubs": pile["clubs"], "surs": pile["surs"]} for pile in round["piles"]]
        assert scene["scores"] == state["scores"]
        assert [scene["acting"]] == (state["to_act"] or [None])
        surs += any(pile["surs"] for pile in scene["piles"])
    assert surs


@pytest.mark.parametrize("rules", ["basic", "traditional"])
def test_chor_volis_beats_show_each_showdown_and_then_its_winner(retold, rules):
    endings = set()
    for state, beats in retold("chorvoli", 4, rules, played("chorvoli", 4, rules, seed=5, rounds=4)):
        round = state["round"]
        told = [(beat["phase"], beat.get("showdown")) for beat in beats if beat["round"] == round["number"]]
        expected = [("four_of_a_kind" if round["four_of_a_kind"] else "arranging", None)]
        expected += [(phase, showdown) for showdown in round["showdowns"] for phase in ("showing", "won")]
        expected += [("counted", expected[-1][1])] if round["points"] else []
        assert told == expected
        endings.add(tuple(phase for phase, _ in told[-2:]))
    assert endings == {("arranging",), ("won", "counted"), ("four_of_a_kind", "counted")}
