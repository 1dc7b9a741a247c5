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

    kind: Required[_Seating | _Playing | Literal["played"]]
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
    text: str
    line: str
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


def erased(opening: Opening, events: Sequence[Event], player: str) -> tuple[Opening, list[Event]]:
    """A table's log without a player, their names and their words. It adds up to the same match."""
    keys = {seat["key"] for seat in opening["seats"] if player in seat.get("players", ())}
    keys |= {event["key"] for event in events if event.get("player") == player}

    def erased_seat(seat: StoredSeat) -> StoredSeat:
        return {
            **seat,
            "name": None,
            "players": [other for other in seat.get("players", ()) if other != player],
        }

    def erased_event(event: Event) -> Event:
        rest = event.copy()
        rest.pop("name", None)
        rest.pop("text", None)
        if rest.get("player") == player:
            del rest["player"]
        return rest

    seats = [erased_seat(seat) if seat["key"] in keys else seat for seat in opening["seats"]]
    return {**opening, "seats": seats}, [
        erased_event(each) if each.get("key") in keys else each for each in events
    ]
