"""What a table means for its players' ratings; docs/ratings.md gives the reasons."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from yazdah.server.limits import LAPSE_DAYS
from yazdah.server.skill.estimates import Ending
from yazdah.server.skill.margins import ending_of
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import DAY, HOUR, Table

__all__: list[str] = []


class Stake(NamedTuple):
    """How one player's match ended, and the sides that they are measured against."""

    player: str
    place: int
    ending: Ending
    rivals: list[int]


def rate_at(table: Table) -> float | None:
    """0 once the match is decided. Until then, when it lapses, rounded up so that a move seldom stores it."""
    if table.rated_rounds == 0 or not any(seat.rated_for for seat in table.seats):
        return None
    if table.match.over or table.lapsed:
        return 0
    if not any(seat.own_moves for seat in table.seats):
        return None
    return table.changed_in_hour * HOUR + LAPSE_DAYS * DAY


def lapse(table: Table, now: float) -> Event | None:
    """The match can still be played out, but is rated as it stands."""
    moment = rate_at(table)
    return Event(kind="lapse") if moment and moment <= now else None


def stakes_at(table: Table) -> Iterator[Stake]:
    """Of a match that is over, or as it stood when it lapsed."""
    sides, places = table.match.sides, range(len(table.seats))
    gone = [_gone_in(table, place) for place in places]
    resigned = [seat.resigned or place == table.match.resigned for place, seat in enumerate(table.seats)]
    came = [gone[place] == math.inf or resigned[place] or table.seats[place].own_moves for place in places]
    # A side stays for as long as anyone on it does, but one resignation ends it.
    side_gone = {
        side: max(gone[place] for place in places if sides[place] == side)
        for side in {sides[place] for place in places if came[place]}
    }
    if table.match.resigned is not None:
        side_gone[sides[table.match.resigned]] = gone[table.match.resigned]
    for place, seat in enumerate(table.seats):
        rivals = sorted(side_gone.keys() - {sides[place]})
        if not (seat.rated_for and came[place] and rivals):
            continue
        if resigned[place] or any(side_gone[side] > gone[place] for side in rivals):
            yield Stake(seat.rated_for, place, "gave_up", rivals)
        elif standing := [side for side in rivals if side_gone[side] >= gone[place]]:
            yield Stake(seat.rated_for, place, ending_of(table.match, sides[place]), standing)
        else:
            yield Stake(seat.rated_for, place, "walkover", rivals)


def _gone_in(table: Table, place: int) -> float:
    """The table's version when this seat's person stopped playing for good; infinite if they did not."""
    seat, match = table.seats[place], table.match
    if seat.bot:
        return math.inf
    # Someone who was only away has had no chance to come back if another resigned meanwhile.
    if seat.cover == "left" or (seat.cover and match.resigned in (None, place)):
        return seat.covered_in
    if match.resigned is None and 2 * seat.own_moves < seat.turn:
        return seat.covered_in
    # One that is not over has lapsed, waiting for those who are to act.
    return table.version if place == match.resigned or place in match.to_act else math.inf
