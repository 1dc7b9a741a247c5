"""Opening a table, who sits where, and whose seat it is."""

import re
from collections.abc import Sequence
from random import Random

from yazdah.core import HUMAN
from yazdah.errors import SetupError
from yazdah.faults import coded
from yazdah.games import find_game, find_level, find_occupant
from yazdah.match import Match
from yazdah.server.tables.actions import check_places, own_seat
from yazdah.server.tables.events import Event, Opening, StoredSeat
from yazdah.server.tables.names import checked_name, shown_names
from yazdah.server.tables.table import Table
from yazdah.server.wire.messages import Fill, Free, NewTable, Swap
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

# No 0, 1, l or o: a link may be read aloud or typed from another screen.
_ID_LETTERS = "abcdefghijkmnpqrstuvwxyz23456789"
TABLE_ID = re.compile(f"[{_ID_LETTERS}]{{12}}")
_PLAYERS_A_SEAT = 8


def new_table_id(rng: Random) -> str:
    return "".join(rng.choice(_ID_LETTERS) for _ in range(12))


def open_table(request: NewTable, person: str, player: str | None, now: float, rng: Random) -> Opening:
    match: Match = Match(request.game, len(request.seats), rules=request.rules, options=request.options)
    game = find_game(match.game)
    kinds = [find_occupant(game, typed) for typed in request.seats]
    if HUMAN not in kinds:
        raise coded(SetupError, "no_human")
    seats = [StoredSeat(name=None, key=None, bot=None if kind == HUMAN else kind) for kind in kinds]
    players = [player] if player else []
    seats[kinds.index(HUMAN)] = StoredSeat(
        name=checked_name(request.name), key=person, bot=None, players=players
    )
    return opening_of(match, seats, person, request.clock, now, rng)


def open_rematch(table: Table, person: str, now: float, rng: Random) -> Opening:
    """The seat of someone who left, or deleted themselves, is free."""
    seats = [
        StoredSeat(
            name=seat.name and name,
            key=seat.token_hash,
            bot=None,
            number=seat.number,
            players=seat.players,
            link=seat.link_hash,
            # While the link or its player opens the seat, its owner must go on being told.
            linked_by=seat.linked_by if seat.link_hash or len(seat.players) > 1 else None,
        )
        if seat.staying and seat.name is not None
        else StoredSeat(name=None, key=None, bot=seat.bot, number=seat.number)
        for name, seat in zip(shown_names(table.seats), table.seats, strict=True)
    ]
    opening = opening_of(table.match, seats, person, table.clock, now, rng)
    return {**opening, "follows": table.id, "strangers": table.strangers}


def opening_of(
    match: Match, seats: Sequence[StoredSeat], host: str, clock: int | None, now: float, rng: Random
) -> Opening:
    return Opening(
        kind="open",
        at=round(now, 3),
        game=match.game,
        rules=match.rules,
        options=match.options.as_dict(),
        seats=seats,
        host=host,
        clock=clock,
        seed=rng.randbytes(32).hex(),
        rated=True,
    )


def rematch(table: Table, person: str | None, rng: Random) -> Event | None:
    seat = table.seats[own_seat(table, person)]
    if not table.match.over:
        raise Refusal("not_now", "the match is not over")
    if not seat.staying or seat.name is None:
        raise Refusal("not_now", "you have left this table")
    return None if table.rematch else Event(kind="rematch", table=new_table_id(rng))


def join(table: Table, person: str, player: str | None, name: str) -> Event | None:
    if table.opened_by({person, player}):
        return None
    for place, seat in enumerate(table.seats):
        if seat.free:
            event = Event(kind="join", seat=place, name=name, key=person)
            return {**event, "player": player} if player else event
    raise Refusal("table_full", "every seat at this table is taken")


def arrange(table: Table, person: str | None, message: Swap | Free | Fill) -> Event | None:
    """The host's changes to the waiting room."""
    host = own_seat(table, person)
    if table.stand_in:
        raise Refusal("not_now", "the seats of a quick match cannot be changed")
    if person != table.host:
        raise Refusal("not_host", "only the host can change the seats")
    if table.status != "waiting":
        raise Refusal("not_now", "seats cannot change once the match has started")
    places = message.seats if isinstance(message, Swap) else (message.seat,)
    check_places(table, *places)
    if isinstance(message, Swap):
        return Event(kind="swap", seats=places) if len(set(places)) > 1 else None
    seat = table.seats[message.seat]
    if isinstance(message, Free):
        if message.seat == host:
            raise Refusal("not_now", "the host cannot free their own seat")
        return None if seat.free else Event(kind="free", seat=message.seat)
    if seat.token_hash:
        raise Refusal("not_now", "a person holds that seat: free it first")
    level = find_level(find_game(table.match.game), message.bot)
    return None if seat.bot == level else Event(kind="fill", seat=message.seat, bot=level)


def adopt(table: Table, player: str, token_hash: str, share: bool) -> Event | None:
    """Give a player the seat that a token opens. Another player's seat takes `share`, or its fresh link."""
    seat = table.opened_by({token_hash})
    if not seat or not seat.token_hash:
        return None
    if player not in seat.players and (table.opened_by({player}) or len(seat.players) >= _PLAYERS_A_SEAT):
        return None
    event = Event(kind="adopt", seat=table.seats.index(seat), key=seat.token_hash, player=player)
    if token_hash == seat.link_hash:
        return {**event, "link": token_hash}
    return event if not seat.players or (share and player not in seat.players) else None


def rename(table: Table, player: str, name: str) -> Event | None:
    seat = table.opened_by({player})
    if not seat or not seat.token_hash or seat.name == name or table.match.over:
        return None
    return Event(kind="rename", seat=table.seats.index(seat), key=seat.token_hash, name=name)


def forget(table: Table, player: str) -> Event | None:
    seat = table.opened_by({player})
    if not seat or not seat.token_hash:
        return None
    return Event(kind="forget", seat=table.seats.index(seat), key=seat.token_hash, player=player)
