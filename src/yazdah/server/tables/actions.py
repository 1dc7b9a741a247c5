"""A request, judged against a table: an event to store, None if there is nothing to do, or a refusal."""

import hashlib
import re
import secrets
import time
from collections.abc import Sequence

from yazdah.core import HUMAN
from yazdah.errors import SetupError
from yazdah.games import find_game, find_level, find_occupant
from yazdah.match import Match
from yazdah.server.tables.table import Event, Seat, Table
from yazdah.server.wire.messages import Fill, Free, Move, NewTable, Swap, checked_name
from yazdah.server.wire.refusals import Refusal, bad_token

__all__: list[str] = []

# No 0, 1, l or o: a link may be read aloud or typed from another screen.
_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
TABLE_ID = re.compile(f"[{_ID_LETTERS}]{{12}}")


def new_table_id() -> str:
    return "".join(secrets.choice(_ID_LETTERS) for _ in range(12))


def new_token() -> str:
    return secrets.token_hex(20)


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def event(kind: str, **details: object) -> Event:
    return {"kind": kind, "at": round(time.time(), 3), **details}


def open_table(request: NewTable, key: str) -> Event:
    match: Match = Match(request.game, len(request.seats), rules=request.rules, options=request.options)
    game = find_game(match.game)
    kinds = [find_occupant(game, typed) for typed in request.seats]
    if HUMAN not in kinds:
        raise SetupError('seats must hold at least one "human"')
    seats = [Seat() if kind == HUMAN else Seat(bot=kind) for kind in kinds]
    seats[kinds.index(HUMAN)] = Seat(checked_name(request.name), key)
    return _opening(match, seats, key, request.clock)


def open_rematch(table: Table, key: str) -> Event:
    return _opening(table.match, table.seats, key, table.clock)


def _opening(match: Match, seats: Sequence[Seat], host: str, clock: int | None) -> Event:
    return event(
        "open",
        game=match.game,
        rules=match.rules,
        options=match.options.as_dict(),
        seats=[{"name": seat.name, "key": seat.key, "bot": seat.bot} for seat in seats],
        host=host,
        clock=clock,
        seed=secrets.token_hex(32),
    )


def own_seat(table: Table, key: str | None) -> int:
    if key is None:
        raise Refusal("not_seated", "a watcher cannot do that")
    place = table.seat_of(key)
    if place is None:
        raise bad_token()
    return place


def seat_to_act(table: Table, key: str | None) -> int:
    place = own_seat(table, key)
    if table.status != "playing":
        raise Refusal("not_now", "the match is over" if table.match.over else "the match has not started")
    if place not in table.match.to_act:
        raise Refusal("wrong_turn", "it is not your turn")
    return place


def check_alone(table: Table) -> None:
    if sum(seat.bot is None for seat in table.seats) > 1:
        raise Refusal("not_now", "there are no hints at a table with other people")


def join(table: Table, key: str, name: str) -> Event | None:
    if table.seat_of(key) is not None:
        return None
    if Seat() not in table.seats:
        raise Refusal("table_full", "every seat at this table is taken")
    return event("join", seat=table.seats.index(Seat()), name=name, key=key)


def ready(table: Table, key: str | None, nonce: str) -> Event | None:
    place = own_seat(table, key)
    return None if table.seats[place].ready else event("ready", seat=place, nonce=nonce)


def move(table: Table, key: str | None, message: Move) -> Event:
    place = seat_to_act(table, key)
    if message.turn != (turn := table.seats[place].turn):
        raise Refusal("wrong_turn", f"that move is for another turn: this seat's turn is {turn}")
    _, meant = table.match.log[-1].state.read_move(message.move, place)
    return event("move", seat=place, move=str(meant))


def back(table: Table, key: str | None) -> Event | None:
    place = own_seat(table, key)
    return event("back", seat=place) if table.seats[place].covered and not table.match.over else None


def rematch(table: Table, key: str | None) -> Event | None:
    own_seat(table, key)
    if not table.match.over:
        raise Refusal("not_now", "the match is not over")
    return None if table.rematch else event("rematch", table=new_table_id())


def arrange(table: Table, key: str | None, message: Swap | Free | Fill) -> Event | None:
    """The host's changes to the waiting room."""
    host = own_seat(table, key)
    if key != table.host:
        raise Refusal("not_host", "only the host can change the seats")
    if table.status != "waiting":
        raise Refusal("not_now", "seats cannot change once the match has started")
    places = message.seats if isinstance(message, Swap) else (message.seat,)
    if not all(0 <= place < len(table.seats) for place in places):
        raise Refusal("bad_request", f"seats run from 0 to {len(table.seats) - 1}")
    if isinstance(message, Swap):
        return event("swap", seats=places) if len(set(places)) > 1 else None
    seat = table.seats[message.seat]
    if isinstance(message, Free):
        if message.seat == host:
            raise Refusal("not_now", "the host cannot free their own seat")
        return None if seat == Seat() else event("free", seat=message.seat)
    if seat.key:
        raise Refusal("not_now", "a person holds that seat: free it first")
    level = find_level(find_game(table.match.game), message.bot)
    return None if seat.bot == level else event("fill", seat=message.seat, bot=level)
