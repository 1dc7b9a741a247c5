"""Hints, reviews and second tries share one judge, which near the end plays for the match."""

import pickle
from dataclasses import dataclass
from functools import cache
from random import Random

import pytest

from tests.commands import ROOT
from tests.matches import played
from yazdah import Match, bot, review
from yazdah.analysis import percent_of
from yazdah.coaching import hint
from yazdah.games import GAMES
from yazdah.reviewing import move_keys, positions_of, review_move, review_round, turning_points

PASUR, CHOR_VOLI = GAMES["pasur"], GAMES["chorvoli"]


def coached(name, turn=33):
    match = Match.load(ROOT / "tests" / "coached" / f"{name}.toml")
    return positions_of(match, 2)[turn], match.log[1].moves[turn]


@cache
def reviewed_match():
    match = Match.load(ROOT / "tests" / "coached" / "missed-club.toml")
    return match, list(review(match))


def test_a_missed_club_is_put_down_to_the_clubs_and_names_the_move():
    move = review_move(*coached("missed-club"))
    assert (str(move.move), str(move.best), str(move.advised)) == ("2D", "5Dx6C", "5Dx6C")
    assert move.loss == pytest.approx(7, abs=1)
    assert move.reason.cause == "clubs"
    assert "5♦\N{MULTIPLICATION SIGN}6♣ the chance of the 7 points for clubs" in move.reason.text
    assert move.reason.notes[-1].code == "risks_match"


def test_a_fall_in_the_chance_of_winning_is_the_loss_shown_beside_it():
    _, rounds = reviewed_match()
    for move in (move for each in rounds for move in each.moves if move.mistake and move.for_match):
        figures = move.reason.notes[-1].values
        assert figures["could"] - figures["had"] == percent_of(move.win_loss) > 0
    assert [percent_of(won / 2400) for won in (12, 60, 1763, 1764)] == [1, 3, 73, 74]


def test_a_hint_that_gives_up_points_for_the_match_says_so_and_is_no_mistake():
    position, made = coached("gives-up-points", turn=37)
    hinted, reason = hint(PASUR, position.view(position.to_act[0]), Random(0))
    move = review_move(position, hinted)
    assert hinted == made == move.advised != move.best
    assert (move.mistake, move.for_match, move.win_loss, move.cost) == (False, True, 0, 0)
    assert move.loss > 2
    assert reason.notes[-1].code == "plays_for_match"
    assert reason.notes[-1].values["could"] > reason.notes[-1].values["had"]
    richest = review_move(position, move.best)
    assert (richest.loss, richest.advised) == (0, hinted)
    assert richest.win_loss > 0.01


def test_a_hint_does_not_pass_on_a_bots_mistake():
    position, made = coached("missed-club")

    @dataclass
    class Stubborn:
        def choose(self, view, rng):
            return made

    assert str(hint(PASUR, position.view(position.to_act[0]), Random(0), Stubborn())[0]) == "5Dx6C"


@cache
def wins(state, seat):
    if not state.to_act:
        return state.winners == (seat,)
    outcomes = (wins(state.play(move), seat) for move in state.view(state.to_act[0]).legal_moves())
    return any(outcomes) if state.to_act == (seat,) else all(outcomes)


@pytest.mark.parametrize("early_finish", [False, True])
def test_in_a_last_deal_that_decides_the_match_the_chance_is_all_or_nothing(early_finish):
    thrown = []
    for seed in range(24):
        match = played(
            seed=seed,
            target=10 if early_finish else 1,
            early_finish=early_finish,
            sur_points=0,
            ten_of_diamonds=2,
        )
        for position in positions_of(match, 1)[42:-1]:
            state, (seat,) = position.log[0].state, position.to_act
            tried = position.view(seat).legal_moves()[0]
            move = review_move(position, tried)
            assert move.win_chance == pytest.approx(int(wins(state, seat)), abs=1e-6)
            assert move.win_chance - move.win_loss == pytest.approx(
                int(wins(state.play(tried), seat)), abs=1e-6
            )
            thrown += [move] * (move.win_loss > 0.5)
    assert thrown
    assert all(move.mistake and move.for_match and move.reason.cause for move in thrown)
    assert all(move.reason.lines or move.reason.code == "misses_win" for move in thrown)
    assert ("race" in {move.reason.cause for move in thrown}) == early_finish


def test_the_chance_of_winning_runs_from_even_to_the_result_without_a_jump_at_a_forced_move():
    _, rounds = reviewed_match()
    first = [move.win_chance if move.seat == 0 else 1 - move.win_chance for move in rounds[0].moves]
    assert first[0] == pytest.approx(0.5, abs=0.15)
    assert 0.15 < min(first) <= max(first) < 0.7
    assert first[-1] == pytest.approx(rounds[0].win_chances[0], abs=0.01)
    assert rounds[1].win_chances == (0, 1)


@pytest.mark.parametrize(("game", "players"), [("pasur", 2), ("pasur", 3), ("chorvoli", 4)])
def test_a_lead_counts_for_less_the_longer_the_match(game, players):
    def chances(length):
        option = {"pasur": "target", "chorvoli": "rounds"}[game]
        points = [3, 0, -1, -2] if game == "chorvoli" else [15, 5, 0][:players]
        names = [f"P{seat}" for seat in range(players)]
        record = f'format = 2\ngame = "{game}"\nplayers = {names}\n[options]\n{option} = {length}\n'
        return review_round(Match.loads(f"{record}[[rounds]]\npoints = {points}"), 1).win_chances

    found = list(map(chances, (21, 62, 150, 500) if game == "pasur" else (2, 4, 8, 40)))
    leaders = [each[0] for each in found]
    assert leaders == sorted(leaders, reverse=True) and leaders[-1] > 1 / players + 0.02
    assert all(sum(each) == pytest.approx(1) and sorted(each, reverse=True) == list(each) for each in found)


def test_a_round_cut_short_is_valued_as_if_played_on():
    match, (whole, cut) = reviewed_match()
    assert (whole.final_value, whole.stopped_early) == (7 - 13, False)
    assert match.log[1].state.early and match.log[1].state.points == (0, 10)
    assert (cut.final_value, cut.stopped_early) == (-16, True)


def test_each_seat_has_its_own_turning_points_ranked_by_cost():
    _, rounds = reviewed_match()
    for seat in (0, 1):
        mistakes = [move for each in rounds for move in each.moves if move.mistake and move.seat == seat]
        chosen = turning_points(rounds, seat)
        assert len(chosen) == min(5, len(mistakes)) > 0 and all(move in mistakes for move in chosen)
        assert max(mistakes, key=lambda move: move.cost) in chosen


def test_only_a_best_move_that_a_plain_player_misses_is_praised():
    match = played(seed=3, level="master")
    moves = list(zip(positions_of(match, 1), next(review(match)).moves, strict=False))
    praised = [(position, move) for position, move in moves if move.praise]
    assert 0 < len(praised) < len(moves) / 4
    for position, move in praised:
        plain = bot("pasur", "easy").choose(position.view(move.seat), Random(5))
        assert move.cost == 0 and move.praise.cause and review_move(position, plain).loss > 0.7


def test_chor_voli_is_judged_by_the_chance_of_winning_in_its_last_rounds_only():
    early, late = (played("chorvoli", seed=1, level="easy", rounds=number) for number in (1, 8))
    assert not any(move.for_match for move in review_round(early, 1).moves)
    moves = [move for number in (6, 7, 8) for move in review_round(late, number).moves]
    assert any(move.for_match for move in moves)
    assert sum(move.win_chance for move in review_round(early, 1).moves) == pytest.approx(1, abs=0.2)
    for position in positions_of(late, 7)[:-1] + positions_of(late, 8)[:-1]:
        hinted, _ = hint(CHOR_VOLI, position.view(position.to_act[0]), Random(0))
        assert not review_move(position, hinted).mistake


def test_a_review_survives_pickling_with_its_new_keys():
    _, rounds = reviewed_match()
    again = pickle.loads(pickle.dumps(rounds))
    assert again == rounds
    assert list(map(move_keys, again[1].moves)) == list(map(move_keys, rounds[1].moves))
