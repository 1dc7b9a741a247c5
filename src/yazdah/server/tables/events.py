"""What is stored of a table, for good: each kind of event must keep its meaning in every release."""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, Required, TypedDict

from yazdah.core.options import OptionValue

__all__: list[str] = []


class StoredSeat(TypedDict):
    name: str | None
    key: str | None
    """The hash of the seat's token."""
    bot: str | None
    number: NotRequired[int]
    players: NotRequired[Sequence[str]]
    link: NotRequired[str | None]
    linked_by: NotRequired[str | None]


class Opening(TypedDict):
    """A table's first event."""

    kind: Literal["open"]
    at: float
    game: str
    rules: str
    options: Mapping[str, OptionValue]
    seats: Sequence[StoredSeat]
    host: str
    clock: int | None
    seed: str
    follows: NotRequired[str]
    rated: NotRequired[bool]
    """Missing from the tables of releases that had no ratings."""
    strangers: NotRequired[bool]
    stand_in: NotRequired[str]
    """In a quick match, the level that replaces whoever does not get ready."""
    on_device: NotRequired[bool]
    """The match was played with no server, and one event tells all of it. It has no seed."""


class PlayedRound(TypedDict):
    deck: str
    moves: Sequence[str]
    hinted: Sequence[int]


_Seating = Literal["join", "swap", "free", "fill", "replace", "host", "adopt", "relink", "rename", "forget"]
_Playing = Literal["ready", "move", "hint", "cover", "back", "leave", "resign", "rematch", "chat", "lapse"]


class Event(TypedDict, total=False):
    """Any later one. `Table.advanced` adds `at`, `outage`, and the `decks` of the rounds that it led to."""

    kind: Required[_Seating | _Playing | Literal["played", "unsay"]]
    at: float
    outage: float
    """The server's seconds of outage until then, which clocks leave out."""
    decks: Sequence[str]
    seat: int
    seats: Sequence[int]
    key: str
    """The seat's token's hash, in every event that holds a person's words or player."""
    player: str
    name: str | None
    """Empty where the host has removed it."""
    text: str
    line: str
    number: int
    """Of the line of chat that the host has removed."""
    bot: str
    nonce: str
    move: str
    covered: bool
    resigned: bool
    """On leaving a match of more than two sides."""
    by: str
    """The person who did it for another's seat."""
    link: str
    table: str
    rounds: Sequence[PlayedRound]
    """A whole match, which `seat` resigned if that is given."""
