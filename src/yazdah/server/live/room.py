"""A table as this process has it in memory, with the sockets that follow it."""

import asyncio
import time
from collections.abc import Callable, Iterable
from typing import NamedTuple

from yazdah.server.live.client import Client
from yazdah.server.tables.absence import Absences, may_cover, may_relink
from yazdah.server.tables.chat import chat_of
from yazdah.server.tables.states import StateWriter, for_seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import ReactionJson, encode
from yazdah.server.wire.refusals import bad_token

__all__: list[str] = []


class ServerNews(NamedTuple):
    """What a state says that is not in the table."""

    now: Callable[[], float]
    play_time: Callable[[], float]
    warming_up: Callable[[Table], bool]


class Room:
    __slots__ = (
        "_absent_since",
        "_offers",
        "_server",
        "_states",
        "clients",
        "elsewhere",
        "lock",
        "table",
        "used_at",
    )

    def __init__(self, table: Table, server: ServerNews) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.clients: set[Client] = set()
        # The people who are connected to each other process.
        self.elsewhere: dict[str, set[str]] = {}
        self.used_at = time.monotonic()
        self._server, self._states = server, StateWriter()
        self._absent_since: dict[str | None, float] = {}
        self._offers = 0
        self.absences()

    @property
    def here(self) -> set[str]:
        return {client.person for client in self.clients if client.person}

    @property
    def present(self) -> set[str]:
        return self.here.union(*self.elsewhere.values())

    @property
    def awaits_someone(self) -> bool:
        return bool(self.clients and self._absent_since)

    def absences(self) -> Absences:
        """Counted from when this process first missed each person, so ask whenever presence changes."""
        absent = {seat.token_hash for seat in self.table.seats} - self.present - {None}
        if not (absent or self._absent_since):
            return {}
        now = self._server.now()
        self._absent_since = {person: self._absent_since.get(person, now) for person in absent}
        return {person: max(0, now - since) for person, since in self._absent_since.items()}

    def state(self, seat: int | None) -> str:
        return for_seat(self._shared_state(self.absences()), self.table, seat)

    def publish(self, table: Table) -> None:
        before, self.table, self.used_at = self.table, table, time.monotonic()
        self.send_states()
        # A line names its author by seat, and seats change only before play.
        if table.chat != before.chat or (table.chat and before.status == "waiting"):
            self.send_chat(self.clients)

    def send_states(self, clients: Iterable[Client] | None = None) -> None:
        absences = self.absences()
        if not self.clients:
            return
        shared = self._shared_state(absences)
        if clients is None:
            self._offers = self._count_offers(absences)
        states: dict[int | None, str] = {}
        for client in self.clients if clients is None else clients:
            seat = self.table.seat_of(client.person)
            if client.person and (seat is None or not self.table.seats[seat].opens_to(client.proofs)):
                if not client.leaving:
                    client.dismiss(bad_token())
                    continue
                client.person = seat = None
            if seat not in states:
                states[seat] = for_seat(shared, self.table, seat)
            client.send_state(states[seat])

    def send_new_offers(self) -> None:
        """Once someone has been away long enough for the others to do something about it."""
        if self._count_offers(self.absences()) != self._offers:
            self.send_states()

    def send_chat(self, clients: Iterable[Client]) -> None:
        text = encode(chat_of(self.table))
        for client in clients:
            if client.person:
                client.send(text)

    def send_reaction(self, seat: int, reaction: str) -> None:
        text = encode(ReactionJson(type="reaction", seat=seat, reaction=reaction))
        for client in self.clients:
            client.send(text)

    def set_elsewhere(self, process: str, people: Iterable[str]) -> None:
        before = self.present
        self.elsewhere[process] = set(people)
        if not self.elsewhere[process]:
            del self.elsewhere[process]
        if self.present != before:
            self.send_states()

    def _count_offers(self, absences: Absences) -> int:
        table = self.table
        return (
            sum(may(table, seat, absences) for seat in table.seats for may in (may_cover, may_relink))
            if absences
            else 0
        )

    def _shared_state(self, absences: Absences) -> str:
        return self._states.shared(
            self.table, self._server.play_time(), absences, self._server.warming_up(self.table)
        )
