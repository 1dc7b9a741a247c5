import pickle
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence

from tests.adapters.tables import due, every_table, short
from tests.games.contract import secrets_of
from yazdah import IllegalMoveError, MalformedMoveError, Match, SetupError, bot
from yazdah.adapters.gymnasium import SeatEnv

IDS = {"pasur": "yazdah/Pasur-v0", "chorvoli": "yazdah/ChorVoli-v0"}


class Spy:
    """Plays as `easy`, and keeps the views that it was given."""

    def __init__(self, game):
        self.game, self.views = game, []

    def choose(self, view, rng):
        self.views.append(view)
        return bot(self.game, "easy").choose(view, rng)


def episode_of(env, seed, choices=0):
    """Every step of an episode of random legal actions."""
    (_, info), rng, steps = env.reset(seed=seed), Random(choices), []
    while not (steps and steps[-1][2]):
        steps.append(env.step(rng.choice(np.flatnonzero(info["action_mask"]))))
        observation, *_, info = steps[-1]
        assert observation in env.observation_space
        assert not info["illegal"]
    return steps


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, {"rules": "traditional", "episode": "match", "seat": None}])
@every_table
def test_gymnasiums_own_check_passes_without_a_warning(game, players, settings):
    check_env(gymnasium.make(IDS[game], players=players, **settings).unwrapped)


@pytest.mark.parametrize("episode", ["round", "match"])
@every_table
def test_rewards_are_the_rules_for_the_agents_seat(game, players, episode):
    for seed, reward in enumerate(["margin", "points", "win"]):
        seat = (seed + 1) % players
        env = SeatEnv(game, players, "traditional", seat=seat, episode=episode, reward=reward, **short(game))
        steps = episode_of(env, seed)
        again = Match.loads(env.match.dumps())
        assert again.over if episode == "match" else len(again.rounds) == 1
        assert sum(step[1] for step in steps) == pytest.approx(due(reward, again).expected[seat])
        assert not steps[-1][4]["action_mask"].any()


@pytest.mark.parametrize(
    ("game", "options"), [("chorvoli", {"rounds": 2}), ("pasur", {"target": 1, "early_finish": True})]
)
def test_the_agent_always_has_a_first_choice_and_is_paid_for_rounds_before_it(game, options):
    env = SeatEnv(game, 4, seat=3, episode="match", reward="points", **options)
    first_rounds = set()
    for seed in range(10):
        env.reset(seed=seed)
        first_rounds.add(len(env.match.log))
        assert sum(step[1] for step in episode_of(env, seed)) == env.match.scores[env.match.sides[3]]
    assert first_rounds == ({1, 2} if game == "chorvoli" else {1})


@pytest.mark.parametrize("game", IDS)
def test_a_seed_fixes_the_episodes_and_no_play_changes_the_decks(game):
    def two_episodes(seed, choices, opponents="random"):
        env = SeatEnv(game, seat=None, opponents=opponents)
        return [(episode_of(env, each, choices), env.match.log[0].deck) for each in (seed, None)]

    def decks(episodes):
        return [deck for _, deck in episodes]

    first = two_episodes(3, 0)
    assert data_equivalence(first, two_episodes(3, 0), exact=True)
    assert decks(first) == decks(two_episodes(3, 1, "easy"))
    assert len({*decks(first), *decks(two_episodes(4, 0))}) == 4


@pytest.mark.parametrize("game", IDS)
def test_each_bot_is_given_its_own_seats_view_wherever_the_agent_sits(game):
    spies, seats = [Spy(game) for _ in range(3)], set()
    env = gymnasium.make(IDS[game], players=4, opponents=spies, seat=None)
    for seed in range(12):
        seat = episode_of(env, seed)[-1][4]["seat"]
        seats.add(seat)
        for after, spy in enumerate(spies, 1):
            assert {view.seat for view in spy.views} == {(seat + after) % 4}
            assert {type(view) for view in spy.views} == {type(env.unwrapped.match.view(0))}
            spy.views.clear()
    assert seats == {0, 1, 2, 3}


def changed_by_hidden_cards(env):
    episode_of(env, 2)
    changed = []
    for position, seat, _, twin in secrets_of(env.match, Random(2)):
        shown = []
        for env.match in (position, twin) if twin else ():
            env._seat, env._chosen = seat, ()
            env._legal = env.encoding.legal_actions(env.match.view(seat))
            shown.append((env.render(), env._shown(illegal=False)))
        changed += [not data_equivalence(*shown, exact=True)] if twin else []
    return changed


@every_table
def test_nothing_shown_depends_on_hidden_cards_and_a_planted_leak_is_found(game, players):
    class Leaky(SeatEnv):
        def _shown(self, illegal):
            observation, info = super()._shown(illegal)
            return observation, {**info, "next": self.match.view((self._seat + 1) % players).hand}

    assert set(changed_by_hidden_cards(SeatEnv(game, players, render_mode="ansi"))) == {False}
    assert any(changed_by_hidden_cards(Leaky(game, players, render_mode="ansi")))


@pytest.mark.parametrize("game", IDS)
def test_an_illegal_action_is_replaced_or_refused(game):
    env, strict = SeatEnv(game), SeatEnv(game, illegal="raise")
    _, info = env.reset(seed=1)
    strict.reset(seed=1)
    wrong, right = info["action_mask"].argmin(), info["action_mask"].argmax()
    assert np.array_equal(env.action_masks(), info["action_mask"])
    twin = pickle.loads(pickle.dumps(strict))
    with pytest.raises(IllegalMoveError, match="is illegal here; choose"):
        strict.step(wrong)
    assert data_equivalence(strict.step(right), twin.step(right), exact=True)
    for malformed in (-1, env.action_space.n, 1.5, None):
        with pytest.raises(MalformedMoveError):
            env.step(malformed)
    ended = False
    while not ended:
        _, _, ended, _, info = env.step(info["action_mask"].argmin())
        assert info["illegal"]
    assert len(Match.loads(env.match.dumps()).rounds) == 1
    with pytest.raises(ResetNeeded):
        env.step(right)


def test_a_bots_illegal_move_names_its_seat_and_ends_the_episode():
    class Wrong:
        def choose(self, view, rng):
            return view.unseen[0].pretty

    env = SeatEnv("pasur", opponents=Wrong())
    _, info = env.reset(seed=1)
    with pytest.raises(IllegalMoveError, match="the bot in seat 1 chose"):
        env.step(info["action_mask"].argmax())
    with pytest.raises(ResetNeeded):
        env.step(0)


def test_vector_environments_batch_the_masks():
    envs = gymnasium.make_vec(IDS["chorvoli"], 3)
    _, info = envs.reset(seed=1)
    for _ in range(12):
        *_, info = envs.step(info["action_mask"].argmax(axis=1))
        assert info["action_mask"].shape == (3, 287)
        assert not info["illegal"].any()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"seat": 2}, "seat"),
        ({"opponents": "grandmaster"}, "grandmaster"),
        ({"opponents": ["easy", "easy"]}, "a list of 1, not of 2"),
        ({"opponents": Spy}, "an object with choose"),
        ({"opponents": None}, "an object with choose"),
        ({"illegal": "ignore"}, "illegal must be"),
        ({"oponents": "easy"}, "oponents"),
    ],
)
def test_a_bad_setting_is_named(settings, cause):
    with pytest.raises(SetupError, match=cause):
        gymnasium.make(IDS["pasur"], **settings)
