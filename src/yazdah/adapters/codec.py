"""What a game's `codec()` provides. Nothing in it checks its input; the adapters do."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from typing import Any, Protocol

from numpy.typing import NDArray

from yazdah.cards import Card
from yazdah.core import Round
from yazdah.core.dealing import Deck
from yazdah.games import GAMES

__all__: list[str] = []

Array = NDArray[Any]


class Tables(Protocol):
    """Many games at once. Every array has a row for each, and results are written into the arguments."""

    @property
    def decks(self) -> Array: ...
    def reset(self, seeds: Array) -> None: ...
    def first_illegal(self, actions: Array) -> int:
        """The first row whose action is illegal, or -1."""

    def step(self, actions: Array, gained: Array, totals: Array, counted: Array, done: Array) -> None:
        """Where a round is `counted`, writes its points and the scores by side, and deals the next."""

    def observe(self, observations: Array, seats: Array) -> None: ...
    def list_actions(self, legal: Array, counts: Array) -> int:
        """Returns the length of the longest list, which may not have fitted."""


class Dealing(Protocol):
    """Rounds built from cards or from views. A game's `dealing` module is one."""

    def odds(self, options: Any, players: int, out: Deck) -> list[tuple[Card, float]]:
        """Each card that can follow those that are `out`, with its probability."""

    def cards_due(self, players: int, state: Any | None) -> int:
        """How many cards must be out before the next move."""

    def begin(
        self, options: Any, players: int, out: Deck, number: int, leader: int, scores: tuple[int, ...]
    ) -> Round:
        """A round from its first cards. The order of the others is left open."""

    def supplied(self, state: Any, out: Deck) -> Round:
        """A later deal's hands from the cards that are out: empty until all that are due have come."""

    def imagine(self, view: Any, rng: Random) -> tuple[Deck, Sequence[Any]]:
        """A deck and moves that lead to this view."""

    def in_turn(self, view: Any) -> Any:
        """The view of a seat that is to act, as it would be if the lowest seat always moved first."""

    def read_view(self, options: Any, players: int, message: Mapping[str, Any]) -> Any:
        """The view that a state message describes."""


class Codec(Protocol):
    """A move takes one action or several; `chosen` is those that the seat has made towards its move."""

    action_count: int
    longest_round: int
    dealing: Dealing
    # Each part's name, shape, and lowest and highest value.
    layout: Sequence[tuple[str, tuple[int, ...], int, int]]

    def name(self, action: int) -> str: ...
    def legal_actions(self, view: Any, chosen: Sequence[int]) -> list[int]: ...
    def move_of(self, view: Any, chosen: Sequence[int]) -> Any | None:
        """None while the move needs more actions."""

    def remembered(self, chosen: tuple[int, ...]) -> tuple[int, ...]:
        """What stays in `chosen` after the move, for the rest of the round, since the view lacks it."""

    def actions_of(self, view: Any, move: Any) -> tuple[int, ...]: ...
    def observe(self, view: Any, chosen: Sequence[int], parts: Mapping[str, Array]) -> None:
        """Write into parts that hold zeros."""

    def picture(self, view: Any, chosen: Sequence[int]) -> list[str]:
        """The position in lines of text, but for the hand and the scores."""

    def past(self, view: Any) -> list[str]:
        """What the seat remembers of the round beyond its `picture`."""

    def point_range(self, options: Any) -> tuple[int, int]:
        """Bounds on a side's points for a round."""

    def batch(self, options: Any, players: int, size: int, whole_matches: bool) -> Tables: ...


@cache
def codec_of(game: str) -> Codec:
    codec: Codec = GAMES[game].codec()  # type: ignore[attr-defined]
    return codec


def described(codec: Codec, view: Any, chosen: Sequence[int], past: bool = False) -> str:
    """A view as text. With `past`, it leaves out nothing that the seat has seen or done in the round."""
    lines = [f"Round {view.number}, seat {view.leader} leads, scores {list(view.scores)}"]
    if view.seat is not None:
        lines.append(f"Seat {view.seat} holds {' '.join(card.pretty for card in view.hand) or 'nothing'}")
    lines += codec.picture(view, chosen)
    if past:
        lines += codec.past(view)
    if view.points:
        lines.append(f"Points: {list(view.points)}")
    return "\n".join(lines)
