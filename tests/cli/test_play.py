import io
import os
import pty
import select
import signal
import subprocess
import sys
import threading

import pytest

from tests.commands import yazdah
from yazdah import Match
from yazdah.cli.play import terminal_match
from yazdah.cli.play.saving import SaveFile
from yazdah.games import GAMES


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))


def play(game, path, *flags, typed=""):
    return yazdah("play", game, "--bot", "easy", "--seed", 4, "--save", path, *flags, typed=typed)


@pytest.mark.parametrize(
    ("game", "flags"),
    [("pasur", ["--players", 4, "--rules", "traditional", "--target", 25]), ("chorvoli", ["--rounds", 2])],
)
def test_a_whole_match_by_numbered_choices(tmp_path, game, flags):
    done = play(game, tmp_path / "match.toml", *flags, typed="1\n" * 300)
    assert done.returncode == 0
    assert Match.load(tmp_path / "match.toml").over


def test_teams_seat_four_or_are_refused_but_a_preset_seats_nobody(tmp_path):
    for name, flags, sides in [("a", ["--teams"], (0, 1, 0, 1)), ("b", ["--rules", "traditional"], (0, 1))]:
        play("pasur", tmp_path / name, *flags)
        assert Match.load(tmp_path / name).sides == sides
    for flags in (["--players", 3], ["--seats", "human,easy,easy"]):
        done = play("pasur", tmp_path / "c", "--teams", *flags)
        assert (done.returncode, done.stderr) == (1, "yazdah: teams need 4 players, not 3\n")
    arena = ["arena", "pasur", "easy", "random", "-o", "teams=true", "--rounds", 1]
    assert "4 players" in yazdah(*arena).stdout
    assert "teams need 4 players, not 2" in yazdah(*arena, "--players", 2).stderr


def test_saved_matches_are_listed_latest_first_past_a_damaged_one(tmp_path):
    assert "no matches" in yazdah("play", "list").stdout
    folder = tmp_path / "data/yazdah/matches"
    folder.mkdir(parents=True)
    Match("pasur", ["Sara", "Omid"]).save(folder / "old.toml")
    os.utime(folder / "old.toml", (1e9, 1e9))
    (folder / "new.toml").write_text("not a record")
    lines = yazdah("play", "list").stdout.splitlines()
    assert "cannot be read" in lines[0]
    assert lines[2].endswith("Pasur, basic rules, unfinished: 0 for Sara, 0 for Omid")
    assert lines[3].strip() == str(folder / "old.toml")


def test_a_typo_asks_again_and_help_is_at_the_prompt(tmp_path):
    done = play("pasur", tmp_path / "match.toml", typed="zz\n99\nhelp\n۱\n")
    assert done.stdout.count("Not played") == 2
    assert "House rules" in done.stdout
    assert len(Match.load(tmp_path / "match.toml").log[0].moves) == 2


def test_the_end_of_input_saves_and_resuming_continues_the_same_match(tmp_path):
    flags = ["--bot", "easy", "--seed", 4, "--target", 20]
    assert "yazdah play resume" in yazdah("play", "pasur", *flags, typed="1\n" * 5).stdout
    yazdah("play", "resume", "--seed", 4, typed="1\n" * 300)
    play("pasur", tmp_path / "whole.toml", "--target", 20, typed="1\n" * 300)
    (resumed,) = (tmp_path / "data").rglob("*.toml")
    assert Match.load(resumed).over
    assert resumed.read_text() == (tmp_path / "whole.toml").read_text()


def test_an_existing_file_is_never_overwritten(tmp_path):
    (tmp_path / "notes.toml").write_text("mine")
    assert "exists already" in play("pasur", tmp_path / "notes.toml").stderr
    assert (tmp_path / "notes.toml").read_text() == "mine"


def hear_ctrl_c():
    """Whatever started the tests may have been ignoring it."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    signal.pthread_sigmask(signal.SIG_UNBLOCK, {signal.SIGINT})


def test_two_people_never_see_each_others_hands_and_ctrl_c_saves(tmp_path):
    keyboard, terminal = pty.openpty()
    words = ["play", "pasur", "--names", "Sara,Omid", "--seed", "4", "--save", str(tmp_path / "match.toml")]
    env = {**os.environ, "TERM": "xterm", "NO_COLOR": "1", "PYTHONUTF8": "1"}
    streams = dict.fromkeys(["stdin", "stdout", "stderr"], terminal)
    with subprocess.Popen(
        [sys.executable, "-m", "yazdah", *words], env=env, preexec_fn=hear_ctrl_c, **streams
    ) as process:
        os.close(terminal)

        def screen_until(words, typed=b""):
            os.write(keyboard, typed)
            shown = b""
            while words not in shown:
                shown += os.read(keyboard, 4096)
            return shown.decode().rpartition("\x1b[2J")[2]

        screen_until(b"press Enter. ")
        saras = screen_until(b"Sara> ", b"\n")
        between = screen_until(b"press Enter. ", b"1\n")
        omids = screen_until(b"Omid> ", b"\n")
        # Python misses a signal that comes between its last look and the read, where no person is as fast.
        while not select.select([keyboard], [], [], 1)[0] and process.poll() is None:
            process.send_signal(signal.SIGINT)
        screen_until(b"Saved.")
    os.close(keyboard)
    match = Match.load(tmp_path / "match.toml")
    assert (process.returncode, match.to_act) == (130, (1,))
    for seat, own, others in [(0, saras, between + omids), (1, omids, saras + between)]:
        assert all(card.pretty in own and card.pretty not in others for card in match.view(seat).hand)


def test_nobody_waits_for_a_bot_to_be_compiled(tmp_path, monkeypatch, capsys):
    compiled, easy = threading.Event(), GAMES["pasur"].bot("easy")
    monkeypatch.setattr(terminal_match.WarmUp, "run", lambda _: compiled.wait())
    monkeypatch.setattr(type(GAMES["pasur"]), "bot", lambda _, level: {"easy": easy}[level])
    monkeypatch.setattr(terminal_match, "_LOADING_SECONDS", 0)
    monkeypatch.setattr(sys, "stdin", io.StringIO("1\n" * 24))
    match = Match("pasur", options={"target": 500})
    table = terminal_match.TerminalMatch(match, ("human", "master"), None, SaveFile(tmp_path / "match.toml"))
    with pytest.raises(EOFError):
        table.run()
    compiled.set()
    assert (len(match.rounds), capsys.readouterr().out.count("easy plays for them")) == (1, 1)
