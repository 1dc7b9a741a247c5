import pickle
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from tests.adapters.tables import both_rules, due, every_table, short
from tests.games.contract import secrets_of
from yazdah import IllegalMoveError, Match, MoveError, SetupError
from yazdah.adapters.pettingzoo import env


def played(table, seed):
    """Each agent's total reward for an episode of random actions, as `last` reports it."""
    table.reset(seed=seed)
    rng, totals = Random(seed), dict.fromkeys(table.agents, 0)
    for agent in table.agent_iter():
        seen, reward, ended, _, _ = table.last()
        totals[agent] += reward
        table.step(None if ended else rng.choice(np.flatnonzero(seen["action_mask"])))
    return list(totals.values())


# PettingZoo warns of any observation with a mask in it, unless the game is one of its own.
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy", "ignore:Observation space for each agent")
@pytest.mark.parametrize(("rules", "episode"), [("basic", "round"), ("traditional", "match")])
@every_table
def test_pettingzoos_own_tests_pass(game, players, rules, episode):
    def made(**more):
        return env(game, players, rules, episode=episode, **short(game), **more)

    api_test(made(), num_cycles=1000)
    seed_test(made)
    render_test(made)


@pytest.mark.parametrize("episode", ["round", "match"])
@both_rules
@every_table
def test_rewards_are_the_rules_on_the_same_deals(game, players, rules, episode):
    for seed, reward in enumerate(["margin", "points", "win"]):
        table = env(game, players, rules, episode=episode, reward=reward, **short(game))
        totals = played(table, seed)
        again = Match.loads(table.unwrapped.match.dumps())
        assert again.over if episode == "match" else len(again.rounds) == 1
        assert totals == due(reward, again)


def changed_by_hidden_cards(table):
    """For each position of an episode: whether its agent is shown something else once hidden cards move."""
    played(table, 2)
    inner, changed = table.unwrapped, []
    for position, seat, _, twin in secrets_of(inner.match, Random(2)):
        agent = inner.agent_selection = f"player_{seat}"
        inner._chosen[agent], shown = (), []
        for inner.match in (position, twin) if twin else ():
            shown.append([inner.render(), *(part.tolist() for part in inner.observe(agent).values())])
        changed += [shown[0] != shown[1]] if twin else []
    return changed


@both_rules
@every_table
def test_hidden_cards_never_change_what_an_agent_is_shown(game, players, rules):
    assert set(changed_by_hidden_cards(env(game, players, rules, render_mode="ansi"))) == {False}


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_a_planted_leak_is_caught(game):
    inner = (table := env(game, render_mode="ansi")).unwrapped
    honest = inner.observe
    inner.observe = lambda agent: honest(agent) | {"peek": np.array(inner.match.view(1).hand[:1])}
    assert any(changed_by_hidden_cards(table))


def test_four_of_a_kind_never_ends_an_episode_at_reset_and_still_counts_in_a_match():
    def begins_with_four(seed):
        match = Match("chorvoli")
        match.deal(Random(seed))
        return not match.to_act

    seeds = list(filter(begins_with_four, range(60)))
    assert len(seeds) > 3
    for seed in seeds:
        for settings in ({}, {"episode": "match", "rounds": 1}, {"episode": "match", "rounds": 3}):
            table = env("chorvoli", reward="points", **settings)
            table.reset(seed=seed)
            assert not any(table.terminations.values()) and not any(table.rewards.values())
            assert table.last()[0]["action_mask"].any()
            assert played(table, seed) == list(table.unwrapped.match.scores)
        assert table.unwrapped.match.log[0].state.four_of_a_kind


def test_a_seed_repeats_the_deal_and_keeps_the_options():
    table, match = env("pasur", 3, "traditional", target=9), Match("pasur", 3, rules="traditional")
    match.deal(Random(5))
    for seed in (5, np.int64(5)):
        table.reset(seed=seed, options={"target": 50})
        assert table.unwrapped.match.log[0].deck == match.log[0].deck
        assert table.unwrapped.match.options == match.options.changed({"target": 9})
    table.reset()
    assert table.unwrapped.match.log[0].deck != match.log[0].deck


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_an_illegal_action_raises_and_changes_nothing(game):
    table = env(game, render_mode="ansi")
    table.reset(seed=1)
    table.step(table.last()[0]["action_mask"].argmax())
    before = pickle.loads(pickle.dumps(table.unwrapped))
    with pytest.raises(IllegalMoveError, match="is illegal here"):
        table.step(table.last()[0]["action_mask"].argmin())
    for action in (None, -1, 10**6, 1.5):
        with pytest.raises(MoveError):
            table.step(action)
    assert (table.render(), table.agent_selection) == (before.render(), before.agent_selection)


@every_table
def test_an_agent_observes_and_is_shown_its_own_view(game, players):
    table = env(game, players, render_mode="ansi")
    table.reset(seed=4)
    match, encoding = table.unwrapped.match, table.unwrapped.encoding
    for seat, agent in enumerate(table.agents):
        seen, view = table.observe(agent), match.view(seat)
        assert (seen["observation"] == encoding.observe(view)).all()
        assert np.flatnonzero(seen["action_mask"]).tolist() == ([] if seat else encoding.legal_actions(view))
        assert {card.pretty in table.render() for card in view.hand} == {seat == 0}


@pytest.mark.parametrize("bad", [{"episode": "deal"}, {"reward": 1}, {"render_mode": "rgb"}, {"goal": 1}])
def test_a_bad_setting_is_named(bad):
    with pytest.raises(SetupError, match=next(iter(bad))):
        env("pasur", **bad)
