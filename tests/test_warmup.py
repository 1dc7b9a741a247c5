import subprocess
import sys

from tests.commands import ROOT

SCRIPT = """
from numba.core import event

from tests.matches import played
from yazdah import review
from yazdah.games import GAMES
from yazdah.warmup import rehearse_bots, rehearse_review


def loads_during(work):
    # Numba takes this lock both to compile and to load from its cache.
    with event.install_recorder("numba:compiler_lock") as recorder:
        for game in GAMES.values():
            for players in game.seat_counts:
                work(game, players)
    return len(recorder.buffer)


print(
    loads_during(lambda game, _: rehearse_bots(game, game.levels)) > 0,
    loads_during(lambda game, players: played(game.name, players, rounds=99, level="hard")),
    loads_during(lambda game, _: rehearse_review(game)) > 0,
    loads_during(lambda game, players: list(review(played(game.name, players, seed=1)))),
)
"""


def test_after_a_rehearsal_nothing_is_left_to_compile():
    done = subprocess.run(
        [sys.executable, "-c", SCRIPT], cwd=ROOT, capture_output=True, text=True, check=True
    )
    assert done.stdout.split() == ["True", "0", "True", "0"]
