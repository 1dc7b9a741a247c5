"""Moves made after a hint."""

import pickle
from dataclasses import replace

import pytest

from tests.commands import ROOT, yazdah
from tests.matches import played
from yazdah import Match, RecordError, review
from yazdah.match import hinted_in
from yazdah.reviewing import move_keys, movers_of

FORMATS = ROOT / "tests" / "formats"


def test_an_old_record_with_hints_opens_whole():
    path = FORMATS / "played-2-pasur-hinted.toml"
    match = Match.load(path)
    assert (match.dumps(), hinted_in(match, 1)) == (path.read_text(), (15, 17, 23, 29))
    assert hinted_in(pickle.loads(pickle.dumps(match)), 1) == (15, 17, 23, 29)


@pytest.mark.parametrize(
    ("value", "cause"), [("3", "hinted must be a list"), ("[49]", "hinted names move 49")]
)
def test_a_bad_mark_is_named(value, cause):
    with pytest.raises(RecordError, match=f"round 1: {cause}"):
        Match.loads(played().dumps() + f"hinted = {value}")


def test_the_terminal_marks_only_the_move_that_follows_a_hint(tmp_path):
    path = tmp_path / "match.toml"
    yazdah("play", "pasur", "--bot", "easy", "--seed", 4, "--save", path, typed="1\nhint\nlook\n1\n1\n")
    match = Match.load(path)
    assert (len(match.log[0].moves), hinted_in(match, 1)) == (6, (3,))


def test_the_mark_stays_with_its_seat_where_groups_are_written_by_seat():
    (logged,) = played("chorvoli", seed=1).log
    hands = [" ".join(map(str, logged.state.view(seat).hand)) for seat in range(4)]
    match = Match.loads(Match("chorvoli", rules="traditional").dumps() + f"[[rounds]]\nhands = {hands}")
    match.play(logged.moves[3], hinted=True)
    match.play(logged.moves[1])
    again = Match.loads(match.dumps())
    assert [movers_of(again, 1)[number - 1] for number in hinted_in(again, 1)] == [3]


def test_a_hinted_move_is_reviewed_but_never_praised():
    text = played(level="hard", seed=2).dumps()
    (own,), (hinted,) = review(Match.loads(text)), review(Match.loads(text + f"hinted = {[*range(1, 49)]}"))
    assert any(move.praise for move in own.moves)
    assert hinted.moves == tuple(replace(move, hinted=True, praise=None) for move in own.moves)
    assert (move_keys(own.moves[0])["hinted"], move_keys(hinted.moves[0])["hinted"]) == (False, True)
