"""What released versions pickled must keep loading and working.

An archive in formats/ holds `GAME/KIND/NAME.pickle` and, in `outcomes.json`, what `USES[KIND]` made of each
object in that release. It is never rewritten.
"""

import json
import pickle
import subprocess
import sys
from dataclasses import asdict, replace
from random import Random
from zipfile import ZipFile

import pyspiel
import pytest

import yazdah.adapters.openspiel  # noqa: F401
from tests.commands import ROOT
from yazdah import Match, ReviewedRound

ARCHIVE = ZipFile(ROOT / "tests" / "formats" / "pickles-1.zip")
OUTCOMES = json.loads(ARCHIVE.read("outcomes.json"))


def dealt(game):
    match = Match(game)
    match.deal(Random(7))
    return match


def first_move(view):
    return min(view.legal_moves(), key=str)


def first_action(observation, legal, rng):
    """The policy that the pickled PolicyBots name."""
    return legal[0]


def play_on(match, _):
    for seat in match.turns(Random(1)):
        match.play(first_move(match.view(seat)))
    return match.scores, match.winners, match.dumps()


def choose(bot, game):
    """Later releases may choose otherwise, so only the move's legality counts."""
    match = dealt(game)
    match.play(bot.choose(match.view(0), Random(1)))
    return len(match.log[0].moves)


def step_env(env, _):
    seen = []
    for seed in (None, 5):
        if seed:
            env.reset(seed=seed)
        for _ in range(3):
            env.step(env.last()[0]["action_mask"].argmax())
        seen += [env.agent_selection, env.last()[0]["observation"].tobytes().hex()]
    return seen


def step_batch(pair, _):
    tables, step = pair
    for _ in range(60):
        step = tables.step(step.legal[:, 0])
    return step.observations.tobytes().hex(), tables.reset(seed=2).legal.tolist()


def play_out(state, _):
    while not state.is_terminal():
        state.apply_action(state.legal_actions()[-1])
    return state.history(), state.returns(), state.information_state_string(0)


def released_fields(pairs):
    """Fields that came later must have their defaults."""
    later = [(name, None) for name in ("margin_without_luck", "rating", "rating_without_luck")]
    later += [("forfeits", 0), ("forfeits", ()), ("pairs", ())]
    return dict(pair for pair in pairs if pair not in later)


USES = {
    "match": play_on,
    "round": lambda state, _: state.play(first_move(state.view(state.to_act[0]))),
    "view": lambda view, _: (view, len(view.legal_moves())),
    "options": lambda options, _: options.changed({}).as_dict(),
    "value": lambda value, _: value,
    "report": lambda report, _: asdict(report, dict_factory=released_fields),
    "errors": lambda errors, _: [(error, str(error), vars(error)) for error in errors],
    "bot": choose,
    "encoding": lambda encoding, game: encoding.observe(dealt(game).view(0)).tobytes().hex(),
    "env": step_env,
    "batch": step_batch,
    "spiel_game": lambda game, _: (str(game), game.new_initial_state().chance_outcomes()[0]),
    "spiel_state": play_out,
    "spiel_text": lambda text, game: play_out(pyspiel.deserialize_game_and_state(text)[1], game),
}


def outcome(name, pickled):
    game, kind, _ = name.split("/")
    return repr(USES[kind](pickle.loads(pickled), game))


@pytest.mark.parametrize("name", OUTCOMES)
def test_an_old_pickle_does_what_it_did(name):
    assert outcome(name, ARCHIVE.read(name)) == OUTCOMES[name]


@pytest.mark.parametrize("game", ["pasur", "chorvoli"])
def test_an_old_review_is_the_first_engines_and_a_new_one_keeps_its_own(game):
    rounds = pickle.loads(ARCHIVE.read(f"{game}/value/review.pickle"))
    assert {reviewed.engine for reviewed in rounds} == {f"{game}-1"}
    later = replace(rounds[0], engine=f"{game}-9")
    assert pickle.loads(pickle.dumps(later)).engine == f"{game}-9"


@pytest.mark.parametrize(("deal_values", "engine"), [((3,), "pasur-1"), ((), "chorvoli-1")])
def test_an_old_review_of_a_round_without_moves_opens(deal_values, engine):
    reviewed = ReviewedRound.__new__(ReviewedRound)
    reviewed.__setstate__([2, (), deal_values])
    assert (reviewed, reviewed.engine) == (ReviewedRound(2, (), deal_values), engine)


def test_a_moved_class_loads_before_yazdah_is_imported_and_without_numba():
    script = "import pickle, sys; print(type(pickle.load(sys.stdin.buffer)).__name__, 'numba' in sys.modules)"
    pickled = ARCHIVE.read("pasur/bot/easy.pickle")
    assert subprocess.check_output([sys.executable, "-c", script], input=pickled) == b"EasyBot False\n"
