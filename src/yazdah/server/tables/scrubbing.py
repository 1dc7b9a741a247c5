"""Taking people's names and words out of a table's log. It then adds up to the same match."""

from collections.abc import Container, Mapping
from typing import NamedTuple, cast

from yazdah.server.tables.events import Event, Opening, StoredSeat
from yazdah.server.tables.names import REMOVED, fingerprint

__all__: list[str] = []


class Log(NamedTuple):
    opening: Opening
    events: Mapping[int, Event]
    """By version. Those of a damaged table have gaps."""


NO_LOG = Log(cast(Opening, {"seats": []}), {})


def people_of(log: Log, player: str) -> set[str]:
    people = {seat["key"] for seat in log.opening["seats"] if player in seat.get("players", ())}
    people |= {event.get("key") for event in log.events.values() if event.get("player") == player}
    return {person for person in people if person}


def chat_versions(log: Log) -> dict[int, int]:
    """By the number of each line, whether or not its words are still there."""
    return dict(enumerate((version for version, event in log.events.items() if event["kind"] == "chat"), 1))


def without_player(log: Log, player: str) -> Log:
    people = people_of(log, player)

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

    seats = [erased_seat(seat) if seat["key"] in people else seat for seat in log.opening["seats"]]
    return Log(
        {**log.opening, "seats": seats},
        {at: erased_event(each) if each.get("key") in people else each for at, each in log.events.items()},
    )


def without_names(log: Log, people: Container[str | None], fingerprints: Container[str]) -> Log:
    def goes(named: StoredSeat | Event) -> bool:
        name = named.get("name")
        return named.get("key") in people and bool(name) and fingerprint(str(name)) in fingerprints

    seats: list[StoredSeat] = [
        {**seat, "name": REMOVED} if goes(seat) else seat for seat in log.opening["seats"]
    ]
    return Log(
        {**log.opening, "seats": seats},
        {at: {**each, "name": REMOVED} if goes(each) else each for at, each in log.events.items()},
    )


def without_line(log: Log, number: int) -> Log:
    version = chat_versions(log)[number]
    silent = log.events[version].copy()
    silent.pop("text", None)
    return Log(log.opening, {**log.events, version: silent})
