"""Everything that Yazdah refuses, each with a one-line reason."""

from collections.abc import Mapping, Sequence

__all__ = [
    "AmbiguousMoveError",
    "DealError",
    "IllegalMoveError",
    "MalformedMoveError",
    "MoveError",
    "RecordError",
    "SetupError",
    "YazdahError",
]


class YazdahError(ValueError):
    """The base of all errors that bad input causes."""

    code: str | None = None
    """What went wrong, for a program. None where there is only the message."""
    values: Mapping[str, object] = {}
    """What the message mentions, as values that JSON can hold."""


class SetupError(YazdahError):
    """An unknown game, preset, option, level or seat, or a value out of range."""


class DealError(YazdahError):
    """A deck that the rules cannot produce, or a deal at the wrong time."""


class RecordError(YazdahError):
    """A record that cannot be read or replayed."""


class MoveError(YazdahError):
    """A move was refused, and nothing changed."""


class MalformedMoveError(MoveError):
    """The text is not a move at all."""


class IllegalMoveError(MoveError):
    """The move is well formed, but the rules forbid it here."""


class AmbiguousMoveError(MoveError):
    """The text could mean any of `moves`."""

    def __init__(self, message: str, moves: Sequence[object] = ()) -> None:
        super().__init__(message)
        self.moves = tuple(moves)
