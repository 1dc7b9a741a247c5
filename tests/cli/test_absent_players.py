"""Records in which someone resigned, or a bot played for them."""

import pickle
from dataclasses import replace

import pytest

from tests.commands import ROOT, json_lines, yazdah
from tests.matches import played
from yazdah import Match, RecordError, review
from yazdah.match import covered_in
from yazdah.reviewing import turning_points

RESIGNED = ROOT / "tests" / "formats" / "record-2-pasur-resigned.toml"
COVERED = RESIGNED.with_name("record-2-pasur-covered.toml")
HEAD = 'format = 2\ngame = "pasur"\nplayers = ["Sara", "Omid"]\n'
ROUND = played(rules="basic").dumps()


def test_a_resignation_and_covered_moves_survive_being_written():
    match = Match.loads(ROUND + "covered = [4, 2]")
    match.resign(0)
    again = Match.loads(match.dumps())
    assert (again.resigned, again.winners, covered_in(again, 1)) == (0, (1,), (2, 4))
    assert (ROUND[:10], match.dumps()[:10]) == ("format = 1", "format = 2")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + 'resigned = "Omid"', 'resigned must be a whole number, not "Omid"'),
        (HEAD + "resigned = true", "resigned must be a whole number"),
        (HEAD + "resigned = 2", "resigned: there is no seat 2"),
        (HEAD + "resigned = -1", "resigned: there is no seat -1"),
        (HEAD.replace("]", ', "Mina"]') + "resigned = 0", "resigned: only a match of two sides"),
        ("resigned = 0\n" + played(target=1).dumps(), "resigned: the match is over"),
        (ROUND + "covered = 3", "round 1: covered must be a list"),
        (ROUND + 'covered = ["3"]', "round 1: each entry of covered must be a whole number"),
        (ROUND + "covered = [0]", "round 1: covered names move 0, but moves run from 1 to 48"),
        (ROUND + "covered = [49]", "round 1: covered names move 49"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_value_is_named(text, cause):
    with pytest.raises(RecordError, match=cause):
        Match.loads(text)


def test_every_command_takes_a_resigned_record(tmp_path):
    bare, midway = tmp_path / "bare.toml", tmp_path / "midway.toml"
    bare.write_text(HEAD + "resigned = 1")
    midway.write_text("resigned = 1\n" + ROUND.partition("moves")[0].replace("Player 2", "Omid"))
    files = [bare, midway, RESIGNED]
    for line in json_lines(yazdah("replay", "--json", *files)):
        assert (line["resigned"], line["winners"], line["to_act"], line["legal_moves"]) == (1, [0], [], [])
    for command in ("replay", "review"):
        done = yazdah(command, *files)
        assert (done.returncode, done.stdout.count("Omid resigns.")) == (0, 3)
        assert done.stdout.count("basic rules (assumed, since the record names none)") == 1
        assert "traditional rules" in done.stdout
    for command in ("hint", "solve"):
        assert yazdah(command, *files).stderr.count("the match is over") == 3
    assert "the match is over" in yazdah("play", "resume", bare).stderr


def test_replay_tells_each_move_that_a_bot_made_for_someone():
    match, told = Match.load(COVERED), yazdah("replay", COVERED).stdout
    covered = sum(len(covered_in(match, number + 1)) for number in range(len(match.log)))
    assert told.count("A bot plays for Omid") == covered > 0
    assert told.endswith("Counted by the basic rules with target = 12.\n")


def test_a_review_does_not_blame_a_person_for_a_bots_moves(tmp_path):
    file = tmp_path / "covered.toml"
    file.write_text(ROUND + f"covered = {list(range(2, 49, 2))}")
    (own,), (covered,) = review(Match.loads(ROUND)), review(Match.load(file))
    assert any(move.mistake for move in own.moves[1::2])
    assert covered.moves[::2] == own.moves[::2]
    assert covered.moves[1::2] == tuple(replace(move, covered=True, reason=None) for move in own.moves[1::2])
    assert {move.seat for move in turning_points([covered])} == {0}
    assert pickle.loads(pickle.dumps(covered)) == covered
    told = yazdah("review", "--all", file).stdout
    assert "Player 2: 0.0, with 0 mistakes" in told
    assert "Left out: 24 moves that a bot made for Player 2" in told
    assert "Player 2 loses" not in told
