"""The terminal's review, as its reader meets it."""

import pytest

from tests.commands import ROOT, json_lines, yazdah
from tests.matches import played

pytestmark = pytest.mark.usefixtures("compiled")


def test_it_opens_with_the_result_and_the_moves_of_the_player_named(tmp_path):
    match = played(seed=9, rounds=2, target=21)
    match.save(file := tmp_path / "match.toml")
    (keys,) = json_lines(yazdah("review", "--json", file))
    told = yazdah("review", "--player", "player 2", file).stdout
    result, own, *_ = told.split("\n\n")
    assert result.splitlines() == [
        "Pasur, traditional rules with target = 21: Player 1 and Player 2",
        "Scores: 21 for Player 1, 6 for Player 2",
        "Winner: Player 1",
    ]
    mistakes = [move for move in keys["moves"] if move["mistake"] and move["seat"] == 1]
    worst = sorted(mistakes, key=lambda move: -move["cost"])[:3]
    assert [line.partition(" loses")[0] for line in own.splitlines() if not line.startswith("    ")] == [
        "The costliest moves of Player 2",
        *(f"  Round {move['round']}, move {move['number']}: Player 2" for move in worst),
    ]
    assert "% of the chance of winning" in own
    assert "A likely line: Player 2 " in own
    assert keys["win_chances"][-1] == [1, 0]
    assert f"(stopped early; with the rest played best: {keys['final_values'][-1]:+})" in told
    unknown = yazdah("review", "--player", "Sara", file)
    assert (unknown.returncode, unknown.stdout) == (1, "")
    assert 'nobody is called "Sara"; the players are Player 1 and Player 2' in unknown.stderr


def test_what_a_real_tables_record_does_not_tell_is_left_out():
    told = yazdah("review", "--player", "Omid", ROOT / "tests/formats/written-2-chorvoli.toml").stdout
    for words in [
        "The match is not over.",
        "Omid has no move that can be judged.",
        "Omid: left out, since the record does not tell the hand",
        "Left out: 1 round of which only the points were kept",
    ]:
        assert words in told
