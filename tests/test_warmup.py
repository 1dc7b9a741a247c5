import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from types import SimpleNamespace

import numba
import pytest

from tests.commands import ROOT
from yazdah import warmup
from yazdah.games import GAMES
from yazdah.support.child import ChildDied

SCRIPT = """
from random import Random

from numba.core import event

from tests.matches import played
from yazdah import review
from yazdah.coaching import hint
from yazdah.games import GAMES
from yazdah.reviewing import positions_of
from yazdah.warmup import warm_up_bots, warm_up_hints, warm_up_review


def loads_during(work, seats=slice(None)):
    # Numba takes this lock both to compile and to load from its cache.
    with event.install_recorder("numba:compiler_lock") as recorder:
        for game in GAMES.values():
            for players in game.seat_counts[seats]:
                work(game, players)
    return len(recorder.buffer)


def hints(game, players):
    match = played(game.name, players, seed=1, **({"target": 12} if game.name == "pasur" else {}))
    for position in positions_of(match, 1)[:-1][::-5]:
        hint(game, position.view(position.to_act[0]), Random(0))


def reviews(game, players):
    # Only two players' last deal has kernels of its own, so with more a part of a round will do.
    short = {"target": 6} if game.name == "pasur" and players > 2 else {}
    list(review(played(game.name, players, seed=1, **short)))


print(
    loads_during(lambda game, _: warm_up_hints(game, warm_up_bots(game, game.levels)), slice(1)) > 0,
    loads_during(lambda game, players: played(game.name, players, rounds=99, level="hard")),
    loads_during(hints),
    loads_during(lambda game, _: warm_up_review(game), slice(1)) > 0,
    loads_during(reviews),
)
"""


def test_after_a_warm_up_nothing_is_left_to_compile():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["True", "0", "0", "True", "0"]


@pytest.mark.parametrize("dies", [False, True])
def test_compiling_is_left_to_a_child_and_other_threads_may_compile_meanwhile(monkeypatch, dies):
    steps = []

    def compile_one(name):
        numba.njit(lambda: 11)()
        steps.append(name)

    def play(*_):
        with ThreadPoolExecutor(1) as other:
            other.submit(compile_one, "other thread").result()
        compile_one("here")

    def call(*_):
        steps.append("child")
        if dies:
            raise ChildDied

    monkeypatch.setattr(warmup, "warm_up_bots", play)
    monkeypatch.setattr(warmup, "warm_up_hints", lambda *_: None)
    monkeypatch.setattr(warmup, "Child", lambda *_: nullcontext(SimpleNamespace(call=call)))
    warm_up = warmup.WarmUp(GAMES["pasur"])
    warm_up.run()
    assert (steps, warm_up.ready.is_set()) == (["other thread", "child", "other thread", "here"], True)
