"""Which of a pile of records are a player's own matches, each taken once."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from yazdah.core import HUMAN
from yazdah.errors import SetupError
from yazdah.lineup import seats_named
from yazdah.match import Match, record_of
from yazdah.support.text import quoted

__all__: list[str] = []


class OwnMatch(NamedTuple):
    source: str
    match: Match
    seat: int


def seat_of(match: Match, name: str) -> int | None:
    """Of namesakes, the one person among bots. If they cannot be told apart, a SetupError."""
    seats = seats_named(match.players, name)
    people = [seat for seat in seats if match.seats and match.seats[seat] == HUMAN]
    if len(seats) > 1 and len(people) != 1:
        raise SetupError(f"{len(seats)} players are called {quoted(name)}; give them different names")
    return next(iter(people or seats), None)


def without_repeats(matches: Sequence[OwnMatch]) -> tuple[list[OwnMatch], list[tuple[str, str]]]:
    """The matches by date, undated ones last; and each source left out, with the one that holds its match.

    Of two saves of one match, the longer is kept.
    """
    courses = [tuple(_course(own.match)) for own in matches]
    alike: dict[object, list[int]] = {}
    kept, repeats = [], []
    for place in sorted(range(len(matches)), key=lambda place: -len(courses[place])):
        (source, match, _), course = matches[place], courses[place]
        others = alike.setdefault((match.game, match.options, match.players, course[:1]), [])
        twin = next((other for other in others if courses[other][: len(course)] == course), None)
        if twin is None:
            others.append(place)
            kept.append(place)
        else:
            repeats.append((source, matches[twin].source))
    kept.sort(key=lambda place: (matches[place].match.date or date.max, place))
    return [matches[place] for place in kept], repeats


def _course(match: Match) -> Iterator[object]:
    for recorded, logged in zip(record_of(match).rounds, match.log, strict=True):
        # Points alone may well be the same on another day.
        yield recorded.deck, recorded.pool, recorded.points, recorded.points and match.date
        yield from logged.moves
