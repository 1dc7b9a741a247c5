import json
import re
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

from tests.matches import played
from yazdah.cli.insights import insights
from yazdah.cli.shared.insights import habit_words
from yazdah.games import GAMES

app = typer.Typer()
app.command()(insights)


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def saved(file, game="chorvoli", names=("Sara", "Omid", "Laila", "Farid"), top="", **more):
    Path(file).write_text(top + played(game, names, **more).dumps(), encoding="utf-8")
    return file


def run(*words, player="sara"):
    return CliRunner().invoke(app, ["--player", player, *words], catch_exceptions=False)


def test_a_pile_of_files_gives_one_object_and_games_stay_apart():
    files = [
        saved("pasur", "pasur", ["Omid", "Sara"], target=1),
        saved("later", top="date = 2026-03-02\n", seed=1, rounds=2),
        saved("earlier", top="date = 2026-03-01\n", seed=2),
        saved("others", names=list("ABCD")),
        saved("namesakes", names=["Sara", "Sara", "C", "D"]),
        "missing",
        "later",
    ]
    done = run("--json", *files)
    found = json.loads(done.stdout)
    assert (done.exit_code, found["game"], found["matches"], found["moves"]) == (1, "chorvoli", 2, 3)
    assert [(row["file"], row["moves"]) for row in found["history"]] == [("earlier", 1), ("later", 2)]
    assert [(each["game"], each["matches"]) for each in found["other_games"]] == [("pasur", 1)]
    assert (found["without_player"], found["repeats"]) == (["others"], ["later"])
    assert [error["file"] for error in found["errors"]] == ["namesakes", "missing"]
    assert 'namesakes: 2 players are called "sara"' in done.stderr
    assert (found["plays_like"], found["enough_moves"]) == ("random", False)


def test_people_are_told_their_graph_luck_and_habits():
    files = [saved(f"match{seed}", names=["Sa\x1b[2Jra", "B", "C", "D"], seed=seed) for seed in range(18)]
    told = run(*files, player="Sa\x1b[2Jra").stdout
    # Four of a kind ends four of them before any move.
    assert "\x1b" not in told and "at Chor Voli: 18 matches, 14 moves" in told
    assert "too few moves to tell" in told and "You play like" not in told
    assert len(re.findall(r"(?m)^  \d\.\d{3} █* +match", told)) == 12
    assert told.count(" and 1 more") == 2
    *parts, margin = map(float, re.findall(r"(?m)^ +([+-]\d+\.\d\d)  ", told))
    assert len(parts) == 3 and sum(parts) == pytest.approx(margin, abs=0.02)
    habits = json.loads(run("--json", *files, player="Sa\x1b[2Jra").stdout)["habits"][:3]
    assert re.findall(r"yazdah puzzles chorvoli --theme (\w+)", told) == [h["code"] for h in habits] != []
    assert re.findall(r"was in (\w+)", told) == [habit["example"]["source"] for habit in habits]


def test_an_unknown_name_is_answered_with_those_that_there_are():
    done = run("--json", saved("match"), player="Mina")
    message = 'nobody is called "Mina"; the players are "Sara", "Omid", "Laila" and "Farid"'
    assert (done.exit_code, done.stderr, json.loads(done.stdout)["error"]) == (
        1,
        f"yazdah: {message}\n",
        message,
    )


def test_of_namesakes_the_person_is_meant():
    file = saved("match", names=["Sara"] * 4, top='seats = ["easy", "human", "easy", "easy"]\n')
    alone = saved("alone", names=["A", "Sara", "C", "D"])
    first, second = (json.loads(run("--json", each).stdout)["mean_loss"] for each in (file, alone))
    assert first == second > 0


def test_a_score_pad_has_no_move_to_go_by():
    Path("pad").write_text(
        'format = 2\ngame = "pasur"\nplayers = ["Sara", "Omid"]\n[[rounds]]\npoints = [13, 7]'
    )
    found = json.loads(run("--json", "pad").stdout)
    assert [found[key] for key in ("matches", "moves", "mean_loss", "plays_like", "luck")] == [
        1,
        0,
        *[None] * 3,
    ]
    assert "No move counts" in run("pad").stdout


@pytest.mark.parametrize("game", GAMES)
def test_every_theme_has_words(game):
    assert set(habit_words(game)) == set(GAMES[game].themes)
