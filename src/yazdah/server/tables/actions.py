"""Playing at a table.

Here, as in `seating`, `absence` and `chat`, a request is judged against a table: the result is an event to
store, None if there is nothing to do, or a refusal. `person` is the hash of the asker's seat's token.
"""

from yazdah.games import find_game
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.messages import Move
from yazdah.server.wire.refusals import Refusal, bad_token

__all__: list[str] = []


def own_seat(table: Table, person: str | None) -> int:
    if person is None:
        raise Refusal("not_seated", "a watcher cannot do that")
    place = table.seat_of(person)
    if place is None:
        raise bad_token()
    return place


def check_places(table: Table, *places: int) -> None:
    if not all(0 <= place < len(table.seats) for place in places):
        raise Refusal("bad_request", f"seats run from 0 to {len(table.seats) - 1}")


def seat_to_act(table: Table, person: str | None) -> int:
    place = own_seat(table, person)
    if table.status != "playing":
        raise Refusal("not_now", "the match is over" if table.match.over else "the match has not started")
    if place not in table.match.to_act:
        raise Refusal("wrong_turn", "it is not your turn")
    return place


def check_alone(table: Table) -> None:
    if table.in_company:
        raise Refusal("not_now", "there are no hints at a table with other people")


def check_friends(table: Table, what: str) -> None:
    if table.strangers:
        raise Refusal("not_now", f"a quick match has no {what}")


def seat_for_suggestion(table: Table, person: str | None) -> int:
    place = seat_to_act(table, person)
    if find_game(table.match.game).suggestion_is_advice:
        check_alone(table)
    return place


def ready(table: Table, person: str | None, nonce: str) -> Event | None:
    """A nonce that is bound to an earlier seating is ignored: the state that ended it is on its way."""
    place = own_seat(table, person)
    if table.status != "waiting" or table.seats[place].nonce or not table.takes_nonce(place, nonce):
        return None
    return Event(kind="ready", seat=place, nonce=nonce)


def move(table: Table, person: str | None, message: Move) -> Event:
    place = seat_to_act(table, person)
    if message.turn != (turn := table.seats[place].turn):
        raise Refusal("wrong_turn", f"that move is for another turn: this seat's turn is {turn}")
    _, meant = table.match.log[-1].state.read_move(message.move, place)
    return Event(kind="move", seat=place, move=str(meant))


def hint(table: Table, place: int, turn: int) -> Event | None:
    """Nothing if that turn has passed, or has had one."""
    seat = table.seats[place]
    wanted = place in table.match.to_act and seat.turn == turn and not seat.hinted
    return Event(kind="hint", seat=place) if wanted else None


def bot_move(table: Table, seen: Table, place: int, chosen: str) -> Event | None:
    """The move that a bot chose at the table as it was then `seen`, unless that seat has changed since."""
    seat = seen.seats[place]
    if table.seats[place] != seat or place not in table.bots_to_act:
        return None
    return Event(kind="move", seat=place, move=chosen, covered=bool(seat.cover))


def leave(table: Table, person: str | None) -> Event | None:
    place = own_seat(table, person)
    if table.status == "waiting":
        return Event(kind="free", seat=place)
    return Event(kind="leave", seat=place) if table.seats[place].staying and not table.match.over else None


def resign(table: Table, person: str | None) -> Event | None:
    if table.status == "playing" and len(set(table.match.sides)) == 2:
        return Event(kind="resign", seat=own_seat(table, person))
    event = leave(table, person)
    return {**event, "resigned": True} if event and table.status == "playing" else event
