import subprocess
import sys

import pytest

from tests.commands import CASES, json_lines, yazdah
from yazdah import DECK, Match

GOOD = CASES / "pasur-00.toml"


def opening(tmp_path, name, deck=DECK, players=("Sara", "Omid")):
    match = Match("pasur", players)
    match.deal(deck)
    match.save(tmp_path / name)
    return tmp_path / name


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    done = yazdah("replay", "--json", tmp_path / "missing.toml", GOOD, tmp_path)
    assert [(line["file"], "error" in line) for line in json_lines(done)] == [
        (str(tmp_path / "missing.toml"), True),
        (str(GOOD), False),
        (str(tmp_path), True),
    ]
    assert done.returncode == 1


def test_replay_tells_every_sample_with_its_count():
    done = yazdah("replay", *sorted(CASES.glob("*.toml")))
    assert (done.returncode, done.stderr) == (0, "")
    for words in ("clubs", "aces", "jacks", "sur", "chor voli!", "straight flush"):
        assert words in done.stdout.lower()
    assert "\x1b" not in done.stdout


def test_names_reach_the_terminal_as_text(tmp_path):
    shown = yazdah("replay", opening(tmp_path, "a.toml", players=["\x1b[2J[red]a\u202e", "سارا"])).stdout
    assert "[red]a" in shown
    assert "سارا" in shown
    assert not set(shown) & set("\x1b\u202e")


@pytest.mark.parametrize(("env", "coloured"), [({"NO_COLOR": ""}, True), ({"NO_COLOR": "1"}, False)])
def test_no_color_wins(env, coloured):
    assert ("\x1b[" in yazdah("replay", GOOD, env={"FORCE_COLOR": "1", **env}).stdout) == coloured


def test_a_terminal_without_suit_signs_gets_letters():
    done = yazdah("replay", GOOD, env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout.isascii(), "10D" in done.stdout) == (0, True, True)


@pytest.mark.parametrize("level", ["random", "easy", "master"])
def test_a_hint_depends_on_the_view_alone(tmp_path, level):
    hidden_swapped = [*DECK[:4], *DECK[-4:], *DECK[8:-4], *DECK[4:8]]
    files = opening(tmp_path, "a.toml"), opening(tmp_path, "b.toml", hidden_swapped)
    runs = [yazdah("hint", "--json", "--bot", level, "--seed", 3, *files) for _ in range(2)]
    first, *others = ((line["move"], line["reason"]) for done in runs for line in json_lines(done))
    assert others == [first] * 3
    assert first[0] in map(str, Match.load(files[0]).view(0).legal_moves())
    assert bool(first[1]) == (level == "master")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["hint", "--bot", "genius", GOOD], 'unknown bot level "genius"'),
        (["hint", "--seed", "x", GOOD], "--seed"),
        (["replay"], "FILE"),
        (["play", "pasur", "--target", "501"], "target"),
        (["play", "pasur", "--names", "A,A"], "twice"),
        (["play", "chorvoli", "--players", "3"], "for 4 players"),
        (["serve", "--port", "0", "--host", "127.0.0.1", "--db", "mysql://x"], "--db takes"),
    ],
)
def test_a_bad_command_gets_one_line(words, cause):
    done = yazdah(*words)
    assert done.returncode != 0
    assert cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


@pytest.mark.parametrize("words", [["--help"], ["replay", str(GOOD)]])
def test_light_commands_load_nothing_heavy(words):
    command = [sys.executable, "-X", "importtime", "-m", "yazdah", *words]
    listing = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    loaded = {line.rpartition("|")[2].strip() for line in listing.splitlines()}
    assert "yazdah.match" in loaded
    assert not loaded & {"numba", "numpy", "fastapi", "sqlalchemy", "uvicorn", "yazdah.server"}
