import pickle
from random import Random

import pyspiel
import pytest
from open_spiel.python import policy
from open_spiel.python.algorithms import cfr, exploitability

import yazdah.adapters.openspiel  # noqa: F401
from yazdah import IllegalMoveError, SetupError


def load(**parameters):
    return pyspiel.load_game("yazdah_small_pasur", parameters)


def played(game, *steps):
    state = game.new_initial_state()
    for step in steps:
        state.apply_action(state.string_to_action(step))
    return state


@pytest.mark.parametrize("parameters", [{}, {"cards": "AC 2C 2D 3H 4C 6H 9S JD QC QH", "hand_size": 3}])
def test_openspiels_own_test_passes(parameters):
    pyspiel.random_sim_test(load(**parameters), num_sims=5, serialize=True, verbose=False)


def test_openspiels_cfr_lowers_its_exploitability():
    game = load()
    solver = cfr.CFRPlusSolver(game)
    for _ in range(3):
        solver.evaluate_and_update_policy()
    before = exploitability.exploitability(game, policy.UniformRandomPolicy(game))
    assert exploitability.exploitability(game, solver.average_policy()) < before / 2


def test_a_round_is_counted_as_in_pasur():
    # 6S takes AC and 4H for a sur. Then 2C and 2D are laid, AD and 4C follow, and seat 1 has the leftovers.
    state = played(load(), "deal AC 2C", "deal 2D 6S", "AC", "6SxAC+4H", "deal AD")
    assert state.is_terminal()
    assert state.returns() == [-16, 16]


def test_a_seat_is_told_nothing_of_the_other_hand():
    one, other = (played(load(), "deal AC 2C", f"deal {hand}") for hand in ("2D 6S", "AD 4C"))
    for seat, same in enumerate([True, False]):
        assert (one.information_state_string(seat) == other.information_state_string(seat)) == same
        assert (one.information_state_tensor(seat) == other.information_state_tensor(seat)) == same
    assert one.view() == other.view()


def test_a_state_can_be_pickled_and_refuses_an_illegal_action():
    state = played(load(pool="5H"), "deal AC 2C", "deal 2D 6S")
    assert pickle.loads(pickle.dumps(state)).view() == state.view()
    assert len(state.view().sample(Random(1)).stock) == 2
    with pytest.raises(IllegalMoveError, match="not one of the legal actions"):
        state.apply_action(99)


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"pool": "AC"}, "A♣ twice"),
        ({"hand_size": 5}, "from 2 to 4, not 5"),
        ({"cards": "AC 2C 3C 4C 5C"}, "an even number of cards from 4, not 5"),
        ({"pool": "3H 4H 5H 6H 7H 8H 9H TH QH KH KS"}, "may come to 16, not 17"),
    ],
)
def test_bad_parameters_are_named(parameters, cause):
    with pytest.raises(SetupError, match=cause):
        load(**parameters)
