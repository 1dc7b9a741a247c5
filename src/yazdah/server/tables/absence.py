"""Going on without someone, and letting them back in.

`absences` holds the seconds for which each person has been disconnected; whoever is connected is not in it.
"""

from collections.abc import Mapping

from yazdah.server.tables.actions import check_friends, check_places, own_seat
from yazdah.server.tables.events import Event
from yazdah.server.tables.seats import Seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

Absences = Mapping[str | None, float]
AWAY_SECONDS = 60
LONG_AWAY_SECONDS = 300
# A process that has only just loaded a table has yet to hear who is connected to the others.
_UNSURE_SECONDS = 5


def may_cover(table: Table, seat: Seat, absences: Absences) -> bool:
    return seat.awaited and absences.get(seat.token_hash, 0) >= AWAY_SECONDS and not table.match.over


def may_relink(table: Table, seat: Seat, absences: Absences) -> bool:
    long_away = absences.get(seat.token_hash, 0) >= LONG_AWAY_SECONDS
    return seat.staying and long_away and not (table.match.over or table.strangers)


def cover(table: Table, person: str | None, place: int, absences: Absences) -> Event | None:
    """The host of a waiting room need not wait, since they could as well free the seat."""
    own_seat(table, person)
    check_places(table, place)
    seat = table.seats[place]
    if seat.cover and not seat.awaited:
        return None
    hosting = table.status == "waiting" and person == table.host and seat.token_hash in absences
    if not ((hosting and not table.stand_in) or may_cover(table, seat, absences)):
        raise Refusal("not_now", f"a bot can play only for a person who has been away for {AWAY_SECONDS} s")
    return Event(kind="cover", seat=place, by=person or "")


def cover_late_seat(table: Table, play_time: float, absences: Absences) -> Event | None:
    """Of several, the absent go first, since the last person's seat is never taken."""
    late = [place for place, deadline in enumerate(table.deadlines) if deadline and deadline <= play_time]
    away = {place: absences.get(table.seats[place].token_hash, -1) for place in late}
    if not late or (len(late) > 1 and all(0 <= seconds < _UNSURE_SECONDS for seconds in away.values())):
        return None
    return Event(kind="cover", seat=max(late, key=away.__getitem__))


def replace_unready(table: Table, play_time: float) -> Event | None:
    """In a quick match, nobody is kept waiting for a stranger who never comes."""
    if not (table.stand_in and table.starts_by and table.starts_by <= play_time):
        return None
    late = [place for place, seat in enumerate(table.seats) if not seat.ready]
    return Event(kind="replace", seats=late, bot=table.stand_in)


def pass_host(table: Table, absences: Absences) -> Event | None:
    """Not at once: a phone drops its connection while its owner sends the invitation."""
    if table.status != "waiting" or absences.get(table.host, 0) < AWAY_SECONDS:
        return None
    here = (
        place for place, seat in enumerate(table.seats) if seat.token_hash and seat.token_hash not in absences
    )
    return next((Event(kind="host", seat=place) for place in here), None)


def back(table: Table, person: str | None) -> Event | None:
    place = own_seat(table, person)
    return Event(kind="back", seat=place) if table.seats[place].cover and not table.match.over else None


def arrive(table: Table, person: str | None) -> Event | None:
    """Connecting takes the seat back, unless it was left on purpose."""
    return back(table, person) if table.seats[own_seat(table, person)].staying else None


def relink(table: Table, person: str | None, place: int, link_hash: str, absences: Absences) -> Event:
    own_seat(table, person)
    check_places(table, place)
    check_friends(table, "fresh links")
    if not may_relink(table, table.seats[place], absences):
        raise Refusal(
            "not_now", f"a fresh link is for a person who has been away for {LONG_AWAY_SECONDS // 60} minutes"
        )
    return Event(kind="relink", seat=place, link=link_hash, by=person or "")


def withdraw_link(table: Table, person: str | None) -> Event | None:
    """Its owner has come without it, and whoever made it must not go on seeing that hand."""
    place = own_seat(table, person)
    return Event(kind="relink", seat=place) if table.seats[place].link_hash else None
