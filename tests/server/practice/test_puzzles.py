import json

import pytest

from tests.server.clients import Account
from yazdah import solve
from yazdah.games import GAMES
from yazdah.puzzles import all_puzzles, find_puzzle

pytestmark = pytest.mark.usefixtures("compiled")


def plain(game="pasur"):
    return [puzzle for puzzle in all_puzzles(game) if not puzzle.exact]


def answer(account, puzzle, *moves, **more):
    return account.ask("POST", f"/puzzles/{puzzle.id}", moves=moves, **more).raise_for_status().json()


def offered(account, query):
    return account.ask("GET", f"/puzzles?{query}").raise_for_status().json()


@pytest.mark.parametrize("game", GAMES)
def test_a_puzzle_shows_only_its_seats_view_and_every_answer_gets_a_reason(shared_server, game):
    account, (first, second, third, *_) = Account(shared_server), plain(game)
    shown, match = account.ask("GET", f"/puzzles/{first.id}").json(), first.match()
    assert shown.keys() == {"id", "state", "exact", "own", "rating", "solver"}
    assert set(shown["state"]["hand"]) == set(map(str, match.view(first.seat).hand))
    hidden = match.view((first.seat + 1) % len(match.players)).hand
    assert [card for card in hidden if f'"{card}' in json.dumps(shown)] == []

    right, wrong = answer(account, first, first.best[-1]), answer(account, second, second.tempting)
    given_up = answer(account, third)
    assert [each["outcome"] for each in (right, wrong, given_up)] == ["right", "wrong", "shown"]
    assert right["change"] > 0 > max(wrong["change"], given_up["change"])
    assert right["verdict"]["praise"]["text"] and wrong["verdict"]["reason"]["text"]
    assert second.accepts(wrong["verdict"]["advised"]) and third.accepts(given_up["verdict"]["move"])
    assert (given_up["solver"]["tried"], given_up["solver"]["solved"]) == (3, 1)


def test_the_chances_in_a_praise_are_those_shown_beside_the_groups(shared_server):
    puzzle = plain("chorvoli")[5]
    verdict = answer(Account(shared_server), puzzle, puzzle.best[0])["verdict"]
    (shown,) = (value["chances"] for value in verdict["values"] if value["move"] == puzzle.best[0])
    assert list(verdict["praise"]["values"].values()) == pytest.approx([100 * c for c in shown], abs=0.51)


def test_only_a_first_answer_counts_and_it_moves_the_puzzles_rating_too(shared_server):
    account, puzzle = Account(shared_server), plain()[10]
    wrong, resent = (answer(account, puzzle, puzzle.tempting) for _ in range(2))
    assert resent == wrong
    corrected = answer(account, puzzle, puzzle.best[0])
    assert (corrected["outcome"], corrected["solver"]) == ("right", wrong["solver"])
    assert "change" not in corrected
    assert account.ask("GET", f"/puzzles/{puzzle.id}").json()["rating"] > puzzle.rating


def test_an_exact_puzzle_is_played_out_against_the_best_defence(shared_server):
    account = Account(shared_server)
    puzzle = next(
        each for each in all_puzzles("pasur") if each.exact and len(each.match().view(each.seat).hand) > 2
    )
    match, moves = puzzle.match(), []
    value = solve(match).value
    while match.to_act:
        moves.append(str(solve(match).move))
        graded = answer(account, puzzle, *moves)
        for play in graded["state"]["round"]["plays"][len(match.log[-1].moves) :]:
            match.play(play["move"])
        assert graded["outcome"] == ("going_on" if match.to_act else "right")
        assert ("solver" in graded) == ("verdict" in graded) == (not match.to_act)
    (points,) = match.rounds
    assert points[puzzle.seat] - points[1 - puzzle.seat] == value


def test_puzzles_follow_the_rating_and_the_theme_and_are_not_repeated(shared_server):
    account, seen, rating = Account(shared_server), set(), 0
    for _ in range(6):
        shown = offered(account, "game=chorvoli")
        assert shown["solver"]["rating"] > rating and shown["id"] not in seen
        rating, puzzle = shown["solver"]["rating"], find_puzzle(shown["id"])
        assert abs(shown["rating"] - rating) < 150
        seen.add(puzzle.id)
        answer(account, puzzle, puzzle.best[0])
    summary = account.ask("GET", "/practice").json()["games"]
    assert (summary["chorvoli"]["solver"]["solved"], summary["pasur"]["solver"]["tried"]) == (6, 0)
    for game in GAMES.values():
        for theme in summary[game.name]["themes"]:
            assert theme in find_puzzle(offered(account, f"game={game.name}&theme={theme}")["id"]).themes


def test_a_streak_ends_at_the_first_miss_and_its_best_stays(shared_server):
    account, puzzles = Account(shared_server), plain()[20:24]
    for puzzle in [puzzles[0], puzzles[1], puzzles[1]]:
        graded = answer(account, puzzle, puzzle.best[0], streak=True)
    assert graded["solver"]["streak"] == 2
    assert answer(account, puzzles[2], puzzles[2].tempting)["solver"]["streak"] == 2
    ended = answer(account, puzzles[3], streak=True)
    assert (ended["ended_streak"], ended["solver"]["streak"], ended["solver"]["best_streak"]) == (2, 0, 2)
    assert offered(account, "game=pasur&mode=streak")["rating"] < 1100


def test_without_a_key_an_answer_is_judged_and_nothing_is_kept(shared_server):
    puzzle = plain()[30]
    graded = shared_server.http.post(f"/api/puzzles/{puzzle.id}", json={"moves": [puzzle.tempting]}).json()
    assert graded["outcome"] == "wrong" and "solver" not in graded
    assert shared_server.http.get(f"/api/puzzles/{puzzle.id}").json()["rating"] == puzzle.rating


def test_a_bad_request_names_its_cause_and_costs_no_rating(shared_server):
    account, puzzle = Account(shared_server), plain()[31]
    for path, code in [
        ("/puzzles/nonsense", "no_puzzle"),
        ("/puzzles/own-%00", "no_puzzle"),
        ("/puzzles?game=pasur&theme=%00", "no_puzzle"),
        ("/puzzles?game=pasur&mode=mistakes", "no_puzzle"),
        ("/puzzles?game=pasur&mode=hard", "bad_request"),
        ("/puzzles", "bad_setup"),
    ]:
        assert account.ask("GET", path).json()["code"] == code
    unheld = str(puzzle.match().view(1 - puzzle.seat).hand[0])
    for moves, code in [
        (["xx"], "malformed_move"),
        ([unheld], "illegal_move"),
        ([puzzle.best[0]] * 2, "bad_request"),
        ([puzzle.best[0]] * 5, "bad_request"),
    ]:
        assert account.ask("POST", f"/puzzles/{puzzle.id}", moves=moves).json()["code"] == code
    assert offered(account, "game=pasur")["solver"]["tried"] == 0
