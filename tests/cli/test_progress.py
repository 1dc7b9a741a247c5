import io
import sys
import threading
from contextlib import nullcontext

import numba
import pytest

from yazdah import Match
from yazdah.cli.play import terminal_match
from yazdah.cli.play.saving import SaveFile
from yazdah.cli.shared.progress import GETTING_READY, getting_ready, progress_bar
from yazdah.games import GAMES
from yazdah.warmup import Progress, WarmUp


@pytest.mark.parametrize(("terminal", "compiles"), [(True, True), (True, False), (False, True)])
def test_getting_ready_is_shown_only_in_a_terminal_and_while_compiling(
    monkeypatch, capsys, terminal, compiles
):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    with progress_bar() as show, getting_ready(GAMES["chorvoli"], show):
        if compiles:
            numba.njit(lambda: 11)()
    out, err = capsys.readouterr()
    assert out == "" and (GETTING_READY in err if terminal and compiles else err == "")


@pytest.mark.parametrize(
    ("loads", "answer"), [(True, "Hint: "), (False, "No hint: the strong bots could not")]
)
def test_a_hint_at_the_prompt_waits_with_progress(tmp_path, monkeypatch, capsys, loads, answer):
    seen, shown, easy = threading.Event(), set(), GAMES["pasur"].bot("easy")

    def warm_up(own):
        own.progress = Progress(0.4, 0.3)
        if seen.wait() and loads:
            own.ready.set()

    def show(*label_and_share):
        shown.add(label_and_share)
        seen.set()

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setattr(WarmUp, "run", warm_up)
    monkeypatch.setattr(terminal_match, "progress_bar", lambda: nullcontext(show))
    monkeypatch.setattr(type(GAMES["pasur"]), "bot", lambda *_: easy)
    monkeypatch.setattr(sys, "stdin", io.StringIO("hint\n"))
    with pytest.raises(EOFError):
        terminal_match.TerminalMatch(
            Match("pasur"), ("human", "easy"), 1, SaveFile(tmp_path / "m.toml")
        ).run()
    assert shown == {(GETTING_READY, 0.4)} and answer in capsys.readouterr().out
