import sys

import pytest
import rich.console

from yazdah.cli.shared import console


@pytest.fixture
def shown(monkeypatch, capsys):
    def show():
        monkeypatch.setenv("TERM", "xterm")
        monkeypatch.delenv("NO_COLOR", raising=False)
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        with console.private_screen():
            console.say("[bold]Sara :smile: holds 10♦" + " and more" * 20)
        return capsys.readouterr().out

    return show


def test_a_screen_gets_coloured_cards_and_other_text_as_it_is(shown):
    out = shown()
    assert "[bold]Sara :smile: holds \x1b[38;5;160;48;5;231m10♦\x1b[0m" + " and more" * 20 + "\n" in out
    assert out.startswith("\x1b[?1049h") and out.endswith("\x1b[?1049l")


def test_the_classic_console_of_windows_has_a_hand_scrolled_away_and_is_left_to_rich(shown, monkeypatch):
    printed = []
    monkeypatch.setattr(rich.console, "detect_legacy_windows", lambda: True)
    monkeypatch.setattr(
        rich.console.Console, "print", lambda own, *_, **__: printed.append(own.legacy_windows)
    )
    assert (shown(), printed) == ("\n" * 100, [True])
