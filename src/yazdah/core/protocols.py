"""What every game and every bot provides.

A game names its own types, as in `Game[PasurOptions, PasurView, PasurMove, PasurRound]`. Code for any game
writes a bare `Game`, `Round`, `View` or `Bot`, and to it a move is an `object` whose `str` is its notation.
"""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Protocol, Self, overload, runtime_checkable

from yazdah.cards import DECK
from yazdah.core.dealing import Deck, Dice, shuffled
from yazdah.core.narration import Names, Turn
from yazdah.core.options import Options
from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.support.typevars import TypeVar

__all__: list[str] = []

Move_co = TypeVar("Move_co", default=object, covariant=True)


class Seen(Protocol):
    """What everyone at the table knows of a round."""

    @property
    def options(self) -> Options: ...
    @property
    def number(self) -> int: ...
    @property
    def leader(self) -> int: ...
    @property
    def to_act(self) -> tuple[int, ...]: ...
    @property
    def scores(self) -> tuple[int, ...]:
        """By side, as the round began."""

    @property
    def points(self) -> tuple[int, ...] | None:
        """By side, once the round is counted."""


class View(Seen, Protocol[Move_co]):
    """What one seat knows of a round. A watcher's `seat` is None."""

    @property
    def seat(self) -> int | None: ...
    @property
    def hand(self) -> Deck: ...
    def legal_moves(self) -> Sequence[Move_co]:
        """Empty unless this seat is to act."""

    def sample(self, rng: Random) -> "Round[View, Move_co]":
        """A full state that gives this view."""


View_co = TypeVar("View_co", bound=View, default=View, covariant=True)
View_contra = TypeVar("View_contra", bound=View, default=View, contravariant=True)


class Round(Seen, Protocol[View_co, Move_co]):
    """One round with every card known. Immutable: `play` returns the next state."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning sides, if this round has ended the match."""

    def read_move(self, move: object, seat: int | None = None) -> tuple[int, Move_co]:
        """The seat and the legal move that a move or its text stands for. Anything else is a MoveError."""

    def play(self, move: object, seat: int | None = None) -> Self: ...
    def view(self, seat: int | None) -> View_co: ...


OptionsT = TypeVar("OptionsT", bound=Options, default=Options)
ViewT = TypeVar("ViewT", bound=View, default=View)
MoveT = TypeVar("MoveT", default=object)
RoundT = TypeVar("RoundT", bound=Round, default=Round)
Round_contra = TypeVar("Round_contra", bound=Round, default=Round, contravariant=True)


class Bot(Protocol[View_contra, Move_co]):
    """A player that sees one seat's view and nothing else."""

    def choose(self, view: View_contra, rng: Random) -> Move_co:
        """One of the view's legal moves. The same view and `rng` give the same move."""


@runtime_checkable
class CanHurry(Protocol[View_contra, Move_co]):
    """A bot that can think less, as a busy server asks it to."""

    def hurried(self, share: float) -> Bot[View_contra, Move_co]:
        """The same bot with that share of its sampling budget: over 0, and at most 1."""


def checked_share(share: float) -> float:
    if not 0 < share <= 1:
        raise coded(SetupError, "budget_share", given=share)
    return share


class Narrator(Protocol[View_contra, MoveT]):
    """`names` go by seat. The first three methods get a watcher's view, so anyone may read their lines."""

    help: str

    def opening(self, view: View_contra, names: Names) -> list[str]:
        """A round that has just been dealt."""

    def move(self, view: View_contra, names: Names, seat: int) -> list[str]:
        """The move that `seat` has just made."""

    def ending(self, view: View_contra, names: Names) -> list[str]:
        """How a counted round came to its points."""

    def describe(self, move: MoveT) -> str:
        """A move in words."""

    def turn(self, view: View_contra, names: Names) -> Turn[MoveT]: ...


@runtime_checkable
class Game(Protocol[OptionsT, ViewT, MoveT, RoundT]):
    """A game, as the rest of the program sees it. `extras.py` and `codec.py` hold what it may add."""

    name: str
    title: str
    other_names: Mapping[str, tuple[str, ...]] = {}
    """What else people call the game, a preset or a level, by its standard name."""
    seat_counts: tuple[int, ...]
    presets: Mapping[str, OptionsT]
    """Every game has "basic", the default."""
    levels: tuple[str, ...]
    """Weakest first. Every game begins with "random" and "easy", which must play without compiling."""
    suggestion_is_advice: bool
    """Whether a suggested move is an edge over the others, rather than help with moves too many to list."""
    narrator: Narrator[ViewT, MoveT]

    def sides(self, options: OptionsT, players: int) -> tuple[int, ...]:
        """The side of each seat."""
        return tuple(range(players))

    def shuffle(self, options: OptionsT, players: int, dice: Dice) -> Deck:
        """A deck in the order in which the cards come out, after the opening procedure."""
        return tuple(shuffled(DECK, dice))

    # The first form holds a game's round to its view and its move.
    @overload
    def deal(self, options: OptionsT, players: int, deck: Deck, previous: None) -> Round[ViewT, MoveT]: ...
    @overload
    def deal(self, options: OptionsT, players: int, deck: Deck, previous: RoundT) -> RoundT:
        """The round after `previous`, which is None for the first."""

    def bot(self, level: str) -> Bot[ViewT, MoveT]: ...

    def describe_round(self, view: ViewT) -> Mapping[str, object]:
        """The part of a view that every seat shares, for the wire."""

    def describe_seat(self, view: ViewT | None) -> Mapping[str, object]:
        """The rest of a view, for the wire; with None, the same keys before any deal."""
