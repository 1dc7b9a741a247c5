"""Seating, figures and failures, checked against the saved records."""

from random import Random
from statistics import fmean, stdev

import pytest

import yazdah
from yazdah import DECK, Match, SetupError
from yazdah.arena import BotError, compete
from yazdah.arena.report import Tally
from yazdah.core.dealing import shuffled


def saved(folder):
    deals = {}
    for path in sorted(folder.iterdir()):
        deals.setdefault(path.name.split("-")[1], []).append(Match.load(path))
    return list(deals.values())


class Panic(BaseException):
    def __str__(self):
        raise TypeError


def panic(view):
    raise Panic


def first_move(view, rng):
    return view.legal_moves()[0]


@pytest.mark.parametrize(
    ("game", "bots", "setup", "seatings"),
    [
        ("pasur", ["easy", "random"], {}, ["er", "re"]),
        ("pasur", ["easy", "random"], {"players": 3}, ["err", "rer", "rre"]),
        ("pasur", ["easy", "random"], {"players": 4, "rules": "traditional"}, ["erer", "rere"]),
        ("pasur", ["easy", first_move, "random"], {}, ["efr", "ref", "fre"]),
        ("chorvoli", ["random", "easy"], {"options": {"rounds": 2}}, ["reee", "eree", "eere", "eeer"]),
    ],
)
@pytest.mark.parametrize("unit", ["rounds", "matches"])
def test_the_figures_are_those_of_the_same_deals_from_every_seat(tmp_path, game, bots, setup, seatings, unit):
    setup = {"options": {"target": 20}, **setup}
    report = compete(game, bots, seed=1, save=tmp_path, **{unit: 4}, **setup)
    deals = saved(tmp_path)
    assert (report.deals, report.games) == (len(deals), 4 * len(seatings))
    assert len({games[0].log[0].deck for games in deals}) == 4
    margins, wins, points = [], [], []
    for games in deals:
        assert ["".join(name[0] for name in match.players) for match in games] == seatings
        for logs in zip(*(match.log for match in games), strict=False):
            assert len({logged.deck for logged in logs}) == 1
        assert all(match.over if unit == "matches" else len(match.rounds) == 1 for match in games)
        own = [(match.scores, match.sides[match.players.index(bots[0])]) for match in games]
        points.append(fmean(scores[side] for scores, side in own))
        margins.append(fmean(s[side] - fmean(s[:side] + s[side + 1 :]) for s, side in own))
        wins.append(fmean((s[side] == max(s)) / s.count(max(s)) for s, side in own))
    first = report.standings[0]
    found = (first.points.mean, first.margin.mean, first.wins.mean, first.margin.high - first.margin.mean)
    reach = 3.1824 * stdev(margins) / 2
    assert found == pytest.approx((fmean(points), fmean(margins), fmean(wins), reach))


def test_mixed_teams_stay_together(tmp_path):
    bots = ["easy", "random", first_move, "easy"]
    report = compete("pasur", bots, rules="traditional", rounds=2, seed=0, save=tmp_path)
    assert [line.bot for line in report.standings] == ["easy + first_move", "random + easy"]
    games = [match for deal in saved(tmp_path) for match in deal]
    points = fmean(match.scores[match.players.index("first_move") % 2] for match in games)
    assert (report.games, report.standings[0].points.mean) == (8, points)


def test_equal_bots_have_equal_luck():
    report = compete("pasur", ["random", "random"], rounds=10, seed=3)
    assert [(line.margin.mean, line.wins.mean) for line in report.standings] == [(0, 0.5)] * 2


def test_a_run_without_a_seed_can_be_repeated():
    report, other = (compete("pasur", ["easy", "random"], rounds=3) for _ in range(2))
    assert report.seed != other.seed
    assert compete("pasur", ["easy", "random"], rounds=3, seed=report.seed) == report


def test_a_bot_is_new_in_each_game_and_its_rng_is_not_the_deck_s(tmp_path):
    made, guesses = [], []

    class Guesser:
        def __init__(self):
            made.append(self)

        def choose(self, view, rng):
            guesses.append(tuple(shuffled(DECK, rng))[:13])
            return yazdah.bot("chorvoli", "easy").choose(view, rng)

    compete("chorvoli", [Guesser, "easy"], rounds=6, seed=0, save=tmp_path)
    played = [games[0].log[0] for games in saved(tmp_path)]
    assert len(made) == len(set(guesses)) == 4 * sum(bool(logged.moves) for logged in played) > 0
    assert not set(guesses) & {logged.deck[:13] for logged in played}


def test_bots_may_be_objects_factories_or_functions_that_answer_in_text():
    easy = yazdah.bot("pasur", "easy")
    forms = ["easy", easy, lambda: easy, lambda view, rng: str(easy.choose(view, rng))]
    assert len({compete("pasur", [f, "random"], rounds=3, seed=2).standings[0].margin for f in forms}) == 1


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda view: 1 / 0, r"raised ZeroDivisionError: division by zero \(test_contest.py, line \d+\)"),
        (lambda view: exit(0), "raised SystemExit"),
        (panic, r"raised Panic \(test_contest.py"),
        (lambda view: None, "played illegally: None is not a Pasur move"),
        (lambda view: str(view.unseen[0]), "played illegally"),
    ],
)
def test_a_failing_bot_is_reported_with_what_repeats_the_question(fault, cause):
    asked = []

    def faulty(view, rng):
        asked.append((view, rng.random()))
        return fault(view) if len(view.plays) == 9 else first_move(view, rng)

    with pytest.raises(BotError, match=f'deal 1, round 1, move 10: "faulty" in seat 1 {cause}') as caught:
        compete("pasur", [faulty, "easy"], rounds=2, seed=0)
    error = caught.value
    assert (Match.loads(error.record).view(error.seat), Random(error.rng_seed).random()) == asked[-1]


@pytest.mark.parametrize(
    ("bots", "setup", "cause"),
    [
        (["easy"], {}, "at least two"),
        (["easy", "wizard"], {}, 'unknown bot "wizard"'),
        (["easy"] * 3, {"players": 5}, "not 5"),
        (["easy", "responder"], {"players": 3}, "responder"),
        (["responder", "responder"], {}, "responder"),
        (["easy", "no_such_module:Bot"], {}, 'no module "no_such_module"'),
        (["easy", "json:Bot"], {}, 'no "Bot" in'),
        (["easy", "math:pi"], {}, "is not a bot"),
        (["easy", "../up:Bot"], {}, "is not module:name"),
        (["easy", "easy"], {"rounds": 0}, "rounds must be"),
        (["easy", "easy"], {"rounds": 1, "matches": 1}, "not both"),
        (["easy", "easy"], {"jobs": 0}, "jobs must be"),
        (["easy", "easy"], {"seed": -1}, "seed must be"),
        (["easy", lambda view, rng: None], {"jobs": 2}, "cannot be sent"),
        (["easy", lambda view, rng: None], {"move_seconds": 1}, "one job and no time limit"),
        (["easy", "easy"], {"move_seconds": -1}, "time limit must be"),
        (["easy", "easy"], {"move_seconds": float("nan")}, "time limit must be"),
        (["easy", "easy"], {"move_seconds": 5, "dask": "local"}, "cannot stop a bot"),
        (["easy", "easy"], {"jsonl": True}, "jsonl must be"),
    ],
)
def test_a_bad_setup_is_named(bots, setup, cause):
    with pytest.raises(SetupError, match=cause):
        compete("pasur", bots, **setup)


def test_saved_records_are_never_replaced(tmp_path):
    compete("pasur", ["easy", "random"], rounds=1, seed=1, save=tmp_path)
    with pytest.raises(SetupError, match="holds records of seed 1"):
        compete("pasur", ["easy", "easy"], rounds=1, seed=1, save=tmp_path)
    assert saved(tmp_path)[0][0].players == ("easy", "random")


def tally_of(values):
    tally = Tally()
    for value in values:
        tally.add(value)
    return tally


@pytest.mark.parametrize(("count", "t"), [(2, 12.706), (7, 2.447), (31, 2.042), (1001, 1.962)])
def test_margins_have_student_s_interval(count, t):
    estimate = tally_of(range(count)).estimate()
    assert (estimate.high - estimate.mean) * count**0.5 / stdev(range(count)) == pytest.approx(t, abs=1e-3)


@pytest.mark.parametrize(("chance", "count"), [(0.5, 10), (0.7, 50), (0.97, 20), (0.02, 100)])
@pytest.mark.parametrize("independent", [True, False])
def test_intervals_of_wins_cover_the_truth_however_a_deal_s_games_are_linked(chance, count, independent):
    rng = Random(0)

    def deal():
        return fmean(rng.random() < chance for _ in range(2 if independent else 1))

    shares = [tally_of(deal() for _ in range(count)).share() for _ in range(500)]
    assert fmean(share.low <= chance <= share.high for share in shares) >= 0.93
    assert all(0 <= share.low <= share.mean <= share.high <= 1 for share in shares)
    assert fmean(share.high - share.low for share in shares) < 2 / count**0.5
