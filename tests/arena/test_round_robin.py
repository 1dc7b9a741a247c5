"""Pairs, ratings, the JSON lines, and the entrants and figures that only some games have."""

import io
import json
from statistics import fmean

import numpy as np
import pytest

import yazdah
from yazdah import Match, SetupError
from yazdah.arena import compete
from yazdah.arena.report import Tally
from yazdah.core.extras import HasLuck
from yazdah.games import GAMES


def first_move(view, rng):
    return view.legal_moves()[0]


def with_lines(*arguments, **setup):
    stream = io.StringIO()
    report = compete(*arguments, jsonl=stream, seed=1, **setup)
    return report, [json.loads(line) for line in stream.getvalue().splitlines()]


@pytest.fixture
def plain_luck(monkeypatch):
    """A luck that a record can confirm: the lead that a round began with, and its first move's card."""

    def luck(self, first, moves, rng, chances, asks, imagine):
        assert not first.plays
        worth = first.scores[0] - first.scores[1] + int(moves[0].card)
        return worth, -worth

    monkeypatch.setattr(type(GAMES["pasur"]), "luck", luck, raising=False)
    assert isinstance(GAMES["pasur"], HasLuck)


@pytest.mark.parametrize(
    ("game", "count", "setup", "players", "pairs"),
    [
        ("pasur", 3, {}, 3, 0),
        ("pasur", 4, {"rules": "traditional"}, 4, 0),
        ("chorvoli", 3, {}, 4, 0),
        ("pasur", 3, {"round_robin": True}, 2, 3),
        ("pasur", 3, {"players": 2}, 2, 3),
        ("pasur", 3, {"players": 4, "rules": "traditional"}, 4, 3),
        ("pasur", 4, {"players": 3}, 3, 12),
        ("pasur", 5, {}, 2, 10),
        ("chorvoli", 2, {"round_robin": True}, 4, 2),
    ],
)
def test_bots_that_fit_a_table_share_it_and_others_play_in_pairs(game, count, setup, players, pairs):
    report = compete(game, ["random"] * count, rounds=1, **setup)
    assert (report.players, len(report.pairs)) == (players, pairs)
    assert {line.rating is not None for line in report.standings} == {pairs > 0}


@pytest.mark.parametrize("players", [2, 3])
def test_each_pair_is_as_if_alone_and_ratings_are_least_squares(players, tmp_path):
    bots = {"easy": "easy", "random": "random", "first_move": first_move}
    setup = {"players": players, "rounds": 3}
    report, lines = with_lines("pasur", list(bots.values()), round_robin=True, save=tmp_path, **setup)
    assert len(list(tmp_path.iterdir())) == report.games == sum(pair.games for pair in report.pairs)
    for pair in report.pairs:
        assert pair == compete("pasur", [bots[line.bot] for line in pair.standings], seed=1, **setup)
    tallies = [Tally() for _ in bots]
    for deal in (1, 2, 3):
        met = [line["results"] for line in lines if line["deal"] == deal]
        signs = [[(name == one["bot"]) - (name == other["bot"]) for name in bots] for one, other in met]
        fitted = np.linalg.lstsq(np.array(signs, float), [one["margin"] for one, _ in met], rcond=1e-9)[0]
        for tally, rating in zip(tallies, fitted, strict=True):
            tally.add(rating)
    for line, tally in zip(report.standings, tallies, strict=True):
        assert (line.rating.mean, line.rating.high) == pytest.approx((tally.mean, tally.estimate().high))


def test_luck_is_summed_over_rounds_and_the_lines_match_the_records(plain_luck, tmp_path):
    setup = {"matches": 2, "options": {"target": 25}, "round_robin": True}
    report, lines = with_lines("pasur", ["easy", "random"], luck=True, save=tmp_path, **setup)
    for line in lines:
        left = []
        for game in line["games"]:
            match = Match.load(tmp_path / f"seed1-deal{line['deal']}-{game['seating']}.toml")
            luck = sum(each.state.scores[0] - each.state.scores[1] + each.moves[0].card for each in match.log)
            told = game["seats"], game["scores"], game["luck"]
            assert told == (list(match.players), list(match.scores), [luck, -luck])
            left.append(
                (match.scores[0] - match.scores[1] - luck) * (1 if match.players[0] == "easy" else -1)
            )
        assert line["results"][0]["margin_without_luck"] == fmean(left)
    first, plain = report.standings[0], with_lines("pasur", ["easy", "random"], **setup)[0].standings[0]
    mean = fmean(line["results"][0]["margin_without_luck"] for line in lines)
    assert (first.margin_without_luck.mean, first.rating_without_luck.mean) == pytest.approx((mean, mean / 2))
    assert (first.margin, None) == (plain.margin, plain.margin_without_luck)


def test_lines_are_on_disk_as_deals_finish_and_are_never_replaced(tmp_path):
    path, seen = tmp_path / "deals.jsonl", []

    def look(report):
        seen.append((report.deals, len(path.read_text().splitlines())))

    compete("pasur", ["easy", "random"], rounds=3, jsonl=path, progress=look)
    assert (seen[0], seen[-1]) == ((1, 1), (3, 3))
    with pytest.raises(SetupError, match="exists already"):
        compete("pasur", ["easy", "random"], rounds=1, jsonl=path)


def test_the_baseline_is_an_entrant_of_pasur_and_no_level():
    one, other = (compete("pasur", [name, "random"], rounds=5, seed=1) for name in ("baseline", "Chaharbarg"))
    assert one.standings[0].margin == other.standings[0].margin
    assert one.standings[0].margin.mean > 0
    with pytest.raises(SetupError):
        yazdah.bot("pasur", "baseline")
    with pytest.raises(SetupError, match='unknown bot "baseline"'):
        compete("chorvoli", ["baseline", "easy"])


class Counting:
    def __init__(self):
        self.asked = 0

    def choose(self, view, rng):
        self.asked += 1
        return first_move(view, rng)


@pytest.fixture
def mimic(monkeypatch):
    """A responder that plays what the bot it faces would."""
    monkeypatch.setattr(type(GAMES["pasur"]), "responder", lambda self, faced: faced, raising=False)


def test_the_responder_has_its_own_copy_of_each_bot_that_it_faces(mimic):
    counting = Counting()
    report = compete("pasur", ["responder", counting, "easy"], players=2, rounds=2, seed=1)
    assert [pair.standings[0].margin.mean for pair in report.pairs[:2]] == [0, 0]
    assert counting.asked == 2 * 2 * 2 * 24


def test_a_bot_that_fails_the_responder_s_question_is_the_one_that_forfeits(mimic):
    def picky(view, rng):
        return first_move(view, rng) if view.seat == 1 else 1 / 0

    report = compete("pasur", ["responder", picky], rounds=1, seed=1, forfeit_errors=True)
    assert [(forfeit.bot, forfeit.seat) for forfeit in report.forfeits] == [("picky", 1), ("picky", 0)]
    assert report.forfeits[0].message.endswith("when the responder questioned it")
