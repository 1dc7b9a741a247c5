import pickle
from collections import defaultdict
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from benchmarks.pasur_responder import Network
from benchmarks.pasur_small import Sampling, TableBot, Tree
from tests.games.pasur.positions import random_round
from yazdah import IllegalMoveError, SetupError, bot
from yazdah.cards import JACK
from yazdah.games.pasur import PasurOptions, opening
from yazdah.games.pasur.game import GAME
from yazdah.games.pasur.scoring import clubs_in
from yazdah.games.pasur.yardsticks.network_model import NetworkModel
from yazdah.games.pasur.yardsticks.planning import Plan
from yazdah.games.pasur.yardsticks.policy import Policy
from yazdah.games.pasur.yardsticks.positions import Kinds, deal_start
from yazdah.games.pasur.yardsticks.ranges import dealt_range, read_moves
from yazdah.games.pasur.yardsticks.responder import Responder


class Mixer:
    """Likes high cards, and clubs while they count. It minds no other suit."""

    def chances(self, view):
        club = 50 * (max(map(clubs_in, view.piles)) < 7)
        likes = {move: move.card.rank**2 + club * (move.card.suit == "C") for move in view.legal_moves()}
        return {move: like / sum(likes.values()) for move, like in likes.items()}

    def choose(self, view, rng):
        return rng.choices(*zip(*self.chances(view).items(), strict=True))[0]


class Lowest:
    def __init__(self):
        self.asked = []

    def choose(self, view, rng):
        self.asked.append(view)
        return min(view.legal_moves())


def history(player, plays, seed):
    rng = Random(seed)
    states = [random_round(rng, 2, early_finish=False)]
    for _ in range(plays):
        states.append(states[-1].play(player.choose(states[-1].view(states[-1].to_act[0]), rng)))
    return states


def located(state):
    view = state.view(state.to_act[0])
    position = start = deal_start(view)
    for play in view.plays[len(start.state.plays) :]:
        position = position.after(play.move)
    return view, start, position


def range_of(state, player, merged):
    view, start, position = located(state)
    kinds = Kinds(start.public, merged)
    return kinds, read_moves(dealt_range(view, kinds), view, position, Policy(player, range(2)), kinds)


@pytest.mark.parametrize("merged", [False, True])
@pytest.mark.parametrize(("plays", "seed"), [(27, 1), (29, 2), (33, 3), (36, 4), (35, 5)])
def test_the_range_is_that_of_bayes_rule_on_every_hand(plays, seed, merged):
    states = history(Mixer(), plays, seed)
    kinds, found = range_of(states[-1], Mixer(), merged)
    view, expected = states[-1].view(states[-1].to_act[0]), defaultdict(float)
    for hand in combinations(view.unseen, view.hand_sizes[1 - view.seat]):
        chance, held = 1.0, hand
        for turn in range(plays - 1, plays - plays % 8 - 1, -2):
            seat, move, _ = view.plays[turn]
            held = (*held, move.card)
            chance *= Mixer().chances(replace(states[turn].view(seat), hand=held))[move]
        expected[kinds.lowest(hand, view.unseen)] += chance
    assert found == pytest.approx(
        {hand: chance / sum(expected.values()) for hand, chance in expected.items()}
    )


def test_a_bot_that_does_not_mix_is_read_exactly_from_its_choices():
    state = history(Lowest(), 29, 1)[-1]
    view, last = state.view(state.to_act[0]), state.plays[-1].move.card
    _, found = range_of(state, Lowest(), merged=False)
    assert list(found) == [(card,) for card in view.unseen if card > last]


def test_a_few_seeds_never_rule_out_a_hand_of_a_bot_that_mixes():
    state = history(Mixer(), 29, 1)[-1]
    _, found = range_of(state, bot("pasur", "random"), merged=False)
    assert len(found) == len(state.view(state.to_act[0]).unseen)


def test_the_first_range_has_the_jacks_that_the_shuffle_deals():
    options, rng, held = PasurOptions(opening="redeal"), Random(1), []
    for _ in range(12_000):
        state = GAME.deal(options, 2, opening.shuffle(options, 2, rng), None)
        if not any(card.rank == JACK for card in state.hands[0]):
            view = state.view(0)
            held.append(sum(card.rank == JACK for card in state.hands[1]))
    hands = dealt_range(view, Kinds(view, merged=True))
    expected = sum(chance * sum(card.rank == JACK for card in hand) for hand, chance in hands.items())
    # An even deal would give 0.364.
    assert sum(held) / len(held) == pytest.approx(expected, abs=0.012)
    assert expected < 0.345


@pytest.mark.parametrize("plays", [10, 19, 28, 41])
def test_against_the_network_itself_every_way_of_planning_agrees_with_the_kernels(plays):
    view, start, position = located(history(Network(), plays, plays)[-1])
    kinds, model = Kinds(start.public, merged=False), NetworkModel()
    hands = dict(list(dealt_range(view, kinds).items())[:20])
    plan = Plan(position, view.hand, hands, Policy(Network(), range(1)), model, kinds)
    moves = kinds.choices(position, view.hand)
    rolled = model.roll_out(position, view.hand, moves, list(hands)) @ list(hands.values())
    assert [plan.exact(move, as_policy=True) for move in moves] == pytest.approx(rolled)
    assert plan._errors(moves, 8, plan.policy.draw, Random(1)) == pytest.approx(0)
    assert all(plan.exact(move) >= value - 1e-9 for move, value in zip(moves, rolled, strict=True))


@pytest.mark.parametrize("plays", [17, 28, 35])
def test_neither_its_move_nor_its_questions_depend_on_hidden_cards(plays):
    state, seen = history(Lowest(), plays, plays)[-1], []
    (seat,) = state.to_act
    for world in (state, twin := state.view(seat).sample(Random(1))):
        faced = Lowest()
        move = Responder(faced, questions=60, hands=40).choose(world.view(seat), Random(2))
        seen.append((move, faced.asked))
    assert twin.hands != state.hands
    assert seen[0] == seen[1]
    assert len({view.hand for view in seen[0][1]}) > 5


def test_what_it_remembers_of_a_deal_changes_no_move_and_is_not_pickled():
    used = Responder(Mixer(), questions=30, hands=20)
    for state in history(Mixer(), 44, 1)[29::2] + history(Mixer(), 43, 2)[42:]:
        view, fresh = state.view(state.to_act[0]), pickle.loads(pickle.dumps(used))
        assert fresh._deal is None
        assert used.choose(view, Random(1)) == fresh.choose(view, Random(1))


def test_it_refuses_what_it_cannot_do_in_one_line():
    state = random_round(Random(1), 3)
    with pytest.raises(SetupError, match=r"^the responder plays Pasur for two players, not 3$"):
        GAME.responder(Mixer()).choose(state.view(state.to_act[0]), Random(1))
    with pytest.raises(SetupError, match="faces a bot"):
        Responder("master")
    with pytest.raises(SetupError, match="hands must be a whole number from 1, not 0"):
        Responder(Mixer(), hands=0)
    state = random_round(Random(1), 2)
    with pytest.raises(IllegalMoveError, match="not one of this view's legal moves"):
        Responder(Mixer()).gain(state.view(state.leader), None, Random(1))


@pytest.fixture(scope="module")
def tree():
    return Tree()


@pytest.fixture(scope="module")
def policies(tree):
    return {"uniform": tree.uniform(), "easy": tree.table_of(bot("pasur", "easy"))} | dict(tree.cfr(300))


@pytest.mark.parametrize("kind", [Responder, Sampling])
def test_it_finds_nine_tenths_of_openspiels_best_response(tree, policies, kind):
    for table in policies.values():
        best = tree.best_response(table)
        assert 0.9 * best <= tree.margin(kind(TableBot(tree, table), questions=100), table) <= best + 1e-9


def test_a_responder_to_another_policy_falls_short(tree, policies):
    mistaken, table = Responder(TableBot(tree, policies["easy"])), policies["CFR, 300 iterations"]
    assert tree.margin(mistaken, table) < 0.9 * tree.best_response(table)


def test_the_expected_gain_adds_up_to_the_margin(tree, policies):
    table = policies["CFR, 300 iterations"]
    responder = Responder(TableBot(tree, table))
    ends, turns = tree.walk(responder, table)
    gain = sum(
        chance * responder.gain(tree.states[text].view(), move, Random(1))
        for text, (chance, move) in turns.items()
    )
    assert gain == pytest.approx(sum(chance * margin for chance, margin in ends))
