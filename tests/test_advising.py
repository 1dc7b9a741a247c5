"""Positions with no history: which are taken, which refused, and what is advised."""

import json
import pickle
from random import Random
from statistics import fmean, stdev

import pytest

from tests.commands import ROOT, yazdah
from yazdah import DECK, Match, Position, YazdahError, advise, bot, solve
from yazdah.analysis import MoveValue
from yazdah.cli.advise import _lines
from yazdah.core.positions import move_to_play
from yazdah.games import GAMES
from yazdah.games.pasur.positions.conflicts import possible_moments
from yazdah.reviewing import positions_of

HAND, POOL = "5C 7H KS JD", "AC 4D 6S 9H"
THIRTEEN = "AS AH AD KS QS JS 9C 8D 7H KD 6D 2D 3C"


def turns(game, players, rules, seed, level="easy", **options):
    """The match before each move."""
    match, rng = Match(game, players, rules=rules, options=options), Random(seed)
    for seat in match.turns(rng):
        yield match, match.view(seat)
        match.play(bot(game, level).choose(match.view(seat), rng), seat)


def some_of(position, rng):
    kept = {name: value for name, value in position.details.items() if name == "pool" or rng.random() < 0.5}
    options = position.options.as_dict()
    return Position(position.game, position.hand, players=position.players, options=options, **kept)


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize(("rules", "level"), [("basic", "random"), ("traditional", "easy")])
def test_any_part_of_a_real_position_is_taken_and_completed(players, rules, level):
    rng, count = Random(players), 0
    for _, view in turns("pasur", players, rules, players, level, target=24):
        whole = Position.from_view(view)
        assert possible_moments(whole._own.known) == [len(view.plays)]
        part = some_of(whole, rng)
        assert len(view.plays) in possible_moments(part._own.known)
        for completion in part._own.views(rng, 2):
            assert set(completion.legal_moves()) == set(view.legal_moves())
            assert completion.hand_sizes[0] == len(view.hand)
            cards = [*completion.hand, *completion.pool, *completion.unseen, *sum(completion.piles, ())]
            assert sorted(cards) == list(DECK)
            for name in {"deal", "last_taker", "surs", "scores", "leader"} & set(part.details):
                assert getattr(completion, name) == part.details[name]
        count += 1
    assert count > 48


def test_drawn_piles_are_ones_that_captures_make():
    for completion in Position("pasur", HAND, pool=POOL)._own.views(Random(0), 100):
        Position("pasur", HAND, pool=POOL, piles=completion.piles)


@pytest.mark.parametrize(
    ("hand", "details", "code"),
    [
        ("5C 5♣", {}, "given_twice"),
        ("AC 7H", {}, "given_twice"),
        (HAND, {"piles": "5C 6D/"}, "given_twice"),
        ("5C 7X", {}, "not_a_card"),
        ("", {}, "pasur.hand_size"),
        (HAND + " 2C", {}, "pasur.hand_size"),
        (HAND, {"pool": None}, "pasur.pool_needed"),
        (HAND, {"pool": "JC 5D 6D"}, "pasur.pool_cannot_be"),
        (HAND, {"pool": "JC JH"}, "pasur.pool_cannot_be"),
        (HAND, {"pool": "5D 6D 4H 7S 5H"}, "pasur.pool_cannot_be"),
        (HAND, {"pool": "QC QD QH", "rules": "traditional"}, "pasur.pool_cannot_be"),
        (HAND, {"pool": [card for card in DECK if str(card) not in HAND]}, "pasur.pool_cannot_be"),
        (HAND, {"pool": "JC 2D 3D 4D", "deal": 1, "leader": 0}, "pasur.opening_cannot_be"),
        (HAND, {"piles": "2C 9D/"}, "pasur.fits_no_deal"),
        (HAND, {"piles": "/", "deal": 2}, "pasur.other_deal"),
        (HAND, {"piles": "/", "leader": 1}, "pasur.other_leader"),
        (HAND, {"pool": "2D 3D", "deal": 1, "leader": 0}, "pasur.fits_no_moment"),
        (HAND, {"piles": "QC/QD"}, "pasur.pile_unpaired"),
        (HAND, {"piles": "2C 8D/"}, "pasur.pile_cannot_be"),
        (HAND, {"piles": "7C 7D 8D/"}, "pasur.pile_cannot_be"),
        (HAND, {"piles": "JC/"}, "pasur.pile_cannot_be"),
        (HAND, {"pool": "AC 4D 6S", "piles": "2C 9D/"}, "pasur.pile_too_soon"),
        (HAND, {"surs": "1,1", "rules": "traditional"}, "pasur.surs_cancel"),
        (HAND, {"surs": "1,0", "scores": "50,0", "rules": "traditional"}, "pasur.surs_over_limit"),
        (HAND, {"surs": "1,0", "deal": 1}, "pasur.too_many_surs"),
        (HAND, {"surs": "-1,0"}, "pasur.below_zero"),
        (HAND, {"scores": "62,61"}, "pasur.has_won"),
        (HAND, {"scores": "49,0", "surs": "3,0", "rules": "traditional"}, "pasur.has_won"),
        (HAND, {"scores": "61,61", "deal": 6, "rules": "traditional"}, "pasur.no_piles"),
        (HAND, {"pool": "", "last_taker": 0}, "pasur.not_last_taker"),
        ("5C 7H KS", {"pool": "", "piles": "2C 9D 4H AC 6S JC/"}, "pasur.no_last_taker"),
        (HAND, {"deal": 4, "players": 4}, "option_range"),
        (HAND, {"last_taker": 2}, "option_range"),
        (HAND, {"players": 5}, "player_count"),
        (HAND, {"scores": "1,2,3"}, "detail_sides"),
        (HAND, {"scores": "a,b"}, "detail_form"),
        (HAND, {"deal": True}, "detail_form"),
        (HAND, {"pool": "2C " * 10**6}, "detail_form"),
        (HAND, {"clubs": 3}, "unknown_detail"),
        (HAND, {"line": "5C"}, "pasur.line_length"),
        (HAND, {"line": "2H,3H"}, "in_move"),
        (HAND, {"line": "KS,4D"}, "given_twice"),
        (HAND, {"line": "JD,3H", "scores": "61,0", "rules": "traditional"}, "pasur.line_wins"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_an_impossible_position_is_refused_by_its_conflict(hand, details, code):
    with pytest.raises(YazdahError) as refusal:
        Position("pasur", hand, **{"pool": POOL} | details)
    assert refusal.value.code == code


@pytest.mark.parametrize(
    ("hand", "details", "code"),
    [
        (THIRTEEN[3:], {}, "chorvoli.hand_size"),
        (THIRTEEN.replace("3C", "AC"), {}, "chorvoli.holds_four"),
        (THIRTEEN, {"scores": "1,0,0,0"}, "chorvoli.scores_sum"),
        (THIRTEEN, {"scores": "20,-20,0,0"}, "chorvoli.scores_too_soon"),
        (THIRTEEN, {"scores": "2,-1,0,-1", "round": 1}, "chorvoli.scores_too_soon"),
        (THIRTEEN, {"round": 9}, "option_range"),
        (THIRTEEN, {"tried": "AS+AH+AD"}, "chorvoli.too_few"),
        (THIRTEEN, {"pool": ""}, "unknown_detail"),
    ],
)
def test_an_impossible_chor_voli_hand_is_refused(hand, details, code):
    with pytest.raises(YazdahError) as refusal:
        Position("chorvoli", hand, **details)
    assert refusal.value.code == code


def test_typed_text_and_values_make_the_same_position_which_pickles():
    clean = Position("pasur", ["TD", DECK[4]], pool="4H 9S", scores=(40, 55), deal=3)
    typed = Position("پاسور", "۲♣\ufe0f، ۱۰ d", pool="9♠4♥", scores="۴۰،۵۵", deal="۳")
    assert clean == typed == pickle.loads(pickle.dumps(clean))
    assert clean != Position("pasur", "TD 2C", pool="4H 9S")


@pytest.mark.parametrize("rules", ["basic", "traditional"])
def test_the_last_deal_with_its_piles_has_the_solvers_losses(rules):
    checked = 0
    for match, view in turns("pasur", 2, rules, 5, target=45):
        if view.deal == view.deals and len(view.hand) > 1:
            values = {}
            for move in view.legal_moves():
                (after := match.copy()).play(move)
                values[move] = -solve(after).value
            advice = advise(Position.from_view(view))
            assert advice.exact and (advice.expected, advice.assumed) == (max(values.values()), ())
            found = {advised.move: (advised.loss, advised.error) for advised in advice.moves}
            assert found == {move: (advice.expected - value, 0) for move, value in values.items()}
            checked += 1
    assert checked >= 12


def test_the_error_is_what_the_loss_varies_by_from_seed_to_seed():
    position = Position("pasur", "5C KS", pool="AC 6S")
    seconds = [advise(position, seed).moves[1] for seed in range(8)]
    assert 0.5 < stdev(each.loss for each in seconds) / fmean(each.error for each in seconds) < 2
    assert advise(position, 0).moves[1] == seconds[0]
    assumed = [reason.code for reason in advise(position).assumed]
    assert assumed == ["deal", "leader", "piles", "last_taker", "surs", "scores"]


def test_near_the_end_each_move_has_its_chance_of_winning_and_a_bad_one_its_reason():
    known = {"pool": "AC 6S", "rules": "traditional", "deal": 1}
    winning = {
        str(m.move): m.winning for m in advise(Position("pasur", "TC KS", scores="61,61", **known)).moves
    }
    assert winning["TCxAC"] == 1 > winning["KS"]
    best, worse = advise(Position("pasur", "TD KS", pool="AC", deal=2)).moves
    assert (best.winning, best.reason.code, worse.reason.code) == (None, "makes_sur", "misses_sur")
    last = advise(Position("chorvoli", THIRTEEN, scores="9,-3,-3,-3", round=8))
    assert {advised.winning for advised in last.moves} == {0.999}


def test_only_a_clearly_better_chance_of_winning_comes_before_points():
    def to_play(loss, error):
        return move_to_play("rich", [MoveValue("safe", 0, 0), MoveValue("rich", loss, error)])

    assert [to_play(0.05, 0.01), to_play(0.05, 0.04), to_play(0.005, 0)] == ["safe", "rich", "rich"]
    close = positions_of(Match.load(ROOT / "tests" / "coached" / "plays-for-the-match.toml"), 2)[33]
    advice = advise(Position.from_view(close.view(close.to_act[0])))
    assert (str(advice.moves[0].move), str(advice.best)) in {("8C", "6C"), ("2C", "6C")}
    hopeless = advise(Position("pasur", "5C KS", pool="AC 4D 3S", scores="0,61", rules="traditional"))
    assert hopeless.best == hopeless.moves[0].move
    assert "best; wins the match under 1%" in next(_lines(GAMES["pasur"], hopeless))


def test_a_line_is_played_and_its_cards_are_in_the_right_places():
    position = Position("pasur", HAND, pool=POOL, line="5c, 2h")
    for view in position._own.views(Random(0), 20):
        assert {"5C", "6S"} <= set(map(str, view.piles[0])) and {"2H", "9H"} <= set(map(str, view.piles[1]))
        assert (len(view.hand), str(view.pool), view.last_taker) == (3, "(AC, 4D)", 1)


def test_the_command_ranks_both_games_and_names_a_conflict():
    pasur = json.loads(yazdah("advise", "pasur", "--hand", "۷♥، k♠", "--pool", "4♦", "--json").stdout)
    assert [(move["move"], move["loss"] > 3) for move in pasur["moves"]] == [("7Hx4D", False), ("KS", True)]
    tried = "AS+KS+QS/9C+8D+7H/AD+KD+2D/AH+JS+3C"
    done = yazdah("advise", "chorvoli", "--hand", THIRTEEN, "--tried", tried, "--kickers", "--json")
    moves = json.loads(done.stdout)["moves"]
    assert tried in [move["move"] for move in moves] and moves[0]["loss"] == 0
    for move in moves:
        assert sum(moves[0]["chances"]) - sum(move["chances"]) == pytest.approx(move["loss"], abs=0.01)
    refused = yazdah("advise", "pasur", "--hand", "7H", "--pool", "7♥")
    assert (refused.returncode, refused.stderr) == (1, "yazdah: 7♥ is given twice\n")
