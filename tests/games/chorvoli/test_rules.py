from collections import Counter
from itertools import combinations, permutations
from random import Random

import pytest

from tests.games.contract import drawn_match, for_every_setup, states_of
from yazdah import DECK, IllegalMoveError, MalformedMoveError, Match, bot
from yazdah.cards import parse_cards
from yazdah.core.dealing import hands_from, shuffled
from yazdah.games.chorvoli import Arrangement, ChorVoliOptions, Kind, kind_of, strength
from yazdah.games.chorvoli.rules import best_four_of_a_kind
from yazdah.games.chorvoli.showdowns import showdowns_of

TRIPLES = list(combinations(DECK, 3))
THREE_GROUPS_ONLY = "2S 3S 5S 6S 8S 9S JS QS 2H 3H 5H 6H 8H"


def power(text, **options):
    return strength(parse_cards(text), ChorVoliOptions(**options))


def dealt(*hands, **options):
    """A match whose first seats hold these cards, and where nobody else has four of a kind."""
    rng = Random(0)
    while True:
        given = [parse_cards(hand) for hand in hands]
        rest = shuffled(sorted(set(DECK).difference(*given)), rng)
        deck = [card for cards in given for card in (*cards, *(rest.pop() for _ in range(13 - len(cards))))]
        if best_four_of_a_kind(hands_from(rest, 13, len(rest) // 13, 0)) is None:
            match = Match("chorvoli", options=options)
            match.deal(deck + rest)
            return match


def test_the_number_of_triples_of_each_kind():
    assert Counter(map(kind_of, TRIPLES)) == {
        Kind.THREE_OF_A_KIND: 52,
        Kind.STRAIGHT_FLUSH: 48,
        Kind.STRAIGHT: 720,
        Kind.FLUSH: 1096,
        Kind.UNRELATED: 6576,
        None: 22_100 - 8492,
    }


@pytest.mark.parametrize(("kickers", "count"), [(False, 57), (True, 585)])
def test_the_number_of_distinct_strengths(kickers, count):
    options = ChorVoliOptions(kickers=kickers)
    assert len({strength(triple, options) for triple in TRIPLES} - {0}) == count


def test_the_order_of_groups():
    best_first = "AS AH AD/3S 3H 3D/2S 2H 2D/AS KS QS/AS 2S 3S/KS QS JS/4S 3S 2S/AS KH QD/AS 2H 3D/KS QS JH"
    best_first += "/4S 3H 2D/AS KS 2S/5S 3S 2S/AS KH 2D/5S 3H 2D"
    powers = list(map(power, best_first.split("/")))
    assert powers == sorted(set(powers), reverse=True)
    assert kind_of(parse_cards("AS 2H 3D")) == kind_of(parse_cards("KS QS JH")) == Kind.STRAIGHT
    assert power("3S 3H 3D", threes_high=True) > power("AS AH AD", threes_high=True)


def test_kickers():
    assert power("AS 9S 2S") == power("AH KH 4H")
    assert power("AS 9S 2S", kickers=True) < power("AH KH 4H", kickers=True)


def test_every_order_of_groups_and_cards_is_the_same_move():
    texts = [f"{'+'.join(cards)}/9C+8D+7H" for cards in permutations(["AS", "2H", "3D"])]
    assert len({Arrangement.parse(text) for text in [*texts, "7h+9c+8d / A♠+۲♥+3♦"]}) == 1


def test_a_hand_must_lay_as_many_groups_as_it_allows():
    match = dealt(THREE_GROUPS_ONLY)
    assert {len(move.groups) for move in match.view(0).legal_moves()} == {3}
    with pytest.raises(IllegalMoveError, match="makes 3 groups and must lay as many, not 1"):
        match.play("2S+3S+5S")
    assert str(dealt(THREE_GROUPS_ONLY, fewer_groups=True).play("2S+3S+5S")) == "5S+3S+2S"


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        ("2S+2H+9S", IllegalMoveError, "a pair"),
        ("2S+9S+5H", IllegalMoveError, "two cards of one suit"),
        ("2S+3S+AS", IllegalMoveError, "A♠ is not in the hand"),
        ("2S+3S", MalformedMoveError, "three cards"),
        ("2S+3S+5S/2S+6S+8S", MalformedMoveError, "twice"),
    ],
)
def test_a_refusal_says_why(move, error, reason):
    with pytest.raises(error, match=reason):
        dealt(THREE_GROUPS_ONLY, fewer_groups=True).play(move)


@pytest.mark.parametrize(("ties", "winners"), [("earlier", [3, 1, 1, 1]), ("later", [0, 1, 1, 1])])
def test_ties_go_by_the_order_of_showing_and_the_leader_takes_an_uncontested_coin(ties, winners):
    laid = map(Arrangement.parse, ["AS+9S+2S", "5C+3D+2H/6C+3H+2D", "7C+4D+2C", "AH+KH+4H"])
    showdowns = showdowns_of(ChorVoliOptions(ties=ties), 2, list(laid))
    assert [showdown.winner for showdown in showdowns] == winners
    assert [seat for seat, _ in showdowns[0].shown] == [2, 3, 0, 1]


@pytest.mark.parametrize(("winner_deals", "leader"), [(False, 1), (True, 2)])
def test_the_highest_four_of_a_kind_takes_every_coin_at_once(winner_deals, leader):
    match = dealt("KC KD KH KS", "AC AD AH AS", winner_deals=winner_deals)
    assert (match.to_act, match.rounds) == ((), ((-1, 3, -1, -1),))
    match.deal(Random(0))
    assert match.view(None).leader == leader


def test_about_13_percent_of_rounds_end_with_four_of_a_kind():
    rng = Random(2)
    fours = sum(bool(best_four_of_a_kind(hands_from(shuffled(DECK, rng), 13, 4, 0))) for _ in range(8000))
    assert fours / 8000 == pytest.approx(0.13, abs=0.012)


def test_easy_lays_its_strongest_groups_first():
    view = dealt("AS AH AD KS QS JS 9C 8D 7H KD 6D 2D 4C").view(0)
    best = Arrangement.parse("AS+AH+AD/KS+QS+JS/9C+8D+7H/KD+6D+2D")
    assert bot("chorvoli", "easy").choose(view, Random(0)) == best


@for_every_setup("chorvoli")
def test_cards_are_conserved_and_coins_add_up(setup, data):
    match, rng = drawn_match(data, *setup)
    for state in states_of(match):
        for full in (state, state.view(rng.choice([None, 0, 1, 2, 3])).sample(rng)):
            assert sorted(sum(full.hands, ())) == list(DECK)
        assert sum(state.points or ()) == 0
