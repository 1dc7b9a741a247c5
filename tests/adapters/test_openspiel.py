import pickle
import subprocess
import sys
from collections import Counter
from copy import deepcopy
from random import Random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms.ismcts import ISMCTSBot
from open_spiel.python.algorithms.mcts import RandomRolloutEvaluator

from tests.adapters.tables import both_rules, due, every_table, positions
from yazdah import DECK, DealError, IllegalMoveError, Match, SetupError
from yazdah.adapters import Encoding
from yazdah.adapters.openspiel import state_from_view
from yazdah.games.pasur import PasurOptions, opening
from yazdah.games.pasur.learning.dealing import PasurDealing


def load(game, players=None, rules="basic", **more):
    return pyspiel.load_game(
        f"yazdah_{game}", {"rules": rules, **({"players": players} if players else {}), **more}
    )


def walk(game, rng):
    """Every state of a random round. It is one object that moves along."""
    state = game.new_initial_state()
    while True:
        yield state
        if state.is_terminal():
            return
        outcomes = state.chance_outcomes() or [(action, 1) for action in state.legal_actions()]
        state.apply_action(rng.choices(*zip(*outcomes, strict=True))[0])


def seen(state, seat):
    tensors = state.observation_tensor(seat), state.information_state_tensor(seat)
    return state.information_state_string(seat), state.observation_string(seat), *tensors


@both_rules
@every_table
def test_openspiels_own_test_passes(game, players, rules):
    pyspiel.random_sim_test(load(game, players, rules), num_sims=2, serialize=True, verbose=False)


@pytest.mark.parametrize("reward", ["margin", "points", "win"])
@both_rules
@every_table
def test_returns_and_observations_are_the_rules_on_the_same_deal(game, players, rules, reward):
    early = {"target": 6} if (game, reward) == ("pasur", "points") else {}
    loaded, encoding = load(game, players, rules, reward=reward, **early), Encoding(game)
    match, rng = Match(game, players, rules=rules, options=early), Random(f"{players} {rules} {reward}")
    match.deal(rng)
    state, deck, chosen = loaded.new_initial_state(), iter(match.log[0].deck), []
    while not state.is_terminal():
        if state.is_chance_node():
            state.apply_action(next(deck))
            continue
        view = match.view(match.to_act[0])
        assert state.current_player() == view.seat
        assert state.legal_actions() == encoding.legal_actions(view, chosen)
        assert state.observation_tensor() == encoding.observe(view, chosen).tolist()
        chosen.append(rng.choice(state.legal_actions()))
        state.apply_action(chosen[-1])
        if move := encoding.to_move(view, chosen):
            match.play(move)
            chosen = []
    assert not match.to_act and state.returns() == due(reward, match)
    assert all(loaded.min_utility() <= value <= loaded.max_utility() for value in state.returns())
    assert loaded.utility_sum() == (None if reward == "points" else pytest.approx(sum(state.returns())))


@both_rules
@every_table
def test_a_resampled_state_looks_the_same_and_has_a_true_history(game, players, rules):
    loaded, rng, changed = load(game, players, rules), Random(1), 0
    for state in walk(loaded, rng):
        if state.is_chance_node() and rng.random() < 0.7:
            continue
        seat = rng.randrange(players)
        other = state.resample_from_infostate(seat, rng.random)
        assert seen(other, seat) == seen(state, seat)
        assert (other.current_player(), other.returns()) == (state.current_player(), state.returns())
        assert state.is_chance_node() or other.legal_actions(seat) == state.legal_actions(seat)
        changed += str(other) != str(state)
        again = loaded.new_initial_state()
        for action in other.history():
            again.apply_action(action)
        assert str(again) == str(other)
    assert changed > 15


@pytest.mark.parametrize(("game", "players"), [("pasur", 2), ("pasur", 4), ("chorvoli", 4)])
def test_information_states_have_perfect_recall(game, players):
    """Many lines from one deal meet in the same positions, but never in one information state."""
    loaded, rng, pasts, lines = load(game, players, "traditional"), Random(4), {}, 0
    start = next(state for state in walk(loaded, rng) if not state.is_chance_node())

    def explore(state, own_pasts, depth):
        nonlocal lines
        seat = state.current_player()
        string, tensor = state.information_state_string(), tuple(state.information_state_tensor())
        for key in (string, (seat, tensor)):
            assert pasts.setdefault(key, own_pasts[seat]) == own_pasts[seat]
        lines += 1
        actions = state.legal_actions()
        for action in {*actions[:2], actions[-1]} if depth else ():
            explore(state.child(action), own_pasts | {seat: (*own_pasts[seat], string, action)}, depth - 1)

    explore(start, dict.fromkeys(range(players), ()), 5)
    assert lines > 100


@pytest.mark.parametrize("procedure", ["replace", "redeal"])
def test_chance_nodes_give_the_opening_procedures_odds(procedure):
    """Four players, since the more cards are in the hands, the more the procedures differ."""
    options, rng, count = PasurOptions(opening=procedure), Random(1), 8000
    decks = [opening.shuffle(options, 4, rng) for _ in range(count)]
    # Under the true odds, a card's being a jack, or a queen or king, is never a surprise on average.
    surprise, variance, memory = Counter(), Counter(), {}
    for deck in decks:
        for place in range(20):
            kinds = tuple(
                tuple(sorted(max(c.rank, 10) for c in part)) for part in (deck[:place][:16], deck[16:place])
            )
            if kinds not in memory:
                memory[kinds] = Counter()
                for card, odds in PasurDealing().odds(options, 4, deck[:place]):
                    memory[kinds][card.rank == 11, card.rank > 11] += odds
                assert sum(memory[kinds].values()) == pytest.approx(1)
            for kind, odds in memory[kinds].items():
                surprise[place < 16, kind] += ((deck[place].rank == 11, deck[place].rank > 11) == kind) - odds
                variance[place < 16, kind] += odds * (1 - odds)
    assert len(surprise) == 5
    assert all(abs(surprise[key]) < 3 * variance[key] ** 0.5 for key in surprise)
    first = dict(load("pasur", 4, opening=procedure).new_initial_state().chance_outcomes())
    assert first == dict(PasurDealing().odds(options, 4, ()))
    assert (first[40] == pytest.approx(1 / 52)) == (procedure == "replace")


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_ismcts_plays_a_round(game):
    loaded, luck = load(game, rules="traditional"), np.random.RandomState(1)
    searcher = ISMCTSBot(loaded, RandomRolloutEvaluator(1, luck), 5.0, 8, random_state=luck)
    state = next(state for state in walk(loaded, Random(4)) if not state.is_chance_node())
    assert not state.is_terminal()
    while not state.is_terminal():
        chance = state.is_chance_node()
        state.apply_action(state.legal_actions()[0] if chance else searcher.step(state))
    assert sum(state.returns()) == pytest.approx(0)


def test_the_learning_environment_plays_a_round():
    table = rl_environment.Environment("yazdah_pasur", players=3)
    step, moves = table.reset(), 0
    while not step.last():
        step, moves = table.step(step.observations["legal_actions"][step.current_player()][:1]), moves + 1
    assert (moves, len(step.observations["info_state"][0])) == (48, 492)


def test_the_learning_environment_pays_for_four_of_a_kind_after_one_forced_action():
    table = rl_environment.Environment("yazdah_chorvoli")
    table.seed(1)
    at_the_deal = 0
    for _ in range(25):
        step, taken = table.reset(), []
        while not step.last():
            taken.append(step.observations["legal_actions"][step.current_player()])
            step = table.step(taken[-1][:1])
        match = Match("chorvoli")
        match.deal([DECK[card] for card in table.get_state.history()[:52]])
        if not match.to_act:
            at_the_deal += 1
            assert taken == [[286]] and step.rewards == due("margin", match)
    assert at_the_deal > 0


def test_four_of_a_kind_survives_copying_and_resampling_on_both_sides_of_its_action():
    state = load("chorvoli").new_initial_state()
    for card in range(52):
        state.apply_action(card)
    with pytest.raises(IllegalMoveError, match="only action is 286"):
        state.apply_action(0)
    for each, player, first in [(state, 0, 0), (state.child(286), pyspiel.PlayerId.TERMINAL, 4)]:
        for copy in (
            each,
            pickle.loads(pickle.dumps(each)),
            each.resample_from_infostate(1, Random(0).random),
        ):
            assert (copy.current_player(), copy.returns()[0]) == (player, first)
            assert len(copy.history()) == len(each.history())


@every_table
def test_any_view_that_is_to_act_gives_a_state(game, players):
    encoding, rng = Encoding(game), Random(0)
    for match in positions(game, players, "traditional", 6):
        if match.to_act and (game == "chorvoli" or rng.random() < 0.2):
            view = match.view(match.to_act[-1])
            state = state_from_view(view, rng).resample_from_infostate(view.seat, rng.random)
            assert (state.current_player(), state.legal_actions()) == (
                view.seat,
                encoding.legal_actions(view),
            )
            assert state.observation_tensor() == encoding.observe(view).tolist()
    assert len(match.log) > 1


@pytest.mark.parametrize(
    ("text", "teams", "ten"),
    [
        ("", False, 0),
        ("(rules=traditional)", True, 3),
        ("(rules=traditional,teams=false)", False, 3),
        ("(rules=traditional,ten_of_diamonds=0)", True, 0),
        ("(teams=true)", True, 0),
    ],
)
def test_options_go_on_top_of_the_preset_even_when_they_equal_the_default(text, teams, ten):
    game = pyspiel.load_game(f"yazdah_pasur{text}")
    parameters = game.get_parameters()
    assert (parameters["teams"], parameters["ten_of_diamonds"]) == (teams, ten)
    assert pyspiel.load_game(str(game)).get_parameters() == parameters


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_games_and_states_can_be_copied_and_sent_to_a_new_process(game):
    loaded = load(game, 4, "traditional", reward="win")
    state = next(state for state in walk(loaded, Random(4)) if state.move_number() == 54)
    for copy in (deepcopy(state), pickle.loads(pickle.dumps(state))):
        assert (str(copy), copy.history(), seen(copy, 1)) == (str(state), state.history(), seen(state, 1))
    program = "import pickle, sys; g, s = pickle.load(sys.stdin.buffer); print(g, s.legal_actions())"
    said = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps((loaded, state)))
    assert said.decode().strip() == f"{loaded} {state.legal_actions()}"


def test_a_public_observer_sees_no_hand_and_a_private_one_only_its_own():
    loaded = load("pasur")
    kind = pyspiel.IIGObservationType(perfect_recall=True, private_info=pyspiel.PrivateInfoType.NONE)
    watcher = observation.make_observation(loaded, kind)
    state = next(state for state in walk(loaded, Random(4)) if not state.is_chance_node())
    watcher.set_from(state, 0)
    assert (watcher.dict["hand"].sum(), watcher.dict["pool"].sum()) == (0, 4)
    assert not any(DECK[card].pretty in watcher.string_from(state, 0) for card in state.history()[:8])
    kind = pyspiel.IIGObservationType(perfect_recall=False, public_info=False)
    holder = observation.make_observation(loaded, kind)
    holder.set_from(state, 1)
    assert np.flatnonzero(holder.tensor).tolist() == sorted(state.history()[4:8])


def test_what_is_impossible_is_refused():
    with pytest.raises(SetupError, match="not 5"):
        load("pasur", 5)
    state = load("pasur").new_initial_state()
    for card in range(8):
        state.apply_action(card)
    for card in (0, 40, 52):
        with pytest.raises(DealError, match="impossible"):
            state.apply_action(card)
    for card in range(8, 12):
        state.apply_action(card)
    with pytest.raises(IllegalMoveError, match="is illegal here"):
        state.apply_action(51)
    assert state.history() == list(range(12))
