"""What is stored of a table, for good: each kind of event must keep its meaning in every release."""

from collections.abc import Mapping, Sequence
from typing import Literal, Required, TypedDict

from yazdah.core.options import OptionValue

__all__: list[str] = []


class StoredSeat(TypedDict):
    name: str | None
    key: str | None
    """The hash of the seat's token."""
    bot: str | None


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


class Event(TypedDict, total=False):
    """Any later one. `Table.advanced` adds `at`, and the `decks` of the rounds that it led to."""

    kind: Required[Literal["join", "ready", "swap", "free", "fill", "move", "cover", "back", "rematch"]]
    at: float
    decks: Sequence[str]
    seat: int
    seats: Sequence[int]
    name: str
    key: str
    bot: str
    nonce: str
    move: str
    covered: bool
    table: str
