"""The terminal, whatever it turns out to be: a screen, a pipe, or an old code page."""

import codecs
import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, NoReturn

import typer

from yazdah.support.text import normalised, printable

if TYPE_CHECKING:
    from rich.console import Console

__all__: list[str] = []

_CARD = re.compile(r"(?<!\w)(?:10|[A2-9JQK])([♣♦♥♠])")
_STAND_INS = {"♣": "C", "♦": "D", "♥": "H", "♠": "S", "…": "...", "×": "x", "±": "+/-", "█": "#"}
_LINE_LIMIT = 1000


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_STAND_INS.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


@contextmanager
def forgiving_streams() -> Iterator[None]:
    """Let no encoding, no closed pipe and no full disk end in a traceback."""
    codecs.register_error("yazdah", _stand_in)
    for stream, errors in ((sys.stdin, "replace"), (sys.stdout, "yazdah"), (sys.stderr, "yazdah")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)
    try:
        yield
        print(end="", flush=True)
    except OSError as error:
        if not isinstance(error, BrokenPipeError):
            complain(error)
        # Python flushes once more as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        sys.exit(1)


def _is_screen() -> bool:
    return sys.stdout is not None and sys.stdout.isatty() and os.environ.get("TERM") != "dumb"


def _screen() -> "Console":
    """rich knows the classic console of Windows, which would print escape codes as they stand."""
    from rich.console import Console, detect_legacy_windows

    class Screen(Console):
        def on_broken_pipe(self) -> None:
            # rich would exit, and the caller has a saved match to tell of.
            raise BrokenPipeError

    classic = detect_legacy_windows()
    return Screen(force_terminal=True, legacy_windows=classic, color_system="windows" if classic else "256")


def _paint(text: str) -> None:
    from rich.text import Text

    painted = Text(text)
    for card in _CARD.finditer(text):
        # Fixed shades on a white face read the same under light and dark themes.
        painted.stylize(f"color({160 if card[1] in '♦♥' else 16}) on color(231)", *card.span())
    _screen().print(painted, soft_wrap=True)


def say(*lines: str) -> None:
    """Print lines that may hold users' text, with their cards in colour where that is wanted."""
    if not lines:
        return
    text = "\n".join(map(printable, lines))
    if not os.environ.get("NO_COLOR") and (_is_screen() or os.environ.get("FORCE_COLOR")):
        _paint(text)
    else:
        print(text, flush=True)


def complain(message: object) -> None:
    print(f"yazdah: {printable(str(message))}", file=sys.stderr)


def fail(message: object) -> NoReturn:
    """Give up with one line and exit status 1, as `main` does for any YazdahError."""
    complain(message)
    raise typer.Exit(1)


def ask(prompt: str) -> str:
    """One line of input, cut to a length that no answer needs. Raises EOFError when there is no more."""
    print(printable(prompt), end="", flush=True)
    line = rest = sys.stdin.readline(_LINE_LIMIT) if sys.stdin else ""
    while len(rest) == _LINE_LIMIT and not rest.endswith("\n"):
        rest = sys.stdin.readline(_LINE_LIMIT)
    if not line:
        raise EOFError
    if not sys.stdin.isatty():
        say(line.strip())
    return normalised(line).strip()


@contextmanager
def private_screen() -> Iterator[None]:
    """What is shown inside this block is gone afterwards, from the scrollback too."""
    screen = _screen() if _is_screen() else None
    try:
        if screen and screen.set_alt_screen(True):
            screen.clear()
        yield
    finally:
        if screen and not screen.legacy_windows:
            screen.clear()
            screen.set_alt_screen(False)
        elif sys.stdout and sys.stdout.isatty():
            print("\n" * 100, end="", flush=True)
