"""The kernels against the plain rules, under every option that bears on a round."""

from collections import Counter
from itertools import combinations, product
from random import Random

import numpy as np
import pytest

from yazdah import DECK, Match, bot
from yazdah.cards import bits_of, parse_cards
from yazdah.games.chorvoli import ChorVoliOptions, strength
from yazdah.games.chorvoli.arranging import groups_in, most_groups, splits
from yazdah.games.chorvoli.bots.sampling import sample_opponents, takers
from yazdah.games.chorvoli.bots.styles import skilled, strongest_first, style_of
from yazdah.games.chorvoli.kernels.arrangements import best_layout
from yazdah.games.chorvoli.kernels.layouts import arrangement_of, candidates, level_lookup, levels_of
from yazdah.games.chorvoli.kernels.workspace import HAND, new_workspace
from yazdah.games.chorvoli.kernels.worlds import deal_worlds, has_four_of_a_kind
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView, best_four_of_a_kind
from yazdah.games.chorvoli.showdowns import showdowns_of

FLAGS = ("kickers", "threes_high", "fewer_groups")
OPTIONS = [
    ChorVoliOptions(**dict(zip(FLAGS, values, strict=True))) for values in product((False, True), repeat=3)
]
ONLY_THREE_GROUPS = "2S 3S 5S 6S 8S 9S JS QS 2H 3H 5H 6H 8H"
THREES_AND_ACES = "3S 3H 3D AS AH AD 2S 2H KS QS 4H 9C 7D"
MOST_CANDIDATES_KNOWN = "2C 2H 3D 5C 5D 6C 6H 8C 9C 9S JC QC KC"
every_option = pytest.mark.parametrize("options", OPTIONS)


def hands(options, count):
    rng = Random(repr(options))
    dealt = (rng.sample(DECK, 13) for _ in range(count))
    return [tuple(sorted(hand)) for hand in (*map(parse_cards, (ONLY_THREE_GROUPS, THREES_AND_ACES)), *dealt)]


def view_of(hand, options, seat=0, leader=0):
    return ChorVoliView(options, 1, leader, (0,) * 4, (False,) * 4, None, (), seat, hand, None)


def layout_of(hand, style, options):
    return np.array(best_layout(bits_of(hand), level_lookup(options), style, new_workspace()))


def dealt_worlds(hand, count, seed):
    """By world and other seat, the cards."""
    worlds = np.empty((count, 3), np.int64)
    deal_worlds(bits_of(hand), seed, new_workspace(), worlds)
    return [[tuple(card for card in DECK if held >> card & 1) for held in world] for world in worlds.tolist()]


def legal_levels(hand, options):
    """The levels of every legal move, found by the plain rules."""
    groups = groups_in(hand)
    level = {group: int(level_lookup(options)[group]) for group in groups}
    return {
        (*sorted((level[group] for group in split), reverse=True), *(0,) * (4 - size))
        for size in view_of(hand, options).group_counts
        for split in splits(groups, size)
    }


def is_legal(move, hand, options):
    enough = options.fewer_groups or len(move.groups) == most_groups(hand)
    return enough and set(move.cards) <= set(hand) and all(strength(group, options) for group in move.groups)


@pytest.mark.parametrize("options", OPTIONS[::2])
def test_levels_order_all_triples_as_the_rules_do(options):
    lookup = level_lookup(options)
    pairs = sorted({(strength(triple, options), lookup[triple]) for triple in combinations(DECK, 3)})
    assert [level for _, level in pairs] == list(range(586 if options.kickers else 58))
    assert pairs[0] == (0, 0) and len(dict(pairs)) == len(pairs)


@every_option
def test_candidates_are_the_legal_moves_that_none_betters(options):
    richest = [tuple(sorted(parse_cards(MOST_CANDIDATES_KNOWN)))] if options == OPTIONS[-1] else []
    for hand in [*hands(options, 6), *richest]:
        legal = np.array(sorted(legal_levels(hand, options), reverse=True))
        unbettered = []
        while len(legal):
            unbettered.append(legal[0].tolist())
            legal = legal[(legal > legal[0]).any(axis=1)]
        found = candidates(hand, options)
        assert levels_of(found, options).tolist() == unbettered
        assert all(is_legal(move, hand, options) for move in found)


@every_option
def test_a_style_lays_the_legal_move_that_it_values_most(options):
    steps = np.random.default_rng(0).integers(0, 50, skilled(options).shape)
    erratic = style_of(steps.cumsum(axis=1) - steps[:, :1], options)
    for hand in hands(options, 6):
        legal = np.array(list(legal_levels(hand, options)))
        for style in (skilled(options), strongest_first(options), erratic):
            move = arrangement_of(layout_of(hand, style, options), hand)
            assert is_legal(move, hand, options)
            assert style[range(4), levels_of([move], options)].sum() == style[range(4), legal].sum(1).max()


@every_option
def test_the_beginners_style_is_easy_s(options):
    # One suit makes a group of every three cards, which fills the sets of groups to their last word.
    dealt = [*hands(options, 40), tuple(DECK[::4])]
    moves = [bot("chorvoli", "easy").choose(view_of(hand, options), Random(0)) for hand in dealt]
    found = np.array([layout_of(hand, strongest_first(options), options) for hand in dealt]) >> HAND
    assert found.tolist() == levels_of(moves, options).tolist()


@every_option
def test_a_third_of_the_worlds_hold_beginners(options):
    hand = hands(options, 1)[-1]
    worlds = dealt_worlds(hand, 30, Random(0).getrandbits(63))
    styles = [strongest_first(options)] * 10 + [skilled(options)] * 20
    laid = [
        [layout_of(held, style, options) for held in world]
        for world, style in zip(worlds, styles, strict=True)
    ]
    assert (sample_opponents(view_of(hand, options), Random(0), 30) == np.array(laid) >> HAND).all()


@every_option
def test_the_fitted_style_keeps_the_promise_that_the_search_rests_on(options):
    style = skilled(options)
    assert style.shape == (4, level_lookup(options).max() + 1)
    assert not style[:, 0].any() and (np.diff(style) > 0).all()


@every_option
@pytest.mark.parametrize("ties", ["earlier", "later"])
def test_showdowns_go_as_in_the_rules(options, ties):
    options, rng = options.changed({"ties": ties}), Random(1)
    # Few groups to draw from, so that ties and empty showdowns are common.
    few = [("AS AH AD", "3S 3H 3D"), ("9C 8D 7H", "9D 8H 7S"), ("KC 6C 2C", "KD 5D 2D", "KH 6H 2H")]
    few = [list(map(parse_cards, texts)) for texts in (*few, ("QS 10H 4C", "QH JS 4D"))]
    for _ in range(200):
        laid = [Arrangement(tuple(map(rng.choice, rng.sample(few, rng.randint(1, 4))))) for _ in range(4)]
        seat, leader = rng.randrange(4), rng.randrange(4)
        levels = levels_of(laid[seat:] + laid[:seat], options)
        found = takers(view_of((), options, seat, leader), levels[:1], levels[None, 1:])
        assert [(taker + seat) % 4 for taker in found.ravel()] == [
            showdown.winner for showdown in showdowns_of(options, leader, laid)
        ]


def test_four_of_a_kind_is_seen_as_in_the_rules():
    dealt = hands(None, 1000)
    found = [has_four_of_a_kind(bits_of(hand)) for hand in dealt]
    assert found == [best_four_of_a_kind([hand]) is not None for hand in dealt] and any(found)


def test_worlds_are_dealt_as_the_rules_deal_them():
    match = Match("chorvoli")
    match.deal(Random(0))
    view, rng = match.view(0), Random(0)
    cards = dealt_worlds(view.hand, 6000, 7)
    for world in cards:
        assert list(map(len, world)) == [13] * 3 and len({*view.hand}.union(*world)) == 52
        assert best_four_of_a_kind(world) is None
    places = Counter((seat, card) for world in cards for seat, hand in enumerate(world) for card in hand)
    assert all(abs(count - 2000) < 160 for count in places.values())

    def triples(hands):
        return np.mean([list(Counter(card.rank for card in hand).values()).count(3) for hand in hands])

    plain = triples(hand for _ in range(2000) for hand in view.sample(rng).hands[1:])
    assert triples(hand for world in cards for hand in world) == pytest.approx(plain, abs=0.03)
