"""`yazdah arena` as a user runs it: in a folder with their own bot, on processes and on Dask."""

import json
import signal
import socket
import subprocess
import sys

import pytest
from distributed import Client, LocalCluster

from yazdah import Match, SetupError
from yazdah.arena import BotError, compete

BOTS = """
import os, time

class Mine:
    def choose(self, view, rng):
        if not view.plays:
            print("thinking"), os.write(1, b"as compiled code prints\\n")
        return rng.choice(view.legal_moves()[:2])

def broken(view, rng):
    return view.legal_moves()[0] if rng.random() > 0.01 else {}["oops"]

def tires(view, rng, calls=[]):
    calls.append(1)
    if len(calls) > 200:
        time.sleep(600)
    return view.legal_moves()[0]
"""
COMMAND = [sys.executable, "-P", "-m", "yazdah", "arena"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "own_bots.py").write_text(BOTS)
    return tmp_path


def arena(folder, words):
    return subprocess.run([*COMMAND, *words.split()], cwd=folder, capture_output=True, text=True, timeout=120)


def test_one_process_several_and_dask_give_the_same_report_and_records(folder):
    found = []
    for place, where in enumerate(["--jobs 1", "--jobs 2", "--jobs 2 --dask local"]):
        done = arena(folder, f"pasur own_bots:Mine easy --rounds 25 --seed 5 --json --save {place} {where}")
        assert done.returncode == 0, done.stderr
        assert "25/25 deals" in done.stderr
        records = {path.name: path.read_text() for path in (folder / str(place)).iterdir()}
        found.append((json.loads(done.stdout), records))
    assert found[0] == found[1] == found[2]
    report, records = found[0]
    assert (report["games"], len(records), report["standings"][0]["bot"]) == (50, 50, "own_bots:Mine")
    assert report["standings"][0]["margin"]["high"] < 0


def test_the_report_for_people(folder):
    done = arena(folder, "chorvoli easy easy --matches 2 -o rounds=1 -o ties=earlier --seed 1 --jobs 1")
    lines = done.stdout.splitlines()
    assert lines[0] == "Chor Voli, 4 players, basic rules, ties=earlier, rounds=1, seed 1"
    assert lines[1].startswith("8 matches: 2 dealt")
    assert "25.0%" in lines[4]
    assert "rough" in lines[-1]


def test_a_failing_bot_leaves_one_line_and_its_record(folder):
    done = arena(folder, "pasur own_bots.py:broken easy --seed 1 --jobs 2 --json")
    (path,) = folder.glob("failure-*.toml")
    answer = json.loads(done.stdout)
    assert done.returncode == 1
    assert "raised KeyError: 'oops' (own_bots.py, line 11)" in done.stderr.splitlines()[-1]
    assert path.name in done.stderr and "Traceback" not in done.stderr
    assert path.read_text() == answer["record"]
    assert Match.load(path).to_act == (answer["seat"],)


def test_a_round_robin_with_forfeits_prints_its_lines_and_keeps_the_records(folder):
    words = "pasur own_bots:broken easy baseline --players 2 --rounds 3 --seed 1 --jobs 1 --move-seconds 0"
    done = arena(folder, f"{words} --forfeit-errors --jsonl -")
    lines = [json.loads(line) for line in done.stdout.splitlines()]
    assert (done.returncode, [line["deal"] for line in lines]) == (0, [1, 1, 1, 2, 2, 2, 3, 3, 3])
    kept = list(folder.glob("forfeit-*.toml"))
    assert kept and all(path.name in done.stderr and Match.load(path).to_act for path in kept)
    ratings, pairs = (part.splitlines() for part in done.stderr.split("\n\n")[1:3])
    assert ratings[0].split() == ["bot", "rating", "rounds", "won", "forfeits"]
    assert ratings[-1].startswith("own_bots:broken")
    assert int(ratings[-1].split()[-1]) == sum(line["results"][0]["forfeits"] for line in lines)
    assert pairs[-1].split()[:2] == ["easy", "baseline"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chorvoli easy easy --luck", "Chor Voli has no measure of luck"),
        ("pasur easy easy --save own_bots.py", "own_bots.py: File exists"),
    ],
)
def test_trouble_is_one_line(folder, words, cause):
    done = arena(folder, words)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert cause in done.stderr


def test_a_scheduler_that_does_not_answer_is_one_line(folder, monkeypatch):
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TIMEOUTS__CONNECT", "0.2s")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        done = arena(folder, f"pasur easy easy --dask 127.0.0.1:{deaf.getsockname()[1]}")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "cannot reach the Dask cluster" in done.stderr


def test_an_interrupt_ends_stuck_workers_and_reports_the_deals_so_far(folder):
    words = ["pasur", "own_bots:tires", "easy", "--rounds", "10", "--jobs", "2", "--json"]
    with subprocess.Popen(
        [*COMMAND, *words],
        cwd=folder,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as process:
        assert process.stderr.readline().startswith("1/10 deals")
        process.send_signal(signal.SIGINT)
        # The workers share these pipes, so this returns only once they are gone.
        output, errors = process.communicate(timeout=60)
    assert process.returncode == 130 and "Traceback" not in errors
    assert 1 <= json.loads(output)["deals"] < 10


def test_a_running_cluster_gets_the_bot_as_it_is_now(tmp_path, monkeypatch):
    source = tmp_path / "edited_bot.py"
    compiled = {"game": "chorvoli", "bots": ["master", "medium"], "rounds": 3, "seed": 4}
    setup = {"game": "pasur", "bots": ["edited_bot:choose", "easy"], "matches": 2, "seed": 4}
    private = {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=1, host="127.0.0.1", **private) as cluster, Client(cluster) as client:
        monkeypatch.chdir(tmp_path)
        monkeypatch.setattr(sys, "path", sys.path.copy())
        source.write_text("def choose(view, rng): return rng.choice(view.legal_moves())")
        assert compete(**setup, dask=cluster.scheduler_address) == compete(**setup)
        assert compete(**compiled) == compete(**compiled, dask=client)
        source.write_text("def choose(view, rng): raise RuntimeError('edited')")
        with pytest.raises(BotError, match="RuntimeError: edited") as caught:
            compete(**setup, dask=client)
        assert "edited_bot.py" in caught.value.__notes__[0]
        assert client.status == "running"


def test_without_the_extra_one_line_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(SetupError, match=r"pip install '\.\[dask\]'"):
        compete("pasur", ["easy", "easy"], dask="local")
