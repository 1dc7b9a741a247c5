"""A game in numbers, for learning agents. Nothing here checks its input; the adapters do."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from random import Random
from typing import TYPE_CHECKING, Generic, NamedTuple, Protocol, runtime_checkable

from yazdah.cards import Card
from yazdah.core.dealing import Deck
from yazdah.core.options import Options
from yazdah.core.protocols import Move_co, MoveT, OptionsT, RoundT, ViewT
from yazdah.support.typevars import TypeVar

# Every game imports this module, and playing needs no NumPy.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Numbers = NDArray[np.int64]
    Flags = NDArray[np.bool_]

__all__: list[str] = []

Options_co = TypeVar("Options_co", bound=Options, default=Options, covariant=True)
Options_contra = TypeVar("Options_contra", bound=Options, default=Options, contravariant=True)


class Setting(NamedTuple, Generic[Options_co]):
    """All that is settled before a round's first card. Old pickles look for this in `adapters.tree`."""

    game: str
    options: Options_co
    players: int
    number: int
    leader: int
    scores: tuple[int, ...]


class Batch(Protocol):
    """Many games at once. Every array has a row for each, and results are written into the arguments."""

    @property
    def decks(self) -> NDArray[np.int8]: ...
    def reset(self, seeds: NDArray[np.uint64]) -> None: ...
    def first_illegal(self, actions: Numbers) -> int:
        """The first row whose action is illegal, or -1."""

    def step(self, actions: Numbers, gained: Numbers, totals: Numbers, counted: Flags, done: Flags) -> None:
        """Where a round is `counted`, writes its points and the scores by side, and deals the next."""

    def observe(self, observations: NDArray[np.int8], seats: Numbers) -> None: ...
    def list_actions(self, legal: NDArray[np.int16], counts: Numbers) -> int:
        """Returns the length of the longest list, which may not have fitted."""


class Dealing(Protocol[Options_contra, ViewT, Move_co, RoundT]):
    """Rounds built from cards or from views."""

    def odds(self, options: Options_contra, players: int, out: Deck) -> list[tuple[Card, float]]:
        """Each card that can follow those that are `out`, with its probability."""

    def cards_due(self, players: int, state: RoundT | None) -> int:
        """How many cards must be out before the next move."""

    def begin(self, setting: Setting[Options_contra], out: Deck) -> RoundT:
        """A round from its first cards. The order of the others is left open."""

    def supplied(self, state: RoundT, out: Deck) -> RoundT:
        """A later deal's hands from the cards that are out: empty until all that are due have come."""

    def sample_history(self, view: ViewT, rng: Random) -> tuple[Deck, Sequence[Move_co]]:
        """A deck and moves that lead to this view."""

    def in_turn(self, view: ViewT) -> ViewT:
        """The view of a seat that is to act, as it would be if the lowest seat always moved first."""

    def read_view(self, options: Options_contra, players: int, message: Mapping[str, object]) -> ViewT:
        """The view that a state message describes."""


class Codec(Protocol[OptionsT, ViewT, MoveT, RoundT]):
    """A move takes one action or several; `chosen` is those that the seat has made towards its move."""

    action_count: int
    longest_round: int
    dealing: Dealing[OptionsT, ViewT, MoveT, RoundT]
    # Each part's name, shape, and lowest and highest value.
    layout: Sequence[tuple[str, tuple[int, ...], int, int]]

    def name(self, action: int) -> str: ...
    def legal_actions(self, view: ViewT, chosen: Sequence[int]) -> list[int]: ...
    def move_of(self, view: ViewT, chosen: Sequence[int]) -> MoveT | None:
        """None while the move needs more actions."""

    def remembered(self, chosen: tuple[int, ...]) -> tuple[int, ...]:
        """What stays in `chosen` after the move, for the rest of the round, since the view lacks it."""

    def actions_of(self, view: ViewT, move: MoveT) -> tuple[int, ...]: ...
    def observe(self, view: ViewT, chosen: Sequence[int], parts: Mapping[str, NDArray[np.int8]]) -> None:
        """Write into parts that hold zeros."""

    def position_lines(self, view: ViewT, chosen: Sequence[int]) -> list[str]:
        """The position in lines of text, but for the hand and the scores."""

    def history_lines(self, view: ViewT) -> list[str]:
        """What the seat remembers of the round beyond the position."""

    def point_range(self, options: OptionsT) -> tuple[int, int]:
        """Bounds on a side's points for a round."""


@runtime_checkable
class HasCodec(Protocol[OptionsT, ViewT, MoveT, RoundT]):
    def codec(self) -> Codec[OptionsT, ViewT, MoveT, RoundT]: ...


@runtime_checkable
class HasBatch(Protocol[Options_contra]):
    def batch(self, options: Options_contra, players: int, size: int, whole_matches: bool) -> Batch: ...
