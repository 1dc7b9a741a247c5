"""A table is what its events add up to. Pure: `after` returns the next table.

Clocks run on *play time*: seconds since 1970, less the server's outages.
"""

import math
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, fields
from operator import attrgetter
from typing import NamedTuple

from yazdah.fairness import commitment_to, fair_deck, nonce_fits, sealed_record
from yazdah.match import Match, record_of
from yazdah.record import Record
from yazdah.server.limits import CHAT_KEPT, QUICK_READY_SECONDS
from yazdah.server.skill.pools import POOLS, has_usual_rules, pool_name
from yazdah.server.tables.events import Event, Opening
from yazdah.server.tables.names import shown_names
from yazdah.server.tables.seats import Seat
from yazdah.server.wire.answers import Status
from yazdah.server.wire.ratings import Unrated

__all__: list[str] = []

HOUR, DAY = 3600, 86_400
_KEPT_DAYS = {"waiting": 14, "playing": 180}
# Time to watch a round's end and read its count, before the clock starts on the next.
_COUNT_SECONDS = 30


class ChatLine(NamedTuple):
    number: int
    author: str
    text: str
    at: float
    id: str


@dataclass(slots=True)
class Table:
    """Only `opened`, `after_all` and `advanced` assign to a table, and only to their own fresh copy."""

    id: str
    match: Match
    seats: tuple[Seat, ...]
    host: str = ""
    seed: str = ""
    clock: int | None = None
    opened_at: float = 0
    follows: str | None = None
    version: int = 1
    changed_at: float = 0
    played_at: float = 0
    """`changed_at` in play time."""
    count_ends_at: float = 0
    deadlines: tuple[float | None, ...] = ()
    """By seat: when its clock runs out, in play time."""
    rematch: str | None = None
    chat: tuple[ChatLine, ...] = ()
    lines_said: int = 0
    unrated: Unrated | None = None
    rated_rounds: int | None = None
    """In an unrated match, the rounds that were counted before it became one."""
    lapsed: "Table | None" = None
    """The table as it stood when its match had been left for too long."""
    strangers: bool = False
    stand_in: str | None = None
    starts_by: float | None = None
    """When the stand-in replaces those who are not ready, in play time."""
    status: Status = "waiting"
    bots_to_act: Sequence[int] = ()
    """Empty while nobody plays but someone may come back: bots must not finish that person's match."""

    def __post_init__(self) -> None:
        if not self.deadlines:
            self.deadlines = (None,) * len(self.seats)
            self._pass_turn()

    @staticmethod
    def opened(table_id: str, event: Opening) -> "Table":
        seats = tuple(Seat.restored(place, seat) for place, seat in enumerate(event["seats"]))
        match: Match = Match(event["game"], len(seats), rules=event["rules"], options=event["options"])
        at, follows = event["at"], event.get("follows")
        table = Table(
            table_id, match, seats, event["host"], event["seed"], event["clock"], at, follows, changed_at=at
        )
        table.strangers, table.stand_in = event.get("strangers", False), event.get("stand_in")
        if event.get("on_device"):
            table._unrate("device")
        elif not event.get("rated"):
            table._unrate("older")
        elif pool_name(match) not in POOLS:
            table._unrate("no_pool")
        elif not has_usual_rules(match):
            table._unrate("house_rules")
        elif any(seat.linked_by for seat in seats):
            table._unrate("fresh_link")
        return table

    @property
    def nonces(self) -> list[str]:
        return [seat.nonce for seat in self.seats]

    @property
    def in_company(self) -> bool:
        return sum(seat.bot is None for seat in self.seats) > 1

    def seat_of(self, token_hash: str | None) -> int | None:
        for place, seat in enumerate(self.seats if token_hash else ()):
            if seat.token_hash == token_hash:
                return place
        return None

    def opened_by(self, proofs: Set[str | None]) -> Seat | None:
        return next((seat for seat in self.seats if seat.opens_to(proofs)), None)

    def takes_nonce(self, place: int, nonce: str) -> bool:
        return nonce_fits(
            nonce, commitment_to(self.seed), self.match, [seat.kind for seat in self.seats], place
        )

    @property
    def due_at(self) -> float | None:
        """When the server has something to do here, in play time."""
        return 0 if self.bots_to_act else min(filter(None, (*self.deadlines, self.starts_by)), default=None)

    @property
    def changed_in_hour(self) -> int:
        """Rounded up, as all that is stored of that time is."""
        return math.ceil(self.changed_at / HOUR)

    @property
    def expires_at(self) -> float | None:
        """Rounded up to a day, so that a move seldom has to store it again."""
        days = _KEPT_DAYS.get(self.status)
        return days and (math.ceil(self.changed_at / DAY) + days) * DAY

    def named_match(self) -> Match:
        match = self.match.copy()
        match.players = tuple(
            name or (f"{seat.bot.capitalize()} bot {place}" if seat.bot else "Free seat")
            for place, (name, seat) in enumerate(zip(shown_names(self.seats), self.seats, strict=True), 1)
        )
        match.seats = tuple(seat.kind for seat in self.seats)
        return match

    def record(self) -> Record:
        if not self.seed:
            return record_of(self.named_match())
        return sealed_record(self.named_match(), self.seed, self.nonces)

    def after(self, event: Event) -> "Table":
        """The table once a stored event has happened."""
        return self.after_all([event])

    def after_all(self, events: Iterable[Event]) -> "Table":
        table = self._copy()
        for event in events:
            table._apply(event)
        return table

    def advanced(self, event: Event, now: float, outage: float = 0) -> tuple["Table", Event]:
        """The table after a new event and the deals that it calls for, and that event with their decks."""
        event = {**event, "at": round(now, 3)}
        if self.clock and outage:
            event["outage"] = round(outage, 3)
        table, decks = self.after(event), []
        while table.status == "waiting" and all(seat.ready for seat in table.seats):
            deck = fair_deck(table.match, table.seed, table.nonces, len(table.match.log) + 1)
            decks.append(" ".join(map(str, deck)))
            table._deal(decks[-1])
        return table, {**event, "decks": decks} if decks else event

    def _copy(self) -> "Table":
        twin = Table(*_fields_of(self))
        twin.match = self.match.copy()
        return twin

    def _apply(self, event: Event) -> None:
        if event["kind"] == "lapse":
            self.lapsed = self._copy()
        else:
            self.changed_at = event["at"]
        self.version += 1
        self.played_at = event["at"] - event.get("outage", 0)
        place = event.get("seat", 0)
        match event["kind"]:
            case "swap":
                seats, (first, second) = list(self.seats), event["seats"]
                seats[first], seats[second] = seats[second], seats[first]
                self.seats = tuple(seats)
            case "host":
                self.host = self.seats[place].token_hash or ""
            case "resign":
                self.match.resign(place)
            case "played":
                self._play_out(event)
            case "rematch":
                self.rematch = event["table"]
            case "chat":
                self._add_line(event)
            case "unsay":
                self.chat = tuple(line for line in self.chat if line.number != event["number"])
            case "lapse":
                self._unrate("lapsed")
            case "replace":
                self.starts_by = None
                for late in event["seats"]:
                    self._change_seat(late, Event(kind="fill", bot=event["bot"]))
            case _:
                self._change_seat(place, event)
        if event["kind"] in ("swap", "free", "fill", "replace"):
            self._drop_stale_nonces()
        if self.stand_in and not self.match.log:
            anyone_ready = any(seat.nonce for seat in self.seats)
            starts_by = self.starts_by or self.played_at + QUICK_READY_SECONDS
            self.starts_by = starts_by if anyone_ready else None
        self._pass_turn(restarted=place if event["kind"] in ("move", "back") else None)
        for deck in event.get("decks", ()):
            self._deal(deck)

    def _change_seat(self, place: int, event: Event) -> None:
        before = self.seats[place]
        after = before.after(event, self.version, self.match.over or bool(self.lapsed))
        self.seats = (*self.seats[:place], after, *self.seats[place + 1 :])
        if event["kind"] == "move":
            covered = event.get("covered", False)
            self.match.play(event["move"], place, covered=covered, hinted=before.hinted and not covered)
            return
        if event["kind"] == "hint" or (event["kind"] == "relink" and "link" in event):
            self._unrate("hint" if event["kind"] == "hint" else "fresh_link")
        if event["kind"] in ("free", "forget"):
            self.chat = tuple(line for line in self.chat if line.author != before.token_hash)
        staying = [seat.token_hash for seat in self.seats if seat.token_hash and seat.staying]
        if self.host not in staying:
            self.host = staying[0] if staying else ""

    def _play_out(self, event: Event) -> None:
        movers = []
        for played in event["rounds"]:
            self.match.deal(played["deck"])
            for number, move in enumerate(played["moves"], 1):
                movers.append(self.match.log[-1].state.read_move(move)[0])
                self.match.play(move, hinted=number in played["hinted"])
        if "seat" in event:
            self.match.resign(event["seat"])
        self.seats = tuple(
            seat._replace(
                turn=movers.count(place),
                cover=None if seat.bot or seat.token_hash == self.host else "left",
            )
            for place, seat in enumerate(self.seats)
        )

    def _unrate(self, reason: Unrated) -> None:
        if not self.unrated:
            # A lapse rates the match as it stands; only what follows it is unrated.
            self.unrated, self.rated_rounds = reason, None if reason == "lapsed" else len(self.match.rounds)

    def _add_line(self, event: Event) -> None:
        self.lines_said += 1
        if "text" in event:
            line = ChatLine(self.lines_said, event["key"], event["text"], event["at"], event["line"])
            self.chat = (*self.chat, line)[-CHAT_KEPT:]

    def _drop_stale_nonces(self) -> None:
        """Whoever bound theirs to a seating sends a new one, so that nobody picks one for its cards."""
        self.seats = tuple(
            seat if self.takes_nonce(place, seat.nonce) else seat._replace(nonce="")
            for place, seat in enumerate(self.seats)
        )

    def _deal(self, deck: str) -> None:
        if self.match.log:
            # One move can end several rounds, and each is shown.
            shown_until = (
                self.played_at if self.match.log[-1].moves else max(self.count_ends_at, self.played_at)
            )
            self.count_ends_at = shown_until + _COUNT_SECONDS
        self.match.deal(deck)
        self.starts_by = None
        self.seats = tuple(
            seat._replace(cover="returning") if seat.cover == "late_once" else seat for seat in self.seats
        )
        self._pass_turn()

    def _pass_turn(self, restarted: int | None = None) -> None:
        """Work out once whom the table now waits for, since a move asks that many times."""
        to_act, seats = self.match.to_act, self.seats
        self.status = "playing" if to_act else "finished" if self.match.over else "waiting"
        bots = [place for place in to_act if not seats[place].awaited]
        paused = bots and not any(seat.playing for seat in seats) and any(seat.staying for seat in seats)
        self.bots_to_act = [] if paused else bots
        if self.clock is not None:
            self._wind_clocks(self.clock, to_act, restarted)

    def _wind_clocks(self, clock: int, to_act: Iterable[int], restarted: int | None) -> None:
        """Each seat has its own. None takes the last person's seat, or bots would play on alone."""
        deadlines: list[float | None] = [None] * len(self.seats)
        for place in to_act:
            seat = self.seats[place]
            if seat.awaited and any(other.playing for other in self.seats if other is not seat):
                fresh = max(self.played_at, self.count_ends_at) + clock
                deadlines[place] = (place != restarted and self.deadlines[place]) or fresh
        self.deadlines = tuple(deadlines)


# Several times as fast as `replace`, and every move makes a copy.
_fields_of = attrgetter(*(field.name for field in fields(Table)))
