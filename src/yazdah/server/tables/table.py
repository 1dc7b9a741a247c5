"""A table is what its events add up to. Pure: `after` returns the next table."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce

from yazdah.core import HUMAN
from yazdah.fairness import fair_deck, sealed_record
from yazdah.match import Match
from yazdah.record import Record
from yazdah.server.tables.events import Event, Opening
from yazdah.server.wire.answers import Status

__all__: list[str] = []

DAY = 86_400
_KEPT_DAYS = {"waiting": 14, "playing": 180}
# Time to watch a round's end and read its count, before the clock starts on the next.
_COUNT_SECONDS = 30


@dataclass(frozen=True, slots=True)
class Seat:
    """A person's, a bot's, or free."""

    name: str | None = None
    token_hash: str | None = None
    bot: str | None = None
    nonce: str = ""
    covered: bool = False
    turn: int = 0

    @property
    def ready(self) -> bool:
        return bool(self.bot or self.nonce)


@dataclass(slots=True)
class Table:
    """Only `after` and `advanced` assign to a table, and only to their own fresh copy."""

    id: str
    match: Match
    seats: tuple[Seat, ...]
    host: str = ""
    seed: str = ""
    clock: int | None = None
    version: int = 1
    changed_at: float = 0
    clock_from: float = 0
    rematch: str | None = None

    @staticmethod
    def opened(table_id: str, event: Opening) -> "Table":
        seats = tuple(Seat(seat["name"], seat["key"], seat["bot"]) for seat in event["seats"])
        match: Match = Match(event["game"], len(seats), rules=event["rules"], options=event["options"])
        return Table(
            table_id, match, seats, event["host"], event["seed"], event["clock"], changed_at=event["at"]
        )

    @property
    def status(self) -> Status:
        return "finished" if self.match.over else "playing" if self.match.to_act else "waiting"

    @property
    def nonces(self) -> list[str]:
        return [seat.nonce for seat in self.seats]

    def seat_of(self, credential: str | None) -> int | None:
        places = (place for place, seat in enumerate(self.seats) if seat.token_hash == credential)
        return next(places, None) if credential else None

    @property
    def bots_to_act(self) -> list[int]:
        return [place for place in self.match.to_act if self.seats[place].bot or self.seats[place].covered]

    @property
    def deadline(self) -> float | None:
        """When the clock runs out. It never takes the last person's seat, or bots would play on alone."""
        if self.clock is None or len(self.bots_to_act) == len(self.match.to_act):
            return None
        people = sum(1 for seat in self.seats if seat.token_hash and not seat.covered)
        return self.clock_from + self.clock if people > 1 else None

    @property
    def due_at(self) -> float | None:
        """When the server has something to do here."""
        return self.changed_at if self.bots_to_act else self.deadline

    @property
    def expires_at(self) -> float | None:
        """Rounded up to a day, so that a move seldom has to store it again."""
        days = _KEPT_DAYS.get(self.status)
        return days and (math.ceil(self.changed_at / DAY) + days) * DAY

    def record(self) -> Record:
        match = self.match.copy()
        match.players = tuple(
            seat.name or (f"{seat.bot.capitalize()} bot {number}" if seat.bot else "Free seat")
            for number, seat in enumerate(self.seats, 1)
        )
        match.seats = tuple(seat.bot or HUMAN for seat in self.seats)
        return sealed_record(match, self.seed, self.nonces)

    def after(self, event: Event) -> "Table":
        """The table once a stored event has happened."""
        table = replace(self, match=self.match.copy(), version=self.version + 1, changed_at=event["at"])
        seats, place = list(self.seats), event.get("seat", 0)
        match event["kind"]:
            case "move":
                table.match.play(event["move"], place)
                seats[place] = replace(
                    seats[place], turn=seats[place].turn + 1, covered=event.get("covered", False)
                )
                # Seats that act at once share a clock, which runs on for those that have yet to move.
                if not set(table.match.to_act) <= set(self.match.to_act) - {place}:
                    table.clock_from = table.changed_at
            case "join":
                seats[place] = Seat(event["name"], event["key"])
            case "ready":
                seats[place] = replace(seats[place], nonce=event["nonce"])
            case "swap":
                first, second = event["seats"]
                seats[first], seats[second] = seats[second], seats[first]
            case "free" | "fill":
                seats[place] = Seat(bot=event.get("bot"))
            case "cover":
                seats[place] = replace(seats[place], covered=True)
            case "back":
                seats[place] = replace(seats[place], covered=False)
                if self.deadline is None or place in self.match.to_act:
                    table.clock_from = table.changed_at
            case "rematch":
                table.rematch = event["table"]
            case unknown:
                raise ValueError(f"table {self.id} has an event of the unknown kind {unknown!r}")
        table.seats = tuple(seats)
        for deck in event.get("decks", ()):
            table._deal(deck)
        return table

    def after_all(self, events: Iterable[Event]) -> "Table":
        return reduce(Table.after, events, self)

    def advanced(self, event: Event, now: float) -> tuple["Table", Event]:
        """The table after a new event and the deals that it calls for, and that event with their decks."""
        event = {**event, "at": round(now, 3)}
        table, decks = self.after(event), []
        while table.status == "waiting" and all(seat.ready for seat in table.seats):
            deck = fair_deck(table.match, table.seed, table.nonces, len(table.match.log) + 1)
            decks.append(" ".join(map(str, deck)))
            table._deal(decks[-1])
        return table, {**event, "decks": decks} if decks else event

    def _deal(self, deck: str) -> None:
        self.clock_from = max(self.clock_from, self.changed_at) + (_COUNT_SECONDS if self.match.log else 0)
        self.match.deal(deck)
