import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from benchmarks.pasur_opponents import cheat
from tests.games.pasur.positions import moves_of, played_until, random_round
from yazdah import DECK, Card, YazdahError, bot
from yazdah.cards import bits_of, parse_cards
from yazdah.games.pasur import PasurMove, rules
from yazdah.games.pasur.bots.network.workspace import WORKSPACE, aligned_zeros
from yazdah.games.pasur.bots.opponent_model import value_of
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import near_target
from yazdah.games.pasur.kernels.state import cards_of, packed, state_of
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.solver.solve import solve_round

LEVELS = ["medium", "hard", "master"]


def positions(rng, players, count, **fixed):
    while count:
        state = played_until(random_round(rng, players, **fixed), rng.randrange(48), rng)
        if state.to_act:
            count -= 1
            yield state


def view_of(state):
    return state.view(state.to_act[0])


def appraise(view, rng, worlds=256):
    """The legal moves, the search's value of each, and whether those are exact."""
    search, moves = Search(view, rng.getrandbits(64)), view.legal_moves()
    return moves, search.weigh(list(map(packed, moves)), worlds)["value"], search.exact


def opening(hands, pool, moves="", **changes):
    """A traditional round whose deck starts with these cards."""
    first = parse_cards(" ".join([*hands, pool]))
    deck = (*first, *(card for card in DECK if card not in first))
    state = replace(rules.deal(PRESETS["traditional"], len(hands), deck, None), **changes)
    for move in moves.split():
        state = state.play(move)
    return state


def redealt(state, rng):
    """The round with other cards wherever the seat to act cannot see. No view has a part in making it."""
    others = [seat for seat in range(state.players) if seat not in state.to_act]
    hidden = [*state.stock, *(card for seat in others for card in state.hands[seat])]
    rng.shuffle(hidden)
    hands = list(state.hands)
    for seat in others:
        hands[seat] = tuple(sorted(hidden.pop() for _ in hands[seat]))
    return replace(state, hands=tuple(hands), stock=tuple(hidden))


def swayed_by_hidden_cards(decide, players):
    """In how many positions `decide`, given the whole round, depends on what its seat cannot see."""
    rng = Random(players)
    return sum(
        decide(state, Random(seed)) != decide(redealt(state, rng), Random(seed))
        for seed, state in enumerate(positions(rng, players, 60))
    )


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_move_is_legal_and_blind_to_hidden_cards(level, players):
    # With more hands to guess at, the master's many worlds are slow, and a leak would be in each of them.
    player = bot("pasur", level).hurried(0.1) if level == "master" and players > 2 else bot("pasur", level)

    def decide(state, rng):
        move = player.choose(view_of(state), rng)
        assert move in moves_of(state)
        return move

    assert swayed_by_hidden_cards(decide, players) == 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_values_behind_a_move_are_blind_to_hidden_cards(players):
    """A leak too slight to change a move still changes these."""
    assert (
        swayed_by_hidden_cards(lambda state, rng: appraise(view_of(state), rng, 4)[1].tolist(), players) == 0
    )


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_look_at_the_next_hand_or_at_the_stock_is_caught(players):
    def by_the_stock(state, rng):
        return moves_of(state)[sum(state.stock[:1]) % len(moves_of(state))]

    assert swayed_by_hidden_cards(cheat, players) > 0
    assert swayed_by_hidden_cards(by_the_stock, players) > 0


def some_choices():
    views = [view_of(state) for players in (2, 3, 4) for state in positions(Random(5), players, 8)]
    moves = [bot("pasur", level).choose(view, Random(1)) for view in views for level in LEVELS]
    return str((moves, [appraise(view, Random(1), 8)[1].sum() for view in views]))


def test_another_process_chooses_the_same():
    here = some_choices()
    code = "from tests.games.pasur.test_bots import some_choices; print(some_choices())"
    environment = {**os.environ, "PYTHONHASHSEED": "7", "PYTHONPATH": os.pathsep.join(sys.path)}
    assert subprocess.check_output([sys.executable, "-c", code], env=environment, text=True).strip() == here


@pytest.mark.parametrize("players", [2, 3, 4])
def test_sampled_worlds_fit_the_view(players):
    for state in positions(Random(players), players, 40):
        view, real = view_of(state), state_of(state)
        # With many, two players' worlds come from the exact range.
        for world in (*Search(view, 0).sample_worlds(3), *Search(view, 0).sample_worlds(200)[:3]):
            for name in ("pool", "piles", "surs", "scores", "seat", "played", "dealt", "last_taker", "over"):
                assert np.array_equal(world[name], real[name])
            hands = [cards_of(hand) for hand in world["hands"][:players]]
            assert (hands[view.seat], tuple(map(len, hands))) == (view.hand, view.hand_sizes)
            hidden = [card for seat, hand in enumerate(hands) if seat != view.seat for card in hand]
            assert sorted([*hidden, *world["deck"][world["dealt"] :]]) == list(view.unseen)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_network_reads_no_hidden_card_of_a_world(players):
    """In a rollout every hand and the stock are there to be read, also where the move ends a deal."""
    work = aligned_zeros(WORKSPACE)
    for state in positions(Random(players), players, 60):
        blind, shown = (Search(view_of(state), 0) for _ in range(2))
        for name in ("hands", "deck"):
            shown.state[name] = state_of(state)[name]
        # A cache would answer the second from the first.
        for move in blind.choices():
            assert value_of(blind.state, move, blind.network, work) == value_of(
                shown.state, move, shown.network, work
            )


def test_a_laid_card_says_what_the_hand_lacks():
    state = opening(["KH 9H 9S 7H", "KS KD 7S 7D"], "TD TC 9C TH", "KH")
    worlds = Search(view_of(state), 0).sample_worlds(2000)

    def share(cards):
        return np.mean(worlds["hands"][:, 0] & bits_of(parse_cards(cards)) != 0)

    # An ace would have taken the 10♦. By chance alone, either rank is there 24% of the time.
    assert share("AC AD AH AS") < 0.08
    assert share("5C 5D 5H 5S") > 0.15


@pytest.mark.parametrize("level", LEVELS)
def test_the_last_deal_of_two_is_exact(level):
    rng = Random(0)
    for _ in range(60):
        state = played_until(random_round(rng, 2, target=500, sur_points=5), rng.randrange(40, 47), rng)
        move = bot("pasur", level).choose(view_of(state), rng)
        assert -solve_round(state.play(move)).value == solve_round(state).value
        moves, values, exact = appraise(view_of(state), rng)
        assert exact
        assert values.tolist() == [-solve_round(state.play(move)).value for move in moves]


def result(state, seat):
    """1 if this seat can force a win of the match in this round, -1 if the other can, and else 0."""
    if not state.to_act:
        return (seat in state.winners) - (1 - seat in state.winners)
    results = [result(state.play(move), seat) for move in moves_of(state)]
    return max(results) if seat in state.to_act else min(results)


def test_the_match_comes_before_the_margin():
    rng, differed = Random(1), 0
    for _ in range(400):
        state = played_until(
            random_round(rng, 2, target=500, surs_cancel=False, sur_points=5, ten_of_diamonds=3), 43, rng
        )
        # Both sides are a few points short.
        counts = [
            rules.count_so_far(state.options, *held).total
            for held in zip(state.piles, state.surs, strict=True)
        ]
        scores = tuple(100 - count - rng.randint(1, 2) for count in counts)
        state = replace(state, scores=scores, options=replace(state.options, target=100, early_finish=True))
        view = view_of(state)
        if not near_target(view):
            continue
        best = result(state, view.seat)
        assert result(state.play(bot("pasur", "master").choose(view, rng)), view.seat) == best
        differed += result(state.play(solve_round(state).move), view.seat) < best
    assert differed


@pytest.mark.parametrize("level", LEVELS)
def test_a_point_that_wins_the_match_is_taken_at_once(level):
    # The jack is worth keeping for a richer pool, unless one point is all that is needed.
    cards = ["JH QH KH 9S", "2D 3D 4D 5D"], "QS KS KD 8H"
    for seed in range(10):
        assert (
            bot("pasur", level).choose(view_of(opening(*cards, scores=(61, 61))), Random(seed)).card.rank
            == 11
        )
    assert bot("pasur", "master").choose(view_of(opening(*cards)), Random(0)).card.rank != 11


@pytest.mark.parametrize("level", LEVELS)
def test_no_level_passes_up_a_rich_sur(level):
    state = opening(["3H QH KH 9S", "2D 3D 4D 5D"], "AC AD 2C 4C")
    for seed in range(20):
        assert bot("pasur", level).choose(view_of(state), Random(seed)).card == Card.parse("3H")


def test_a_partners_points_are_ones_own():
    rng = Random(3)
    for _ in range(20):
        ending = played_until(random_round(rng, 4, teams=True, early_finish=False), 47, rng)
        moves, values, _ = appraise(view_of(ending), rng, 2)
        side = ending.sides[ending.to_act[0]]
        for move, found in zip(moves, values, strict=True):
            points = ending.play(move).points
            assert found == points[side] - points[1 - side]


def test_like_moves_get_the_same_values_on_the_same_worlds():
    state = opening(["9H 9S QH 4D", "2D 3D 4H 5D"], "QS KS 7D 8H")
    moves, values, exact = appraise(view_of(state), Random(0), 50)
    hearts, spades = (values[moves.index(PasurMove.parse(card))] for card in ("9H", "9S"))
    assert (moves, exact, len(set(values))) == (moves_of(state), False, 3)
    assert hearts == spades


def test_a_seat_that_is_not_to_act_is_refused():
    with pytest.raises(YazdahError, match="not to act"):
        bot("pasur", "master").choose(random_round(Random(0), 2).view(None), Random(0))
