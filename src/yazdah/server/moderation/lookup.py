"""Finding the players, people, lines and reviews that the host's commands name."""

import json
import re
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from yazdah.errors import SetupError
from yazdah.server.players.rewriting import with_log
from yazdah.server.storage.schema import players, reviews, tables
from yazdah.server.storage.store import Store
from yazdah.server.tables.scrubbing import Log, chat_versions
from yazdah.server.tables.seating import TABLE_ID
from yazdah.support.text import normalised, quoted, visible_part

__all__: list[str] = []

PLAYER_ID = re.compile("[0-9a-f]{16}")
_REVIEW_ID = re.compile("[0-9a-f]{20}")


class Player(NamedTuple):
    id: str
    name: str | None
    blocked: bool


@dataclass(slots=True)
class Person:
    """Someone who sits at a table, or once did."""

    key: str
    names: list[str]
    """The latest last."""
    players: list[str]


class Line(NamedTuple):
    number: int
    author: str
    text: str
    at: float


def person_id(table_id: str, key: str) -> str:
    """Not their seat's number, which may be another's by the time that the host acts."""
    return f"{table_id}/{key[:8]}"


def typed_id(typed: str) -> str:
    return normalised(typed).strip().lower()


async def find_players(store: Store, wanted: str, only_blocked: bool) -> list[Player]:
    """By id, or by a part of the name in any case or spelling."""
    query = sa.select(players.c.id, players.c.name, players.c.blocked_at).where(players.c.name.is_not(None))
    rows = await store.rows(query.where(players.c.blocked_at.is_not(None)) if only_blocked else query)
    everyone = (Player(player, json.loads(name), at is not None) for player, name, at in rows)
    part, as_id = visible_part(wanted), typed_id(wanted)
    found = [each for each in everyone if each.id == as_id or part in visible_part(each.name or "")]
    return sorted(found, key=lambda each: (len(each.name or ""), each.name or "", each.id))


async def stored_player(store: Store, typed: str) -> Player:
    """Even one whose removal was cut short."""
    if not PLAYER_ID.fullmatch(player := typed_id(typed)):
        raise SetupError(f"{quoted(typed)} is not a player's id; `yazdah players NAME` finds one")
    for name, at in await store.rows(
        sa.select(players.c.name, players.c.blocked_at).where(players.c.id == player)
    ):
        return Player(player, name and json.loads(name), at is not None)
    raise SetupError(f"there is no player {player}")


async def stored_table(store: Store, typed: str) -> str:
    """Its code, from that or from its link."""
    table_id = re.split("[#?]", typed_id(typed))[0].rstrip("/").rpartition("/t/")[2]
    if not TABLE_ID.fullmatch(table_id):
        raise SetupError(f"{quoted(typed.partition('#')[0])} is not a table's code or link")
    if not await store.read(sa.select(tables.c.id).where(tables.c.id == table_id)):
        raise SetupError(f"there is no table {table_id}")
    return table_id


async def stored_review(store: Store, typed: str) -> str:
    """Its id, from that or from its link, which may go on to a round and a move."""
    review_id = re.split("[/#?]", typed_id(typed).split("/r/", 1)[-1])[0]
    if not _REVIEW_ID.fullmatch(review_id):
        raise SetupError(f"{quoted(typed.partition('#')[0])} is not a review's id or link")
    if not await store.read(sa.select(reviews.c.id).where(reviews.c.id == review_id)):
        raise SetupError(f"there is no review {review_id}")
    return review_id


async def log_of(store: Store, table_id: str) -> Log:
    return await with_log(store, table_id, lambda _, log: log)


def people_in(log: Log) -> list[Person]:
    found = {
        key: Person(key, [name] if (name := seat.get("name")) else [], [*seat.get("players", ())])
        for seat in log.opening["seats"]
        if (key := seat["key"])
    }
    for event in log.events.values():
        if key := event.get("key"):
            person = found.setdefault(key, Person(key, [], []))
            person.names += [name] if (name := event.get("name")) else []
            person.players += [new] if (new := event.get("player")) and new not in person.players else []
    return list(found.values())


def lines_in(log: Log) -> list[Line]:
    """All whose words are stored, of which a table shows only the last."""
    said = ((number, log.events[version]) for number, version in chat_versions(log).items())
    return [
        Line(number, event.get("key", ""), event["text"], event.get("at", 0))
        for number, event in said
        if "text" in event
    ]


def rematches_of(log: Log) -> list[str]:
    """The table before it, and the one after."""
    later = (event.get("table") for event in log.events.values())
    return [table_id for table_id in (log.opening.get("follows"), *later) if table_id]
