from collections import Counter
from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from tests.games.contract import drawn_match, for_every_setup, states_of
from yazdah import DECK, AmbiguousMoveError, DealError, IllegalMoveError, MalformedMoveError, Match, bot
from yazdah.cards import JACK, parse_cards
from yazdah.games.pasur import PasurMove, PasurOptions
from yazdah.games.pasur.opening import shuffle
from yazdah.games.pasur.scoring import after_sur, final_count

CLUBS = [card for card in DECK if card.suit == "C"]


def position(hand, pool, *, rules="basic", options=None, **changes):
    """Seat 0 of two to play in the first deal, unless `changes` say otherwise."""
    match = Match("pasur", rules=rules, options=options)
    match.deal(Random(0))
    state = match.log[0].state
    return replace(
        state, **{"hands": (parse_cards(hand), state.hands[1]), "pool": parse_cards(pool), **changes}
    )


@pytest.mark.parametrize(
    ("pool", "card", "moves", "sur"),
    [
        ("3C AC", "7H", ["7Hx3C+AC"], "scored"),
        ("AC 2C 4C 5C", "5H", ["5Hx5C+AC", "5Hx4C+2C"], None),
        ("AC 2C 2D 4C TC", "6H", ["6HxAC+4C", "6HxAC+2C+2D"], None),
        ("AC 2C 2D 4C TC", "9H", ["9Hx2C", "9Hx2D"], None),
        ("QC QD KC", "QH", ["QHxQC", "QHxQD"], None),
        ("KC QC", "JH", ["JH"], None),
        ("JC 5C", "6H", ["6Hx5C"], None),
        ("4C 9C", "JH", ["JHx4C+9C"], None),
        ("JC KC 2D", "JH", ["JHxJC+2D"], None),
        ("KC", "KH", ["KHxKC"], "scored"),
        ("", "JH", ["JH"], None),
    ],
)
def test_what_a_card_may_take(pool, card, moves, sur):
    state = position(card, pool)
    assert set(state.view(0).legal_moves()) == set(map(PasurMove.parse, moves))
    assert state.play(moves[0]).plays[-1].sur == sur


@pytest.mark.parametrize(
    ("move", "error", "reason"),
    [
        ("5CxAC+4D", IllegalMoveError, "5♣ with A♣ and 4♦ makes 10, not 11"),
        ("5Cx6S", IllegalMoveError, "6♠ is not in the pool"),
        ("9S", IllegalMoveError, "9♠ is not in the hand"),
        ("JHxAC", IllegalMoveError, "it must take 4♦, 2♥ and 5♦ too"),
        ("5CxKD", IllegalMoveError, "takes only number cards"),
        (PasurMove.parse("5C"), IllegalMoveError, "can capture, so it must"),
        ("5C", AmbiguousMoveError, r"5CxAC\+5D or 5Cx2H\+4D"),
        ("5X", MalformedMoveError, "is not a move"),
        ("1X", MalformedMoveError, '"1" is not a card'),
        ("5Cx", MalformedMoveError, "a card is missing"),
        ("5CxAC+AC", MalformedMoveError, "A♣ twice"),
        (17, MalformedMoveError, "not a Pasur move"),
    ],
)
def test_a_refusal_says_why(move, error, reason):
    with pytest.raises(error, match=reason):
        position("5C JH", "AC 4D 2H 5D KD").play(move)


@pytest.mark.parametrize("typed", ["ac x 10d", "A♣️×۱۰♦️", " AC X ١٠ D ", "a♣", "\u200fACxTD"])
def test_a_move_is_read_as_people_type_it(typed):
    assert str(position("AC", "TD KS").read_move(typed)[1]) == "ACxTD"


def test_every_order_of_a_capture_is_the_same_move():
    state = position("6H", "AC 2C 2D KS")
    assert len({state.play("6Hx" + "+".join(order)) for order in permutations(["AC", "2C", "2D"])}) == 1


@pytest.mark.parametrize(("makers", "left"), [("ABBAC", (0, 0, 1)), ("ACBAB", (0, 1, 0))])
def test_surs_cancel_among_three_sides(makers, left):
    surs = (0, 0, 0)
    for maker in makers:
        surs, _ = after_sur(PasurOptions(surs_cancel=True), surs, "ABC".index(maker), 0, last_deal=False)
    assert surs == left


@pytest.mark.parametrize(
    ("options", "score", "held", "after"),
    [
        ({"last_deal_sur": "score"}, 0, (0, 1), (1, 1)),
        ({"last_deal_sur": "none", "surs_cancel": True}, 0, (0, 1), (0, 1)),
        ({"last_deal_sur": "cancel", "surs_cancel": True}, 0, (0, 1), (0, 0)),
        ({"last_deal_sur": "cancel", "surs_cancel": True}, 0, (0, 0), (0, 0)),
        ({"sur_limit": 50, "surs_cancel": True}, 50, (0, 1), (0, 1)),
        ({"sur_limit": 50}, 49, (0, 0), (1, 0)),
    ],
)
def test_a_sur_in_the_last_deal(options, score, held, after):
    assert (
        position("7H 2S", "4C", options=options, scores=(score, 0), surs=held, stock=()).play("7H").surs
        == after
    )


@pytest.mark.parametrize(
    ("split", "tie", "points"),
    [
        ((5, 5, 3), "nobody", [0, 0, 0]),
        ((5, 5, 3), "third", [0, 0, 7]),
        ((6, 1, 6), "nobody", [0, 0, 0]),
        ((6, 1, 6), "third", [0, 7, 0]),
        ((4, 5, 4), "third", [0, 7, 0]),
        ((4, 4, 3, 2), "third", [0, 0, 0, 0]),
    ],
)
def test_who_gets_the_seven_for_clubs(split, tie, points):
    clubs = iter(CLUBS)
    piles = [[next(clubs) for _ in range(count)] for count in split]
    counts = final_count(PasurOptions(clubs_tie=tie), piles, [0] * len(split))
    assert [count.clubs for count in counts] == points


@pytest.mark.parametrize(("rules", "total"), [("basic", 17), ("traditional", 20)])
def test_a_round_without_surs_holds_its_points(rules, total):
    match, rng = Match("pasur", rules=rules, options={"sur_points": 0}), Random(1)
    match.deal(rng)
    while match.to_act:
        match.play(rng.choice(match.view(match.to_act[0]).legal_moves()))
    assert sum(match.rounds[0]) == total


def test_a_last_jack_that_captures_nothing_goes_with_the_leftovers_and_is_no_sur():
    state = position("", "KC KD", hands=(parse_cards("JH"), ()), stock=(), last_taker=1).play("JH")
    assert (state.leftovers, state.points, state.surs) == (parse_cards("KC KD JH"), (0, 8), (0, 0))


@pytest.mark.parametrize(("scores", "winners"), [((61, 0), (0,)), ((60, 0), ()), ((62, 62), ())])
def test_early_finish_needs_enough_points_and_a_round_that_began_below_the_target(scores, winners):
    state = position("AH 2S", "TH KS", rules="traditional", scores=scores).play("AH")
    assert (state.winners, state.early) == (winners, bool(winners))


def test_a_tie_for_the_highest_score_plays_another_round():
    state = position("", "KD", hands=(parse_cards("KH"), ()), stock=(), scores=(60, 65)).play("KH")
    assert (state.points, state.winners) == ((5, 0), ())


def test_partners_share_a_pile():
    match = Match("pasur", 4, rules="traditional")
    assert (match.sides, match.scores) == ((0, 1, 0, 1), (0, 0))
    assert Match("pasur", 3, rules="traditional").sides == (0, 1, 2)


def jacks_by_place(opening, decks=12_000):
    rng, options = Random(5), PasurOptions(opening=opening)
    places = Counter(
        place
        for _ in range(decks)
        for place, card in enumerate(shuffle(options, 2, rng))
        if card.rank == JACK
    )
    return [places[place] / decks for place in range(52)]


def test_replacing_a_jack_leaves_the_hands_their_natural_share():
    shares = jacks_by_place("replace")
    # Shuffling the whole deck again would give 8 * 4 / 48 = 0.667.
    assert sum(shares[:8]) == pytest.approx(8 * 4 / 52, abs=0.02)
    assert sum(shares[8:12]) == 0


def test_a_buried_jack_is_not_at_the_bottom():
    shares = jacks_by_place("redeal")
    assert sum(shares[8:12]) == 0
    assert max(shares[12:]) - min(shares[12:]) < 0.02


@pytest.mark.parametrize(
    ("opening", "pool", "fault"),
    [
        ("replace", "JC 2C 3C 4C", "a jack"),
        ("redeal", "QC QD QH 4C", "queens"),
        ("redeal", "QC QD KH KS", None),
        ("replace", "QC QD QH 4C", None),
    ],
)
def test_a_deck_must_obey_the_opening_rule(opening, pool, fault):
    rest = [card for card in DECK if card not in parse_cards(pool)]
    match, deck = Match("pasur", options={"opening": opening}), [*rest[:8], *parse_cards(pool), *rest[8:]]
    if fault:
        with pytest.raises(DealError, match=fault):
            match.deal(deck)
    else:
        match.deal(deck)
        assert match.view(0).pool == parse_cards(pool)


def test_easy_takes_the_most_that_it_can():
    view = position("9H AH 3S", "2C TH KS").view(0)
    assert str(bot("pasur", "easy").choose(view, Random(0))) == "9Hx2C"


@for_every_setup("pasur")
def test_cards_are_conserved_and_points_add_up(setup, data):
    match, rng = drawn_match(data, *setup)
    for state in states_of(match):
        for full in (state, state.view(rng.choice([None, *range(state.players)])).sample(rng)):
            assert sorted([*sum(full.hands, ()), *full.stock, *full.pool, *sum(full.piles, ())]) == list(DECK)
        total = 10 + state.options.ten_of_diamonds + sum(state.surs) * state.options.sur_points
        totals = {total + 7} if len(state.piles) == 2 else {total, total + 7}
        assert state.points is None or sum(state.points) in (range(total + 8) if state.early else totals)
