"""The shipped puzzles, their library and their command."""

import gzip
import re
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from tests.commands import json_lines, yazdah
from yazdah import IllegalMoveError, MalformedMoveError, Match, SetupError, all_puzzles, find_puzzle
from yazdah.games import GAMES
from yazdah.puzzles import packed

each_game = pytest.mark.parametrize("game", ["pasur", "chorvoli"])


def some(game, count):
    return Random(1).sample(all_puzzles(game), count)


@each_game
def test_ratings_rise_over_the_whole_scale_and_themes_are_the_games_own(game):
    ratings = [puzzle.rating for puzzle in all_puzzles(game)]
    assert ratings == sorted(ratings)
    assert {rating // 100 for rating in ratings} - {22} == set(range(9, 22))
    assert all(puzzle.themes and {*puzzle.themes} <= {*GAMES[game].themes} for puzzle in all_puzzles(game))


@each_game
def test_every_habit_has_puzzles_to_lead_to(game):
    firsts = Counter(puzzle.themes[0] for puzzle in all_puzzles(game))
    assert min(firsts[theme] for theme in GAMES[game].themes) >= 50


def test_ids_are_short_and_unique_across_games_and_no_deck_is_used_twice():
    puzzles = [*all_puzzles("pasur"), *all_puzzles("chorvoli")]
    assert all(re.fullmatch("[a-z0-9]{8}", each.id) and find_puzzle(each.id) is each for each in puzzles)
    assert Counter(puzzle._deck for puzzle in puzzles).most_common(1)[0][1] == 1


@pytest.mark.parametrize("unknown", ["", "aaaaaaaa", "x" * 5000, None, []])
def test_an_unknown_id_is_refused_in_a_short_line(unknown):
    with pytest.raises(SetupError, match=r"^there is no puzzle .{2,80}$"):
        find_puzzle(unknown)


@each_game
def test_a_record_ends_at_the_position_where_only_the_answers_are_accepted(game):
    for puzzle in some(game, 40):
        match = Match.loads(puzzle.record)
        assert (match.rules, match.to_act[0], len(match.log[0].deck)) == ("traditional", puzzle.seat, 52)
        assert match.view(puzzle.seat) == puzzle.match().view(puzzle.seat)
        assert all(map(puzzle.accepts, puzzle.best)) and not puzzle.accepts(puzzle.tempting)


def test_the_exact_ones_are_the_last_deals_and_at_least_a_fifth():
    for puzzle in some("pasur", 100):
        assert puzzle.exact == (puzzle.match().view(puzzle.seat).deal == 6)
    assert sum(puzzle.exact for puzzle in all_puzzles("pasur")) >= len(all_puzzles("pasur")) / 5


def test_an_answer_may_be_typed_in_any_order_but_must_be_a_legal_move():
    puzzle = all_puzzles("chorvoli")[0]
    groups = ["+".join(reversed(group.split("+"))) for group in reversed(puzzle.best[0].split("/"))]
    assert puzzle.accepts(" / ".join(groups).lower())
    with pytest.raises(MalformedMoveError):
        puzzle.accepts("pass")
    with pytest.raises(IllegalMoveError):
        puzzle.accepts(str(GAMES["chorvoli"].bot("easy").choose(puzzle.match().view(1), Random(0))))


@each_game
def test_the_file_is_what_packing_its_puzzles_gives(game):
    assert gzip.decompress(packed(all_puzzles(game))) == gzip.decompress(GAMES[game].puzzle_file.read_bytes())


def test_listing_and_answering_load_no_kernels():
    program = """if True:
        import sys, yazdah
        for game in ("pasur", "chorvoli"):
            puzzle = yazdah.find_puzzle(yazdah.all_puzzles(game)[0].id)
            assert puzzle.record and puzzle.accepts(puzzle.best[0])
        assert not {"numba", "numpy"} & {*sys.modules}
    """
    subprocess.run([sys.executable, "-c", program], check=True)


def test_the_command_draws_by_seed_and_theme():
    def drawn(count, seed):
        return json_lines(
            yazdah("puzzles", "pasur", "--count", count, "--seed", seed, "--theme=clubs", "--json")
        )

    lines = drawn(5, 1)
    assert drawn(3, 1) == lines[:3] != drawn(3, 2)
    assert len({line["id"] for line in lines}) == 5
    for line in lines:
        puzzle = find_puzzle(line["id"])
        assert "clubs" in line["themes"]
        assert (line["record"], line["seat"], line["rating"]) == (puzzle.record, puzzle.seat, puzzle.rating)
        assert line["best"] == list(puzzle.best)


@each_game
def test_people_see_all_that_the_seat_knows_no_hidden_card_and_the_answer_apart(game):
    question, answer = yazdah("puzzles", game, "--seed", 4).stdout.split("\nAnswer\n")
    puzzle = find_puzzle(re.search(r"\((\w{8})\)", question)[1])
    match = puzzle.match()
    view = match.view(puzzle.seat)
    known = [*view.hand, *getattr(view, "pool", ()), *sum(getattr(view, "piles", ()), ())]
    assert {*re.findall(r"\w+[♣♦♥♠]", question)} == {card.pretty for card in known}
    assert GAMES[game].narrator.describe(match.play(puzzle.best[0])) in answer
    assert puzzle.themes[0] in answer and puzzle.themes[0] not in question.split()


@pytest.mark.parametrize(
    ("words", "told"),
    [
        (["poker"], "poker"),
        (["pasur", "--theme", "break_group"], "deny_sur"),
        (["pasur", "--count", 0], "--count"),
    ],
)
def test_bad_input_gets_one_line(words, told):
    done = yazdah("puzzles", *words)
    assert done.returncode and not done.stdout and told in done.stderr and done.stderr.count("\n") == 1
