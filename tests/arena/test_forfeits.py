"""Bots that hang, die or, when that is asked for, raise."""

import os
import subprocess
import sys
from dataclasses import replace
from random import Random

import pytest

from yazdah import Match, YazdahError
from yazdah.arena import compete

# With RAISE set they raise at the same moves, which needs no other process.
BOTS = """
import ctypes, faulthandler, gc, os, resource, subprocess, time

def failing(when, how):
    def choose(view, rng):
        if when(view):
            1 / 0 if os.environ.get("RAISE") else how()
        return rng.choice(view.legal_moves())
    return choose

def spin():
    while True:
        pass

def crash():
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    faulthandler.disable()
    ctypes.string_at(0)

def stall():
    subprocess.Popen(["sleep", "600"])
    os.write(2, b"stalling\\n")
    ctypes.PyDLL(None).sleep(600)

hangs = failing(lambda view: (view.seat, view.number, len(view.plays)) == (0, 3, 10), spin)
crashes = failing(lambda view: (view.seat, view.number) == (1, 4), crash)
exits = failing(lambda view: True, lambda: os._exit(0))
stalls = failing(lambda view: True, stall)

class Slow:
    def __init__(self):
        self.cycle = self

    def __del__(self):
        time.sleep(0.7)

def compiles(view, rng):
    if (view.seat, view.number, len(view.plays)) == (0, 1, 0) and not os.environ.get("RAISE"):
        from numba.core.compiler_lock import global_compiler_lock
        with global_compiler_lock:
            time.sleep(0.7)
        Slow()
        gc.collect()
    return crashes(view, rng)
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    (tmp_path / "failing_bots.py").write_text(BOTS)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    return tmp_path


def as_if_raising(folder, monkeypatch, bots, setup, **where):
    """The run's report, which must be that of bots that raise, as its records must."""
    found = compete("pasur", bots, seed=1, save=folder / "found", **setup, **where)
    monkeypatch.setenv("RAISE", "1")
    meant = compete("pasur", bots, seed=1, save=folder / "meant", forfeit_errors=True, **setup)
    assert found.standings == meant.standings
    one, other = ([replace(each, message="") for each in report.forfeits] for report in (found, meant))
    assert one == other
    one, other = (
        {path.name: path.read_text() for path in (folder / name).iterdir()} for name in ("found", "meant")
    )
    assert one == other
    return found


def test_a_match_goes_on_past_a_hang_and_a_crash_and_pauses_are_not_timed(folder, monkeypatch):
    bots = ["failing_bots:hangs", "failing_bots:compiles"]
    report = as_if_raising(folder, monkeypatch, bots, {"matches": 1}, move_seconds=0.6)
    hang, crash = (forfeit.message for forfeit in report.forfeits)
    assert hang == 'deal 1, round 3, move 11: "failing_bots:hangs" in seat 0 took more than 0.6 s'
    assert "in seat 1 died (Segmentation fault" in crash


def test_on_several_jobs_a_bot_that_always_dies_is_withdrawn_at_the_same_game(folder, monkeypatch):
    bots = ["failing_bots:exits", "easy"]
    report = as_if_raising(folder, monkeypatch, bots, {"rounds": 20}, jobs=2, move_seconds=0)
    assert [forfeit.withdrawn for forfeit in report.forfeits] == [False, False, True]
    assert report.forfeits[0].message.endswith("died (exit code 0)")
    assert [(line.forfeits, line.wins.mean) for line in report.standings] == [(40, 0), (0, 1)]


def test_a_death_that_is_in_no_bot_s_move_ends_the_run(folder):
    dying = f"import os\nos.getpid() == {os.getpid()} or os._exit(4)\nchoose = lambda view, rng: None"
    (folder / "dying_module.py").write_text(dying)
    with pytest.raises(YazdahError, match=r"a worker process died \(exit code 4\)"):
        compete("pasur", ["dying_module:choose", "easy"], rounds=2, jobs=2, move_seconds=0)


def test_a_killed_arena_takes_a_stuck_bot_and_its_processes_along(folder):
    command = [sys.executable, "-m", "yazdah", "arena", "pasur", "failing_bots:stalls", "easy", "--jobs", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert process.stderr.readline() == "stalling\n"
        process.kill()
        # They all share these pipes, so this returns only once they are gone.
        assert process.communicate(timeout=60) == ("", "")


@pytest.mark.parametrize("players", [2, 3])
def test_a_forfeit_is_a_loss_with_the_points_of_random_moves(players):
    asked, told = [], []

    def late(view, rng):
        asked.append((view, rng.random()))
        return "no move"

    setup = {"rounds": 10, "players": players, "seed": 2}
    report = compete("pasur", [late, "random"], forfeit_errors=True, on_forfeit=told.append, **setup)
    mine, theirs = report.standings
    assert mine.points == compete("pasur", ["random", "random"], **setup).standings[0].points
    assert (mine.wins.mean, mine.forfeits) == (0, report.games)
    assert (theirs.wins.mean, theirs.forfeits) == (1 / (players - 1), 0)
    assert told == list(report.forfeits)
    assert [
        (Match.loads(each.record).view(each.seat), Random(each.rng_seed).random()) for each in told
    ] == asked


@pytest.mark.parametrize(("every", "forfeits", "withdrawn"), [(2, 20, True), (10, 22, False)])
def test_a_bot_that_forfeits_now_and_then_stays_and_one_that_often_does_goes(every, forfeits, withdrawn):
    games = []

    class Moody:
        def __init__(self):
            games.append(self)

        def choose(self, view, rng):
            return view.legal_moves()[0] if len(games) % every else None

    report = compete("pasur", [Moody, "random"], rounds=11 * every, seed=0, forfeit_errors=True)
    assert (len(report.forfeits), report.forfeits[-1].withdrawn) == (forfeits, withdrawn)
