import json
import subprocess
import sys
from dataclasses import replace
from datetime import date
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from tests.commands import ROOT
from tests.matches import played
from training.insights.samples import sampled
from yazdah import Match, bot, review
from yazdah.games import GAMES
from yazdah.insights.counting import luck_in, mistakes_of, tally_match, tally_round
from yazdah.insights.levels import calibration_of
from yazdah.insights.selection import OwnMatch, seat_of, without_repeats
from yazdah.insights.summary import insights_of
from yazdah.insights.tally import BAND_EDGES, Luck, Tally, banded, seating_of
from yazdah.reviewing import move_keys, review_round

FORMATS = ROOT / "tests" / "formats"


@cache
def reviewed(game):
    match = played(game, seed=1, rounds=2)
    return match, list(review(match))


def judged(game, losses):
    seating = seating_of(Match(game).sides)
    return insights_of(game, Tally(moves=len(losses), loss=sum(losses), bands={seating: banded(losses)}))


@pytest.mark.parametrize("game", GAMES)
def test_a_tally_agrees_with_the_reviews_own_keys(game):
    match, rounds = reviewed(game)
    keys = [move_keys(move) for each in rounds for move in each.moves if move.seat == 1]
    mistakes = [move for move in keys if move["mistake"]]
    found = insights_of(game, tally_match(match, rounds, 1, "here")).to_json()
    assert (found["matches"], found["moves"]) == (1, len(keys))
    assert found["mean_loss"] == pytest.approx(sum(move["loss"] for move in keys) / len(keys), abs=1e-6)
    assert sum(habit["count"] for habit in found["habits"]) == len(mistakes) > 0
    losses = [habit["loss"] for habit in found["habits"]]
    assert losses == sorted(losses, reverse=True)
    assert sum(losses) == pytest.approx(sum(move["loss"] for move in mistakes))
    assert {habit["code"] for habit in found["habits"]} <= set(GAMES[game].themes)
    worst = max(mistakes, key=lambda move: move["loss"])
    example = {key: worst[key] for key in ("round", "number", "move", "best", "loss", "reason")}
    assert {"source": "here", **example} in [habit["example"] for habit in found["habits"]]


def test_a_mistake_comes_with_the_position_before_it():
    match, rounds = reviewed("pasur")
    mistakes = mistakes_of(match, rounds[1], 0)
    assert (
        [each.reviewed for each in mistakes] == [m for m in rounds[1].moves if m.mistake and not m.seat] != []
    )
    for move, position, _ in mistakes:
        assert (len(position.log), position.log[1].moves) == (2, match.log[1].moves[: move.number - 1])


def test_tallies_add_up_in_any_order_and_through_storage():
    match, rounds = reviewed("pasur")
    a, b, c = (tally_round(match, rounds[place], seat, "x") for place, seat in [(0, 0), (1, 0), (0, 1)])
    whole = a + b + c
    assert whole == c + (b + a) == Tally() + whole != a + b
    stored = json.loads(json.dumps((a + b).to_json()))
    assert Tally.from_json(stored) + c == whole
    assert Tally.from_json({**stored, "new": 1, "luck": {**stored["luck"], "new": 1}}) == a + b
    assert Tally.from_json({}) == Tally()
    assert len(json.dumps(sum([whole] * 2000, Tally()).to_json())) < 1.1 * len(json.dumps(whole.to_json()))


def test_a_stored_tally_keeps_its_meaning():
    stored = json.loads((FORMATS / "tally-1.json").read_text())
    assert stored.items() <= Tally.from_json(stored).to_json().items()
    assert BAND_EDGES == (0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 5)
    assert insights_of("pasur", Tally.from_json(stored)).plays_like == "random"


@pytest.mark.parametrize("mark", [{"covered": True}, {"hinted": True}, {"judged": False}])
def test_only_a_players_own_judged_moves_count(mark):
    match, (first, _) = reviewed("pasur")
    worst = max(first.moves, key=lambda move: move.loss)
    marked = replace(first, moves=tuple(replace(m, **mark) if m is worst else m for m in first.moves))
    before, after = (tally_round(match, each, worst.seat) for each in (first, marked))
    assert (after.moves, sum(after.bands["01"])) == (before.moves - 1,) * 2
    assert after.loss == pytest.approx(before.loss - worst.loss, abs=1e-3)
    assert len(mistakes_of(match, marked, worst.seat)) == len(mistakes_of(match, first, worst.seat)) - 1
    if "judged" in mark:
        assert after.luck == Luck(left_out=1)
    else:
        assert (after.luck.mistakes, after.luck.cards) == (
            after.loss,
            pytest.approx(before.luck.cards, abs=2e-3),
        )


@pytest.mark.parametrize(
    ("sides", "points", "margin", "others"),
    [
        ((0, 1), (13, 7), 6, 6),
        ((0, 1, 2), (10, 6, 2), 6, 4.5),
        ((0, 1, 0, 1), (13, 7), 6, 3),
        ((0, 1, 2, 3), (2, -1, -1, 0), 2, 3),
    ],
)
def test_luck_is_the_margin_that_mistakes_do_not_explain(sides, points, margin, others):
    luck = luck_in(sides, points, 0, 1, [(1, 6), (2, 3)][: len(sides) - 1])
    assert (luck.margin, luck.others, luck.cards) == (margin, others, margin + 1 - others)


@pytest.mark.parametrize("game", GAMES)
def test_one_sides_luck_is_the_others_misfortune(game):
    match, rounds = reviewed(game)
    cards = [tally_match(match, rounds, seat).luck.cards for seat in range(len(match.players))]
    assert any(cards) and sum(cards) == pytest.approx(0, abs=0.02)


def test_luck_leaves_out_rounds_without_cards_and_passes_over_an_unfinished_one():
    match = Match.load(FORMATS / "written-2-chorvoli.toml")
    tallies = [tally_round(match, each, 0) for each in review(match)]
    assert [(t.moves, t.luck.rounds, t.luck.left_out) for t in tallies] == [
        (0, 0, 1),
        (1, 0, 1),
        (0, 0, 1),
        (0, 0, 1),
    ]
    match = Match("chorvoli")
    match.deal(Random(1))
    match.play(bot("chorvoli", "easy").choose(match.view(0), Random(1)))
    tally = tally_round(match, review_round(match, 1), 0)
    assert (tally.moves, tally.luck) == (1, Luck())


@pytest.mark.parametrize("game", GAMES.values(), ids=lambda game: game.name)
def test_every_seating_is_calibrated_for_todays_engine(game):
    engine, scales = calibration_of(game.name)
    assert engine == game.analyst().engine, "run training.insights.calibrate"
    seatings = {seating_of(game.sides(rules, n)) for rules in game.presets.values() for n in game.seat_counts}
    assert set(scales) == seatings
    assert {tuple(scale.weights) for scale in scales.values()} == {game.levels}


@pytest.mark.parametrize("game", GAMES)
def test_a_larger_loss_never_speaks_for_a_stronger_level(game):
    for scale in calibration_of(game).scales.values():
        for weaker, stronger in pairwise(scale.weights.values()):
            odds = [a - b for a, b in zip(weaker, stronger, strict=True)]
            assert all(later > earlier - 1e-3 for earlier, later in pairwise(odds))
            assert odds[0] < 0 < odds[-1]
        assert list(scale.means.values()) == sorted(scale.means.values(), reverse=True)


@pytest.mark.parametrize(
    ("losses", "levels"), [([0] * 97 + [12] * 3, {"random", "easy"}), ([0, 0.06] * 50, {"hard", "master"})]
)
def test_an_odd_style_is_not_placed_far_from_its_mean_loss(losses, levels):
    assert judged("pasur", losses).plays_like in levels


def test_calibration_sees_the_losses_that_a_review_gives():
    match = Match("pasur", rules="traditional", options={"target": 8})
    sample = sampled(match, ["easy", "random"], Random(1))
    moves = [move for each in review(match) for move in each.moves]
    assert sample.losses(1) == [round(move.loss, 3) for move in moves if move.seat == 1]
    assert match.log[-1].state.early


@pytest.mark.parametrize(("level", "rival"), [("easy", "random"), ("hard", "medium")])
def test_a_bot_is_known_by_its_moves(level, rival):
    sample = sampled(Match("pasur", options={"target": 150}), [level, rival], Random(0))
    for seat, name in enumerate(sample.levels):
        found = judged("pasur", sample.losses(seat))
        assert (found.plays_like, found.enough_moves) == (name, True)


def test_too_few_moves_give_a_guess_and_say_how_many_more():
    enough = {seating: scale.enough for seating, scale in calibration_of("pasur").scales.items()}

    def found(**moves):
        bands = {seating[1:]: banded([0] * count) for seating, count in moves.items()}
        each = insights_of("pasur", Tally(bands=bands))
        return each.plays_like, each.enough_moves, each.moves_needed

    assert found()[:2] == (None, False)
    assert found(_01=10) == ("master", False, enough["01"] - 10)
    assert found(_01=enough["01"]) == ("master", True, 0)
    assert found(_01=enough["01"] // 2 + 1, _012=enough["012"] // 2 + 1) == ("master", True, 0)


def test_a_tally_is_read_without_numba():
    script = (
        "import sys; from yazdah.insights import summary, tally;"
        "found = summary.insights_of('pasur', tally.Tally(bands={'01': (9,)}));"
        "print(found.plays_like, 'numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "master False\n"


@pytest.mark.parametrize(
    ("players", "typed", "seat"),
    [
        (["Omid", "Sara"], " SARA", 1),
        (["sara", "Sara"], "Sara", 1),
        (["امید", "علی اکبر"], "علي اكبر", 1),
        (["Omid", "Jose\u0301"], "josé", 1),
        (["Omid", "Sa\x1bra"], r"Sa\x1bra", 1),
        (["Omid", "Sarah"], "Sara", None),
    ],
)
def test_a_name_is_found_as_people_type_it(players, typed, seat):
    assert seat_of(Match("pasur", players), typed) == seat


def test_a_match_is_taken_once_at_its_longest_and_dated_ones_come_in_order():
    whole, other = (played(seed=seed, rounds=2) for seed in (1, 2))
    replayed = played(seed=1, level="easy")
    other.date = date(2026, 2, 1)
    given = {"start": played(seed=1), "whole": whole, "again": whole, "replayed": replayed, "dated": other}
    kept, repeats = without_repeats([OwnMatch(source, match, 0) for source, match in given.items()])
    assert [own.source for own in kept] == ["dated", "whole", "replayed"]
    assert sorted(repeats) == [("again", "whole"), ("start", "whole")]
