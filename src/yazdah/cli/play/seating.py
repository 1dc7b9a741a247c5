"""Who sits where in a terminal match, from the flags of `yazdah play`."""

import re
from collections.abc import Sequence

from yazdah.core import HUMAN, Game
from yazdah.errors import SetupError
from yazdah.games import find_level, find_occupant
from yazdah.support.text import listed, quoted

__all__: list[str] = []

_NAME_LENGTH = 40


def usual_level(game: Game) -> str:
    return game.levels[len(game.levels) // 2]


def split_list(text: str | None) -> tuple[str, ...]:
    """The entries between commas, Latin or Persian."""
    if text is None:
        return ()
    entries = tuple(entry.strip() for entry in re.split("[,،]", text))
    if not all(entries):
        raise SetupError(f"{quoted(text)} has an empty entry")
    return entries


def checked_seats(game: Game, seats: Sequence[str], count: int) -> tuple[str, ...]:
    if len(seats) != count:
        raise SetupError(f"--seats must have an entry for each of the {count} players, not {len(seats)}")
    return tuple(find_occupant(game, seat) for seat in seats)


def seats_for(
    game: Game, seats: Sequence[str], count: int | None, people: int, level: str
) -> tuple[str, ...]:
    """The seats as given; if none are, the people first and then bots of this level."""
    level = find_level(game, level)
    if count is None:
        count = len(seats) or max(people, game.seat_counts[0])
    if count not in game.seat_counts:
        raise SetupError(f"{game.title} is for {listed(game.seat_counts, 'or')} players, not {quoted(count)}")
    return checked_seats(game, seats or [HUMAN if s < max(people, 1) else level for s in range(count)], count)


def seat_names(seats: Sequence[str], names: Sequence[str]) -> list[str]:
    """`names` are for the people, or for every seat."""
    people = seats.count(HUMAN)
    if len(names) not in (0, people, len(seats)):
        raise SetupError(f"--names gives {len(names)} names, but {people} of {len(seats)} seats are human")
    for name in names:
        if names.count(name) > 1:
            raise SetupError(f"--names has {quoted(name)} twice, so nobody could tell whose turn it is")
        if len(name) > _NAME_LENGTH:
            raise SetupError(f"a name may have {_NAME_LENGTH} letters at most, unlike {quoted(name)}")
    if len(names) == len(seats):
        return list(names)
    given = iter(names)
    return [
        next(given, f"Player {number}")
        if seat == HUMAN
        else f"{seat.title()} bot" + (f" {number}" if seats.count(seat) > 1 else "")
        for number, seat in enumerate(seats, 1)
    ]
