"""What only some games have. A game lists those that it has as bases, and a caller asks `isinstance`."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Protocol, runtime_checkable

from yazdah.analysis import MoveValue, Reason, Weighing
from yazdah.core.dealing import Deck
from yazdah.core.notes import Notes, Start
from yazdah.core.protocols import (
    Bot,
    Move_co,
    MoveT,
    OptionsT,
    Round,
    Round_contra,
    Seen,
    View_co,
    View_contra,
    ViewT,
)
from yazdah.support.typevars import TypeVar

__all__: list[str] = []

_Move_contra = TypeVar("_Move_contra", default=object, contravariant=True)


@runtime_checkable
class HasRealTable(Protocol[OptionsT, Round_contra]):
    """A game whose rounds can be written down without their decks, and led by any seat."""

    def leader_after(self, options: OptionsT, players: int, previous: Seen) -> int | None:
        """None if `previous` is just its points, and they do not tell."""

    def dealt(self, start: Start[OptionsT], deck: Deck) -> Round: ...

    def from_notes(self, start: Start[OptionsT], notes: Notes) -> tuple[Deck, Round]:
        """The round before its first move. If it is `PartlyKnown`, the deck is empty."""

    def notes_of(self, state: Round_contra) -> Notes:
        """What to write beside the moves of a round that came from notes."""

    def check_points(self, start: Start[OptionsT], points: Sequence[int]) -> None:
        """They may be a round's, or a whole score so far."""

    def winners(self, start: Start[OptionsT], scores: Sequence[int]) -> tuple[int, ...]:
        """The winning sides, if the round ends the match with these scores."""


@runtime_checkable
class HasPlays(Protocol[View_contra]):
    """A game whose round, on the wire, has a list of `plays` that only grows."""

    def describe_round_from(self, view: View_contra, first_play: int) -> Mapping[str, object]:
        """As `describe_round`, less the plays before `first_play`, which the caller has already."""


@runtime_checkable
class HasSolver(Protocol[Move_co, Round_contra]):
    solvable: str
    """What can be solved, in words."""

    def solve(self, state: Round_contra) -> tuple[int, Move_co]:
        """The round's margin for the side to act and a best move, with every card known; or a YazdahError."""


Ask = Callable[[int, ViewT], Mapping[MoveT, float]]
"""The chances of the moves that a bot would have made at this place in the round, given another view."""


@runtime_checkable
class HasLuck(Protocol[View_co, MoveT, Round_contra]):
    def luck(
        self,
        first: Round_contra,
        moves: Sequence[MoveT],
        rng: Random,
        chances: Sequence[Mapping[MoveT, float] | None] = (),
        asks: Sequence[Ask[View_co, MoveT] | None] = (),
        imagine: int = 0,
    ) -> tuple[float, ...]:
        """From a round as dealt and its moves: by side, what the cards were worth in margin.

        The margin is over the mean opponent. The expectation is zero whatever the bots do.
        `chances` go by move: those that it was drawn from, if any. That draw is luck too.
        `asks` go by seat. With them, so many hands that a seat might have held take out more luck.
        """


@runtime_checkable
class HasFortunes(Protocol[Round_contra]):
    def fortunes(self, counted: Round_contra) -> tuple[float, ...]:
        """By side, about how many points its cards were worth to anyone. It needs no kernels."""


@runtime_checkable
class HasResponder(Protocol[ViewT, MoveT]):
    def responder(self, faced: Bot[ViewT, MoveT]) -> Bot[ViewT, MoveT]:
        """For two players: a bot that knows how `faced` plays and makes the most of it; or a SetupError."""


@runtime_checkable
class HasBaselines(Protocol[ViewT, MoveT]):
    baselines: Mapping[str, Callable[[], Bot[ViewT, MoveT]]]
    """Bots that the arena knows by name and that are no levels: they are there to be measured against."""


class Analyst(Protocol[View_contra, MoveT, Round_contra]):
    unit: str
    """What a loss is counted in."""
    least_mistake: float
    """The smallest loss that is worth a player's attention."""

    @property
    def engine(self) -> str:
        """A short name that changes whenever the verdicts do. A game's first is "NAME-1"."""

    def weigh(self, view: View_contra, played: MoveT, rng: Random) -> Weighing[MoveT]:
        """The view's moves on the same sampled worlds, with the most care spent on the one played."""

    def why_worse(
        self, view: View_contra, played: MoveValue[MoveT], best: MoveValue[MoveT], rng: Random
    ) -> Reason:
        """Values that have a `win_loss` were judged by it."""

    def why_good(
        self, view: View_contra, value: MoveValue[MoveT], rng: Random, rivals: Sequence[MoveValue[MoveT]] = ()
    ) -> Reason:
        """What to say with a hint: how it beats the first of `rivals` of which there is something to say."""

    def win_chances(self, counted: Seen, players: int) -> tuple[float, ...]:
        """By side, the chance of winning the match after a round that did not end it."""

    def luck(self, state: Round_contra) -> int | None:
        """If cards have just been dealt and the round can be solved: side 0's margin with the best play.

        This and `final_value` alone see every card, and no move is judged by them.
        """

    def final_value(self, state: Round_contra, move: MoveT) -> int | None:
        """On the scale of `luck`, after the last move that was made in a round."""


@runtime_checkable
class HasAnalyst(Protocol[View_contra, MoveT, Round_contra]):
    def analyst(self) -> Analyst[View_contra, MoveT, Round_contra]: ...


@runtime_checkable
class HasPuzzles(Protocol[View_contra, _Move_contra]):
    themes: tuple[str, ...]
    """The codes of what a mistake can teach."""
    puzzle_file: Path

    def themes_of(
        self, view: View_contra, best: _Move_contra, worse: _Move_contra, reason: Reason
    ) -> tuple[str, ...]:
        """What to learn from `worse`, given the review's reason: the most telling first, and never none."""

    def posed(self, view: View_contra) -> list[str]:
        """A puzzle's position in plain text, with all that its answer rests on."""
