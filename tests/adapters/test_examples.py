"""The examples, run as their docs say, at a small size."""

import json
import os
import re
import subprocess
import sys

import pytest

from tests.commands import ROOT
from tests.server.clients import Player, create, mover_among, play, recorded

ENV = os.environ | {"no_proxy": "127.0.0.1", "OPENBLAS_NUM_THREADS": "1"}
ENV["PYTHONPATH"] = os.pathsep.join([str(ROOT), *filter(None, [os.environ.get("PYTHONPATH")])])


def output(folder, *words):
    return subprocess.check_output([sys.executable, *words], cwd=folder, env=ENV, text=True)


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    return folder, output(folder, ROOT / "examples/train.py", "--updates=40", "--tables=128", "--deals=20")


@pytest.fixture
def joining(trained):
    started = []

    def join(link, *words):
        command = [sys.executable, ROOT / "examples/join.py", link, *words]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
        started.append(subprocess.Popen(command, cwd=trained[0], env=ENV, text=True, **pipes))
        return started[-1]

    yield join
    for process in started:
        process.kill()
        process.communicate()


def test_a_little_training_beats_random_and_the_arena_takes_the_agent_by_name(trained):
    folder, said = trained
    words = "-m yazdah arena pasur examples.train:Trained {} --rounds {} --seed 1 --jobs 1 --json"
    over_easy, over_random = (
        json.loads(output(folder, *words.format(*contest).split()))["standings"][0]["margin"]
        for contest in [("easy", 20), ("random", 40)]
    )
    assert (
        "over easy: {mean:+.2f} points a round (95%: {low:+.2f} to {high:+.2f})".format(**over_easy) in said
    )
    assert over_random["low"] > 0


def test_the_trained_agent_joins_by_the_link_and_outlives_a_restart_of_the_server(server, joining):
    opened = create(server, options={"target": 20}).json()
    agent = joining(f"{server.url}/t/{opened['table']}", "--bot", "examples.train:Trained")
    host = Player(server, opened["table"], opened["token"])
    host.ready()
    play([host], moves=5)
    mover_among([host])
    server.restart()
    host.connect(server)
    scores = play([host])["scores"]
    said = agent.communicate(timeout=60)[0]
    assert agent.returncode == 0 and "trying again" in said and said.endswith(f"the scores are {scores}\n")
    match = recorded(server, opened["table"])
    assert match.over and match.players == ("Sara", "Agent")


def test_a_level_plays_chor_voli_keeps_its_seat_and_a_full_table_is_one_line(server, joining):
    opened = create(server, "chorvoli", ("human", "easy", "human", "easy"), options={"rounds": 3}).json()
    link = f"{server.url}/t/{opened['table']}?lang=fa"
    agent, host = joining(link), Player(server, opened["table"], opened["token"])
    host.ready()
    scores = play([host])["scores"]
    said = agent.communicate(timeout=60)[0]
    assert said.endswith(f"the scores are {scores}\n")
    assert joining(re.search(r"http\S+#token=\S+", said)[0]).communicate(timeout=60)[0] == said
    late = joining(link)
    assert re.fullmatch("The server refused: .*\n", late.communicate(timeout=60)[0]) and late.returncode == 1
