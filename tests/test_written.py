"""Records from a real table: what they give, and that nothing comes of cards that they do not tell."""

import datetime
import json
import pickle
from random import Random

import pytest

from tests.commands import ROOT, json_lines, yazdah
from tests.matches import played
from yazdah import Match, RecordError, YazdahError, bot, review, solve
from yazdah.match import known_hand, record_of, replayed, steps_of
from yazdah.record import Record, RecordedRound, format_record
from yazdah.server.reviews import jobs

WRITTEN = ROOT / "tests" / "written"
PASUR = 'format = 2\ngame = "pasur"\nplayers = ["Sara", "Omid"]\n'
CHORVOLI = 'format = 2\ngame = "chorvoli"\nrules = "traditional"\nplayers = ["A", "B", "C", "D"]\n'
POOL = '[[rounds]]\npool = "AC 2C 3C KS"\n'
SHOWN = '[[rounds]]\nshown = ["AS+AH+AD", "KS+KH+KD", "2C+3C+4C", "9C+8D+7H"]\n'
HOUSE_RULES = [
    ("basic", {}),
    ("traditional", {}),
    ("traditional", {"target": 25, "teams": False}),
    ("basic", {"target": 20, "early_finish": True, "teams": True, "surs_cancel": True}),
]


def spaced(cards):
    return " ".join(map(str, cards))


def rewritten(match, rounds, **options):
    """Through its text, which must then survive being written again."""
    record = record_of(match)
    text = format_record(Record(record.game, record.rules, record.players, record.options | options, rounds))
    again = Match.loads(text)
    assert Match.loads(again.dumps()).dumps() == again.dumps()
    assert again.dumps().count("deck") == text.count("deck")
    return again


def by_pool(logged, stop=None, **more):
    return RecordedRound(None, tuple(map(str, logged.moves[:stop])), spaced(logged.state.opening), **more)


def by_points(logged):
    return RecordedRound(None, (), points=logged.state.points)


def by_groups(logged, hands=()):
    state = logged.state
    told = [spaced(hand) if seat in hands else "" for seat, hand in enumerate(state.hands)]
    if four := state.four_of_a_kind:
        told[four.seat] = spaced(card for card in state.hands[four.seat] if card.rank == four.rank)
    shown = None if four else tuple(map(str, state.moves))
    return RecordedRound(None, (), leader=state.leader, shown=shown, hands=tuple(told))


def outcome(match):
    return match.rounds, match.scores, match.winners


def test_the_samples_give_their_expected_lines():
    expected = [json.loads(line) for line in (WRITTEN / "expected.jsonl").read_text().splitlines()]
    lines = json_lines(yazdah("replay", "--json", *(line["file"] for line in expected), cwd=WRITTEN))
    assert [{key: line[key] for key in expected[0]} for line in lines] == expected
    for line in expected:
        again = Match.loads(Match.load(WRITTEN / line["file"]).dumps())
        assert list(again.scores) == line["scores"]


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("rules", "options"), HOUSE_RULES)
def test_pasur_gives_the_same_scores_in_each_form(players, rules, options):
    match = played("pasur", players, rules, seed=players, rounds=99, level="easy", **options)
    *earlier, last = match.log
    assert outcome(rewritten(match, tuple(map(by_pool, match.log)))) == outcome(match)
    assert outcome(rewritten(match, tuple(map(by_points, match.log)))) == outcome(match)
    assert outcome(rewritten(match, (*map(by_points, earlier), by_pool(last)))) == outcome(match)
    remembered = RecordedRound(None, (), points=last.state.scores), by_pool(last, leader=last.state.leader)
    assert outcome(rewritten(match, remembered))[1:] == outcome(match)[1:]


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_finish_that_nobody_called_is_counted_after_the_last_card(players):
    match = played("pasur", players, seed=1, rounds=99, level="easy", early_finish=False, target=30)
    again = rewritten(match, tuple(map(by_pool, match.log)), early_finish=True)
    assert not again.log[-1].state.options.early_finish
    assert outcome(again) == outcome(match)
    assert "pool" in again.dumps() and "format = 1" in again.dumps()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_round_may_stop_anywhere_and_tells_only_what_was_held(players):
    match = played("pasur", players, seed=players)
    (logged,), truth = match.log, [step.copy() for step, _ in steps_of(match)]
    for stop in [0, 47, *Random(players).sample(range(1, 47), 4)]:
        again = rewritten(match, (by_pool(logged, stop),))
        for made, (step, _) in enumerate(steps_of(again)):
            assert step.view(None) == truth[made].view(None)
            for seat in range(players):
                hand = truth[made].view(seat).hand
                told = {move.card for move in logged.moves[: 48 if stop == 47 else stop]}
                assert set(known_hand(step, seat)) == told.intersection(hand)
                assert step.knows_hand(seat) == told.issuperset(hand)
                if step.knows_hand(seat):
                    assert step.view(seat) == truth[made].view(seat)
        for move in logged.moves[stop:]:
            again.play(move)
        assert (
            outcome(pickle.loads(pickle.dumps(again)))
            == outcome(Match.loads(again.dumps()))
            == outcome(match)
        )


@pytest.mark.parametrize("rules", ["basic", "traditional"])
@pytest.mark.parametrize("seed", range(3))
def test_chor_voli_gives_the_same_scores_in_each_form(rules, seed):
    match = played("chorvoli", rules=rules, seed=seed, rounds=99, level="easy")
    *earlier, last = match.log
    for hands in ((), (1,), (0, 1, 3)):
        again = rewritten(match, tuple(by_groups(logged, hands) for logged in match.log))
        assert outcome(again) == outcome(match)
        if last.moves:
            known = [seat for seat in range(4) if again.knows_hand(seat)]
            assert known == ([0, 1, 2, 3] if len(hands) == 3 else [*hands])
            assert all(again.view(seat) == match.view(seat) for seat in known)
    assert outcome(rewritten(match, tuple(map(by_points, match.log)))) == outcome(match)
    assert outcome(rewritten(match, (*map(by_points, earlier), by_groups(last)))) == outcome(match)


def test_a_hint_needs_the_hand_and_the_solver_every_card(tmp_path):
    (tmp_path / "bare").write_text(bare := f'{PASUR}{POOL}moves = ["QH", "9D"]\n')
    (tmp_path / "told").write_text(told := f'{bare}hands = ["qh kd 7h 7d", ""]\n')
    replays = json_lines(yazdah("replay", "--json", "bare", "told", cwd=tmp_path))
    assert [(line["to_act"], line["legal_moves"], "hand_unknown" in line) for line in replays] == [
        ([0], [], True),
        ([0], ["7DxAC+3C", "7HxAC+3C", "KDxKS"], False),
    ]
    refused, hinted = json_lines(yazdah("hint", "--bot", "easy", "--json", "bare", "told", cwd=tmp_path))
    assert "does not tell the whole hand of seat 0" in refused["error"]
    assert hinted["move"] in replays[1]["legal_moves"]
    assert (
        "(Sara holds Q♥, and what else is not known)" in yazdah("replay", "--hands", tmp_path / "bare").stdout
    )
    with pytest.raises(YazdahError, match="solving needs every card"):
        solve(Match.loads(told))


def test_a_review_judges_only_known_hands_and_as_if_the_deck_were_given():
    match = played("pasur", seed=3)
    cut = record_of(match).rounds[0]
    whole = rewritten(match, (RecordedRound(cut.deck, cut.moves[:7]),))
    (part,), (full,) = review(rewritten(match, (by_pool(match.log[0], 7),))), review(whole)
    assert [move.judged for move in part.moves] == [True, False] * 3 + [True]
    assert (part.moves[::2], part.deal_values) == (full.moves[::2], ())
    assert not any(move.mistake or move.loss for move in part.moves[1::2])


def test_the_server_reviews_points_and_groups():
    record = jobs.summary(f"{CHORVOLI}[[rounds]]\npoints = [3, -1, -1, -1]\n{SHOWN}")["record"]
    points, groups = (jobs.reviewed_round(record, number) for number in (1, 2))
    assert points["round"] == {"number": 1, "leader": 0, "scores": (0,) * 4, "points": (3, -1, -1, -1)}
    assert (points["moves"], groups["round"]["leader"]) == ([], 1)
    assert [move["judged"] for move in groups["moves"]] == [False] * 4
    assert groups["hands"][0][2] == "2C 3C 4C"


def test_a_match_goes_on_from_a_score():
    match, rng = Match.loads(f'{PASUR}[[rounds]]\nleader = " omid"\npoints = [50, 61]\n'), Random(0)
    for seat in match.turns(rng):
        match.play(bot("pasur", "easy").choose(match.view(seat), rng))
    assert (match.log[1].state.leader, match.log[1].state.scores) == (0, (50, 61))
    assert replayed(record_of(match)).log == match.log


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "2026-12-28",
            '"2026-12-28"',
            "2026-12-28T21:30:00+03:30",
            "2026/12/28",
            "28.12.2026",
            "12/28/2026",
        ),
        *('"28 December 2026"', "Dec 28th, 2026  # Monday", "۲۰۲۶-۱۲-۲۸", "«۲۸ دسامبر ۲۰۲۶»"),
        *("1405-10-07", "۱۴۰۵/۱۰/۷", "۷/۱۰/۱۴۰۵", "۷ دی ۱۴۰۵", '"۷ جدي ۱۴۰۵"'),
    ],
)
def test_a_date_is_read_as_people_type_it(typed):
    match = Match.loads(f"{PASUR}date = {typed}\n")
    assert match.date == datetime.date(2026, 12, 28)
    assert "date = 2026-12-28\n" in match.dumps()


@pytest.mark.parametrize(("solar", "day"), [("1403/12/30", "2025-03-20"), ("1357/11/22", "1979-02-11")])
def test_the_solar_calendar(solar, day):
    assert str(Match.loads(f"{PASUR}date = {solar}\n").date) == day


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (PASUR + "date = 01/02/2026", "one clear day, year first"),
        (PASUR + "date = 1404/12/30", "one clear day"),
        (PASUR + "date = [1]", "one clear day"),
        (PASUR + "[[rounds]]\npoints = [1, 2, 3]", "round 1: points has 3 entries for 2 sides"),
        (PASUR + "[[rounds]]\npoints = [-1, 2]", "from 0 to 9999, not -1"),
        (PASUR + "[[rounds]]\npoints = [1.5, 2]", "must be a whole number"),
        (PASUR + "[[rounds]]\npoints = [62, 2]\n" * 2, "round 2: the match is over"),
        (PASUR + "[[rounds]]\npoints = [0, 0]\n" * 9999, "at most 2500 rounds"),
        (PASUR + POOL + "points = [1, 2]", "give the points or the pool, not both"),
        (PASUR + POOL + "leader = 2", "a seat from 0 to 1 or one player's name, not 2"),
        (PASUR + POOL + 'leader = "Ali"', "one player's name"),
        (PASUR + POOL * 2, "round 1 is unfinished"),
        (PASUR + POOL.replace("2C", "AC"), "A♣ comes twice"),
        (PASUR + POOL + 'hands = ["KS", ""]', "K♠ comes twice"),
        (PASUR + POOL + 'hands = ["KD"]', "hands has 1 entries for 2 players"),
        (PASUR + POOL + 'moves = ["QH"]\nhands = ["4D 5D 6D 7D", ""]', "dealt 5 cards, not 4"),
        (PASUR + POOL + 'moves = ["9DxAC"]', r'move 1 \("9DxAC"\): 9♦ with A♣ makes 10'),
        (PASUR + '[[rounds]]\nshown = ["", ""]', "Pasur has no shown"),
        (CHORVOLI + POOL, "Chor Voli has no pool"),
        (CHORVOLI + "[[rounds]]\npoints = [1, 1, -1, 0]", "add up to 0, not 1"),
        (CHORVOLI + "[[rounds]]\npoints = [1, 1, -1, -1]\n" + SHOWN, "round 2: give its leader"),
        (CHORVOLI + SHOWN.replace("KS+KH+KD", "AS+KH+QD"), "A♠ comes twice"),
        (CHORVOLI + SHOWN.replace("KD", "QD"), "hold a pair"),
        (CHORVOLI + SHOWN + 'hands = ["AC", "", "", ""]', "four of a kind"),
    ],
    ids=lambda value: value[-25:],
)
def test_what_cannot_be_is_named(text, cause):
    with pytest.raises(RecordError, match=cause):
        Match.loads(text)
