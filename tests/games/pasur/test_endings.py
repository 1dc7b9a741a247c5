"""The kernels that work out a round's last cards, against the plain rules."""

from dataclasses import replace
from itertools import permutations
from random import Random

import pytest

from tests.games.pasur.positions import moves_of, played_until, random_round
from tests.games.pasur.test_bots import redealt, view_of
from yazdah import bot
from yazdah.games.pasur.bots.baseline import baseline
from yazdah.games.pasur.bots.last_cards import counted_value
from yazdah.games.pasur.bots.network.beliefs import WEIGHTS
from yazdah.games.pasur.bots.network.workspace import WORKSPACE, aligned_zeros
from yazdah.games.pasur.kernels.state import packed, state_of
from yazdah.games.pasur.options import PRESETS
from yazdah.games.pasur.solver.solve import solve_round


def margin(state, side):
    return state.points[side] - (sum(state.points) - state.points[side]) / (len(state.points) - 1)


def best_ends(state):
    """Every end that can come of each seat playing for its own margin, since equal moves leave a choice."""
    if not state.to_act:
        return [state]
    side, ends = state.sides[state.to_act[0]], [best_ends(state.play(move)) for move in moves_of(state)]
    assured = max(min(margin(end, side) for end in each) for each in ends)
    return [end for each in ends for end in each if margin(end, side) >= assured]


def sharings(state):
    """The round, with each way to share the unseen cards among the other hands."""
    view, found = view_of(state), set()
    for order in permutations(view.unseen):
        cards = iter(order)
        found.add(
            tuple(
                hand if seat == view.seat else tuple(sorted(next(cards) for _ in hand))
                for seat, hand in enumerate(state.hands)
            )
        )
    return [replace(state, hands=hands) for hands in found]


@pytest.mark.parametrize(("players", "teams"), [(3, False), (4, False), (4, True)])
@pytest.mark.parametrize("plays", [41, 42, 43])
def test_a_counted_move_is_worth_its_mean_over_the_unseen_cards(players, teams, plays):
    rng, work = Random(plays), aligned_zeros(WORKSPACE)
    for _ in range(4):
        state = played_until(random_round(rng, players, teams=teams, early_finish=False), plays, rng)
        (seat,), move, worlds = state.to_act, rng.choice(moves_of(state)), sharings(state)
        # The next player is thought to hold the lowest unseen rank.
        follower, rank = (seat + 1) % players, view_of(state).unseen[0] >> 2
        weights = [WEIGHTS[7] ** sum(card >> 2 == rank for card in each.hands[follower]) for each in worlds]
        ends = [[margin(end, state.sides[seat]) for end in best_ends(each.play(move))] for each in worlds]
        low, high = (
            sum(float(weight) * pick(each) for weight, each in zip(weights, ends, strict=True))
            / sum(map(float, weights))
            for pick in (min, max)
        )
        values = set()
        for each in (state, redealt(state, rng)):
            kernel_state = state_of(each)
            kernel_state["beliefs"][follower] = 7 << 4 * rank
            values.add(counted_value(kernel_state, packed(move), work))
        (value,) = values
        assert low - 1e-6 <= value <= high + 1e-6


def test_traps_gain_from_a_greedy_player_and_risk_nothing():
    rng, options = Random(0), replace(PRESETS["traditional"], target=500)
    trapper, greedy, gains = bot("pasur", "hard"), baseline(), {"traps": 0, "any best move": 0}
    for _ in range(120):
        start = played_until(random_round(rng, 2, **options.as_dict()), 40, rng)
        for way in gains:
            state = start
            while state.to_act:
                if state.to_act == (1,):
                    state = state.play(greedy.choose(view_of(state), Random(0)))
                    continue
                best = [move for move in moves_of(state) if worth(state.play(move)) == worth(state)]
                move = trapper.choose(view_of(state), rng) if way == "traps" else rng.choice(best)
                assert move in best
                state = state.play(move)
            gains[way] += margin(state, 0) / 120
    assert gains["traps"] > gains["any best move"] + 0.25


def worth(state):
    """To seat 0, with the best play."""
    return solve_round(state).value * (-1) ** state.to_act[0] if state.to_act else margin(state, 0)
