"""What a worker leaves behind as it plays, so that its game can go on if a bot hangs or kills it."""

# mypy: allow-untyped-calls

import ctypes
import gc
import threading
from typing import NamedTuple

from yazdah.support.child import tell_parent

__all__: list[str] = []

NOBODY = -1
_ROOM = 1024


class Lapse(NamedTuple):
    """A seat's bot forfeits, when the game has had so many `moves`."""

    moves: int
    seat: int
    cause: str


class Resumption(NamedTuple):
    """A game as far as it got."""

    moves: tuple[str, ...] = ()
    lapses: tuple[Lapse, ...] = ()


class Slate(ctypes.Structure):
    """Shared memory, since a message for each move would cost as much as a quick bot's move."""

    _fields_ = (
        # The seat whose bot is running, or NOBODY; and a number that tells this question from the last.
        ("seat", ctypes.c_int64),
        ("question", ctypes.c_int64),
        # How many things are going on whose time is not the bot's.
        ("excused", ctypes.c_int64),
        # The game's latest moves, a line each. Earlier ones went to the parent.
        ("moves", ctypes.c_char * _ROOM),
    )


class Trail:
    """The trail of a game that nobody watches."""

    def begin_game(self) -> None: ...
    def asking(self, seat: int) -> None:
        """From now on this seat's bot is running, or NOBODY's."""

    def played(self, move: object) -> None: ...
    def lapsed(self, lapse: Lapse) -> None: ...


class SharedTrail(Trail):
    def __init__(self, slate: Slate) -> None:
        self._slate, self._moves = slate, b""

    def begin_game(self) -> None:
        self._slate.moves = self._moves = b""

    def asking(self, seat: int) -> None:
        self._slate.question += 1
        self._slate.seat = seat

    def played(self, move: object) -> None:
        self._moves += f"{move}\n".encode()
        if len(self._moves) >= _ROOM:
            tell_parent(self._moves)
            self._moves = b""
        self._slate.moves = self._moves

    def lapsed(self, lapse: Lapse) -> None:
        tell_parent(lapse)

    def note_pauses(self) -> None:
        """Say when Numba compiles or loads a kernel, and when Python collects what may be others' garbage."""
        from numba.core import event

        slate = self._slate

        class Listener(event.Listener):
            def on_start(self, _event: object) -> None:
                slate.excused += threading.current_thread() is threading.main_thread()

            def on_end(self, _event: object) -> None:
                slate.excused -= threading.current_thread() is threading.main_thread()

        def collecting(phase: str, _: object) -> None:
            slate.excused += 1 if phase == "start" else -1

        event.register("numba:compiler_lock", Listener())
        gc.callbacks.append(collecting)
