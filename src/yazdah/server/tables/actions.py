"""A request, judged against a table: an event to store, None if there is nothing to do, or a refusal."""

import hashlib
import re
import secrets
from collections.abc import Container, Sequence
from random import Random

from yazdah.core import HUMAN
from yazdah.errors import SetupError
from yazdah.games import find_game, find_level, find_occupant
from yazdah.match import Match
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.table import Seat, Table
from yazdah.server.wire.messages import Fill, Free, Move, NewTable, Swap, checked_name
from yazdah.server.wire.refusals import Refusal, bad_token

__all__: list[str] = []

# No 0, 1, l or o: a link may be read aloud or typed from another screen.
_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
TABLE_ID = re.compile(f"[{_ID_LETTERS}]{{12}}")
# Players cannot be late while the server is away: they get this long to come back.
_RECONNECT_SECONDS = 30


def new_table_id(rng: Random) -> str:
    return "".join(rng.choice(_ID_LETTERS) for _ in range(12))


def new_token() -> str:
    return secrets.token_hex(20)


def hash_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def open_table(request: NewTable, credential: str, now: float, rng: Random) -> Opening:
    match: Match = Match(request.game, len(request.seats), rules=request.rules, options=request.options)
    game = find_game(match.game)
    kinds = [find_occupant(game, typed) for typed in request.seats]
    if HUMAN not in kinds:
        raise SetupError('seats must hold at least one "human"')
    seats = [Seat() if kind == HUMAN else Seat(bot=kind) for kind in kinds]
    seats[kinds.index(HUMAN)] = Seat(checked_name(request.name), credential)
    return _opening(match, seats, credential, request.clock, now, rng)


def open_rematch(table: Table, credential: str, now: float, rng: Random) -> Opening:
    return _opening(table.match, table.seats, credential, table.clock, now, rng)


def _opening(
    match: Match, seats: Sequence[Seat], host: str, clock: int | None, now: float, rng: Random
) -> Opening:
    return Opening(
        kind="open",
        at=round(now, 3),
        game=match.game,
        rules=match.rules,
        options=match.options.as_dict(),
        seats=[{"name": seat.name, "key": seat.token_hash, "bot": seat.bot} for seat in seats],
        host=host,
        clock=clock,
        seed=rng.randbytes(32).hex(),
    )


def own_seat(table: Table, credential: str | None) -> int:
    if credential is None:
        raise Refusal("not_seated", "a watcher cannot do that")
    place = table.seat_of(credential)
    if place is None:
        raise bad_token()
    return place


def seat_to_act(table: Table, credential: str | None) -> int:
    place = own_seat(table, credential)
    if table.status != "playing":
        raise Refusal("not_now", "the match is over" if table.match.over else "the match has not started")
    if place not in table.match.to_act:
        raise Refusal("wrong_turn", "it is not your turn")
    return place


def check_alone(table: Table) -> None:
    if sum(seat.bot is None for seat in table.seats) > 1:
        raise Refusal("not_now", "there are no hints at a table with other people")


def seat_for_suggestion(table: Table, credential: str | None) -> int:
    place = seat_to_act(table, credential)
    if find_game(table.match.game).suggestion_is_advice:
        check_alone(table)
    return place


def join(table: Table, credential: str, name: str) -> Event | None:
    if table.seat_of(credential) is not None:
        return None
    if Seat() not in table.seats:
        raise Refusal("table_full", "every seat at this table is taken")
    return Event(kind="join", seat=table.seats.index(Seat()), name=name, key=credential)


def ready(table: Table, credential: str | None, nonce: str) -> Event | None:
    place = own_seat(table, credential)
    return None if table.seats[place].ready else Event(kind="ready", seat=place, nonce=nonce)


def move(table: Table, credential: str | None, message: Move) -> Event:
    place = seat_to_act(table, credential)
    if message.turn != (turn := table.seats[place].turn):
        raise Refusal("wrong_turn", f"that move is for another turn: this seat's turn is {turn}")
    _, meant = table.match.log[-1].state.read_move(message.move, place)
    return Event(kind="move", seat=place, move=str(meant))


def bot_move(table: Table, seen: Table, place: int, chosen: str) -> Event | None:
    """The move that a bot chose at the table as it was then `seen`, unless that seat has changed since."""
    seat = seen.seats[place]
    if table.seats[place] != seat or place not in table.bots_to_act:
        return None
    return Event(kind="move", seat=place, move=chosen, covered=seat.covered)


def cover_late_seat(
    table: Table, now: float, serving_since: float, present: Container[str | None]
) -> Event | None:
    if table.deadline is None or table.clock is None:
        return None
    if now < max(table.deadline, serving_since + min(table.clock, _RECONNECT_SECONDS)):
        return None
    late = [place for place in table.match.to_act if place not in table.bots_to_act]
    # The absent go first, since the last person's seat is never taken.
    return Event(kind="cover", seat=min(late, key=lambda place: table.seats[place].token_hash in present))


def back(table: Table, credential: str | None) -> Event | None:
    place = own_seat(table, credential)
    return Event(kind="back", seat=place) if table.seats[place].covered and not table.match.over else None


def rematch(table: Table, credential: str | None, rng: Random) -> Event | None:
    own_seat(table, credential)
    if not table.match.over:
        raise Refusal("not_now", "the match is not over")
    return None if table.rematch else Event(kind="rematch", table=new_table_id(rng))


def arrange(table: Table, credential: str | None, message: Swap | Free | Fill) -> Event | None:
    """The host's changes to the waiting room."""
    host = own_seat(table, credential)
    if credential != table.host:
        raise Refusal("not_host", "only the host can change the seats")
    if table.status != "waiting":
        raise Refusal("not_now", "seats cannot change once the match has started")
    places = message.seats if isinstance(message, Swap) else (message.seat,)
    if not all(0 <= place < len(table.seats) for place in places):
        raise Refusal("bad_request", f"seats run from 0 to {len(table.seats) - 1}")
    if isinstance(message, Swap):
        return Event(kind="swap", seats=places) if len(set(places)) > 1 else None
    seat = table.seats[message.seat]
    if isinstance(message, Free):
        if message.seat == host:
            raise Refusal("not_now", "the host cannot free their own seat")
        return None if seat == Seat() else Event(kind="free", seat=message.seat)
    if seat.token_hash:
        raise Refusal("not_now", "a person holds that seat: free it first")
    level = find_level(find_game(table.match.game), message.bot)
    return None if seat.bot == level else Event(kind="fill", seat=message.seat, bot=level)
