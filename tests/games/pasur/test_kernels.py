from collections import Counter
from itertools import combinations_with_replacement
from random import Random

import pytest

from benchmarks import pasur_playouts as playouts
from tests.games.pasur.positions import moves_of, random_round, sur_hungry_move
from yazdah import DECK
from yazdah.cards import bits_of
from yazdah.games.pasur import PasurOptions, opening, rules
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.kernels import bitsets, turns
from yazdah.games.pasur.kernels.state import move_buffer, new_states, packed, state_of, unpacked

POSITION = ("pool", "hands", "piles", "surs", "seat", "played", "dealt", "last_taker", "over")


def position(compiled):
    return {name: compiled[name].tolist() for name in POSITION}


@pytest.mark.parametrize("players", [2, 3, 4])
def test_kernels_follow_the_rules_move_by_move(players):
    rng, moves, met = Random(players), move_buffer(), Counter()
    for _ in range(200):
        state = random_round(rng, players)
        compiled = state_of(state)
        while state.to_act:
            count = playouts.legal_moves(compiled, moves)
            assert sorted(moves[:count]) == sorted(map(packed, moves_of(state)))
            move = sur_hungry_move(state, rng)
            state = state.play(move)
            turns.play(compiled, packed(move))
            assert position(compiled) == position(state_of(state))
            met[state.plays[-1].sur] += 1
        assert tuple(turns.points(compiled, side) for side in range(len(state.scores))) == state.points
        assert playouts.legal_moves(compiled, moves) == 0
        met["early" if state.early else "whole"] += 1
    assert all(met[kind] for kind in ("scored", "cancelled", "void", "early", "whole"))


def test_captures_from_crowded_pools():
    rng, moves = Random(0), move_buffer()
    for _ in range(1500):
        card, *pool = rng.sample(DECK, rng.randrange(1, 16))
        expected = moves_with(card, pool)
        count = bitsets.add_moves(card, bits_of(pool), moves, 0)
        assert sorted(map(unpacked, moves[:count])) == sorted(expected)
        assert bitsets.takers(bits_of(pool)) >> card // 4 & 1 == bool(expected[0].taken)


@pytest.mark.parametrize("clubs", [bitsets.CLUBS, bitsets.TWO_OF_CLUBS])
def test_unlike_moves_are_one_of_each_kind(clubs):
    """Once the clubs are decided, the 10♦ is a special card above a plain one of its rank."""
    rng, moves, special = Random(1), move_buffer(), clubs | bitsets.TEN_OF_DIAMONDS

    def kind(move):
        return tuple(
            tuple(sorted((card.rank, card if special >> card & 1 else -1) for card in cards))
            for cards in ([move.card], move.taken)
        )

    for _ in range(1000):
        cards = rng.sample(DECK[:12] + DECK[28:48], 12)
        hand, pool = cards[:4], cards[4:]
        count = bitsets.list_distinct_moves(bits_of(hand), bits_of(pool), special, moves)
        expected = {kind(move) for card in hand for move in moves_with(card, pool)}
        assert sorted(kind(unpacked(move)) for move in moves[:count]) == sorted(expected)


def ways(ranks):
    counts = [1] + [0] * 10
    for rank in ranks:
        counts = [
            count + (counts[total - rank] if total >= rank else 0) for total, count in enumerate(counts)
        ]
    return counts


def test_no_small_pool_overflows_a_count():
    pools = combinations_with_replacement(range(1, 11), playouts.COUNTABLE)
    assert max(max(ways(ranks)) for ranks in pools if max(Counter(ranks).values()) <= 4) < 16


def test_no_pool_overflows_the_move_buffer():
    # Every pool is part of one that grew from an opening by cards that captured nothing.
    waiting = {ranks for size in range(5) for ranks in combinations_with_replacement(range(1, 11), size)}
    most = 0
    while waiting:
        counted = {ranks: ways(ranks) for ranks in waiting}
        most = max(most, *map(max, counted.values()))
        waiting = {
            tuple(sorted((*ranks, rank)))
            for ranks, counts in counted.items()
            for rank in range(1, 11)
            if len(ranks) >= 4 and ranks.count(rank) < 4 and not counts[11 - rank]
        }
    assert 100 <= most <= bitsets.MOST_MOVES // 4


@pytest.mark.parametrize("mending", ["replace", "redeal"])
def test_shuffle_has_the_odds_of_the_opening_procedure(mending):
    options, rng, tries = PasurOptions(opening=mending), Random(2), 5000
    compiled = new_states(options, 4)[0]
    ours = theirs = 0
    for _ in range(tries):
        turns.shuffle(compiled)
        deck = [DECK[card] for card in compiled["deck"]]
        assert sorted(deck) == list(DECK)
        assert opening.pool_fault(options, deck[16:20]) is None
        ours += sum(card.rank == 11 for card in deck[:16])
        theirs += sum(card.rank == 11 for card in opening.shuffle(options, 4, rng)[:16])
    # Shuffling everything again instead would add 0.1 jacks.
    assert ours / tries == pytest.approx(theirs / tries, abs=0.05)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_begin_deals_as_the_rules_do(players):
    options = PasurOptions()
    compiled = new_states(options, players)[0]
    assert playouts.play_random_rounds(compiled, 3, move_buffer()) == 3 * 48
    assert compiled["piles"].sum() == bitsets.EVERY_CARD
    turns.begin(compiled)
    deck = tuple(DECK[card] for card in compiled["deck"])
    assert position(compiled) == position(state_of(rules.deal(options, players, deck, None)))


def test_random_moves_are_equally_likely():
    rng, moves = Random(3), move_buffer()
    compiled = new_states(PasurOptions(), 2)[0]
    for _ in range(150):
        cards, held = rng.sample(DECK, rng.randrange(4, 18)), rng.randint(1, 4)
        compiled["hands"][0], compiled["pool"] = bits_of(cards[:held]), bits_of(cards[held:])
        legal = [move for card in cards[:held] for move in moves_with(card, cards[held:])]
        drawn = Counter(playouts.random_move(compiled, moves) for _ in range(200 * len(legal)))
        assert set(drawn) == set(map(packed, legal))
        assert all(140 < times < 260 for times in drawn.values())
