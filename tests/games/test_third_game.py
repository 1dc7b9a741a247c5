"""A new game is one folder: `tricks/` works everywhere with no edit of the package."""

import json
import subprocess
import sys
import tomllib
from itertools import pairwise

from tests.commands import ROOT, yazdah
from tests.server.clients import play, record_text, start
from tests.serving import Server


def python(env, *words):
    done = subprocess.run([sys.executable, *words], cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_it_passes_the_contract_suite(third_game):
    words = "-m pytest -q -p no:cacheprovider tests/games/test_contract.py -k tricks"
    assert "11 passed" in python(third_game, *words.split())


def test_it_is_played_at_a_terminal_saved_and_replayed(third_game, tmp_path):
    record = tmp_path / "tricks.toml"
    words = ["play", "tricks", "--bot", "bold", "--cards", 4, "--seed", 1, "--save", record]
    told = yazdah(*words, typed="1\n" * 8, env=third_game).stdout
    assert told.count("takes the trick") >= 8 and "Winner" in told
    saved = tomllib.loads(record.read_text())
    assert (saved["options"], [len(entry["moves"]) for entry in saved["rounds"]]) == ({"cards": 4}, [8, 8])
    retold = yazdah("replay", record, env=third_game).stdout
    assert retold.count("takes the trick") == 8 and retold.splitlines()[-2] in told
    for command, cause in [("review", "Tricks has no review"), ("solve", "the match is over")]:
        assert cause in yazdah(command, record, env=third_game).stderr
    assert "unknown game" in yazdah("replay", record).stderr


def test_its_own_levels_meet_in_the_arena(third_game):
    words = "arena tricks bold random --rounds 20 --seed 1 --jobs 1 --json"
    report = json.loads(yazdah(*words.split(), env=third_game).stdout)
    assert report["deals"] == 20 and {entry["bot"] for entry in report["standings"]} == {"bold", "random"}


def test_what_it_lacks_is_refused_in_one_line(third_game):
    program = """
import random, yazdah, yazdah.adapters.openspiel, pyspiel
match = yazdah.Match("tricks")
match.deal(random.Random(0))
for attempt in (
    lambda: yazdah.solve(match),
    lambda: list(yazdah.review(match)),
    lambda: yazdah.adapters.Encoding("tricks"),
    lambda: yazdah.Match.loads(match.dumps().replace("deck", "pool")),
):
    try:
        attempt()
    except yazdah.YazdahError as error:
        print(error)
print("yazdah_tricks" in pyspiel.registered_names(), *yazdah.games.GAMES)
"""
    assert python(third_game, "-c", program).splitlines() == [
        "Tricks cannot be solved: only Pasur with two sides can",
        "Tricks has no review",
        "Tricks has no environment for learning",
        "round 1: Tricks has no pool: give the deck",
        "False pasur chorvoli tricks",
    ]


def test_it_is_served_with_its_own_levels_and_a_seat_may_move_twice_running(third_game, tmp_path):
    with Server(tmp_path / "yazdah.sqlite3", env=third_game) as server:
        offered = server.http.get("/api/games").json()["games"][-1]
        assert (offered["bots"], list(offered["presets"])) == (["random", "easy", "bold"], ["basic"])
        players = start(server, "tricks", ("human", "human"), options={"cards": 13, "rounds": 1})
        state = play(players)
        (record := tmp_path / "served.toml").write_text(record_text(server, players[0].table))
    assert sum(state["scores"]) == 13 and state["winners"]
    assert any(one["seat"] == other["seat"] for one, other in pairwise(state["round"]["plays"]))
    assert yazdah("verify", record, env=third_game).returncode == 0
