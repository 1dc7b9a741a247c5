from random import Random

import numpy as np
import pytest

from tests.adapters.tables import due
from tests.games.pasur.positions import random_options, sur_hungry_move
from yazdah import DECK, DealError, IllegalMoveError, MalformedMoveError, Match, SetupError
from yazdah.adapters import BatchEnv


@pytest.mark.parametrize("reward", ["margin", "points", "win"])
@pytest.mark.parametrize("episode", ["round", "match"])
@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_step_is_the_rules_on_the_same_deals(players, episode, reward):
    rng = Random(f"{players} {episode} {reward}")
    options = random_options(rng, target=rng.choice([9, 20])).as_dict()
    env = BatchEnv("pasur", 3, players, episode=episode, reward=reward, width=2, **options)
    step, encoding, episodes = env.reset(seed=players), env.encoding, 0
    matches, totals = [Match("pasur", players, options=options) for _ in range(3)], np.zeros((3, players))
    while episodes < 6:
        actions = []
        for row, match in enumerate(matches):
            if not match.to_act:
                match.deal([DECK[card] for card in env.decks[row]])
            view = match.view(match.to_act[0])
            legal = encoding.legal_actions(view)
            assert (step.seats[row], step.counts[row]) == (view.seat, len(legal))
            assert step.legal[row].tolist() == legal + [-1] * (step.legal.shape[1] - len(legal))
            assert step.observations[row].tolist() == encoding.observe(view).tolist()
            actions += encoding.to_actions(view, match.play(sur_hungry_move(match.log[-1].state, rng)))
        step = env.step(actions)
        totals += step.rewards
        for row, match in enumerate(matches):
            assert step.done[row] == (match.over if episode == "match" else not match.to_act)
            assert not (match.to_act and step.rewards[row].any())
            if step.done[row]:
                assert totals[row].tolist() == due(reward, match)
                matches[row], totals[row], episodes = (
                    Match("pasur", players, options=options),
                    0,
                    episodes + 1,
                )


def test_a_seed_fixes_every_deal_and_earlier_arrays_are_left_alone():
    def run(seed):
        steps = [env.reset(seed)]
        for _ in range(100):
            steps.append(env.step(steps[-1].legal[:, 0]))
        return np.stack([step.observations for step in [*steps, env.reset()]])

    env = BatchEnv("pasur", 50)
    first = run(1)
    assert (first == run(1)).all() and (first != run(2)).any()
    assert len(np.unique(first[[0, 48, 96, 101]].reshape(200, -1), axis=0)) == 200


def test_exactly_the_listed_actions_are_accepted():
    env, rng = BatchEnv("pasur", 1), Random(1)
    step, every = env.reset(1), np.arange(env.encoding.action_count).reshape(-1, 1)
    for _ in range(20):
        accepted = [action[0] for action in every if env._tables.first_illegal(action) < 0]
        assert accepted == step.legal[0, : step.counts[0]].tolist()
        step = env.step([rng.choice(accepted)])


def test_a_bad_action_raises_and_no_table_changes():
    env = BatchEnv("pasur", 2)
    with pytest.raises(DealError, match="reset"):
        env.step([0, 0])
    good = env.reset(1).legal[:, 0]
    expected = env.step(good)
    absent = env.encoding.parts(env.reset(1).observations)["hand"][1].argmin()
    with pytest.raises(IllegalMoveError, match=f"table 1: action {absent} .* is illegal here; choose"):
        env.step([good[0], absent])
    for bad in ([good[0], -1], [good[0], 1 << 40], good[:1], good / 1, None):
        with pytest.raises(MalformedMoveError, match="whole number"):
            env.step(bad)
    assert (env.step(good).observations == expected.observations).all()


@pytest.mark.parametrize(
    ("game", "size", "cause"), [("chorvoli", 1, "no batch"), ("pasur", 0, "size"), ("pasur", 1.5, "size")]
)
def test_a_bad_setting_is_named(game, size, cause):
    with pytest.raises(SetupError, match=cause):
        BatchEnv(game, size)
