"""A table as this process has it in memory, with the sockets that follow it."""

import asyncio
import time
from collections.abc import Callable, Iterable

from yazdah.server.live.client import Client
from yazdah.server.tables.states import StateWriter, for_seat
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import ReactionJson, encode
from yazdah.server.wire.refusals import bad_token

__all__: list[str] = []


class Room:
    __slots__ = ("_now", "_states", "_warming_up", "clients", "elsewhere", "lock", "table", "used_at")

    def __init__(self, table: Table, now: Callable[[], float], warming_up: Callable[[Table], bool]) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.clients: set[Client] = set()
        # The credentials that are connected to each other process.
        self.elsewhere: dict[str, set[str]] = {}
        self.used_at = time.monotonic()
        self._states = StateWriter()
        self._now, self._warming_up = now, warming_up

    @property
    def here(self) -> set[str]:
        return {client.credential for client in self.clients if client.credential}

    @property
    def present(self) -> set[str]:
        return self.here.union(*self.elsewhere.values())

    def state(self, seat: int | None) -> str:
        return for_seat(self._shared_state(), self.table, seat)

    def publish(self, table: Table) -> None:
        self.table, self.used_at = table, time.monotonic()
        self.send_states()

    def send_states(self, clients: Iterable[Client] | None = None) -> None:
        if not self.clients:
            return
        shared = self._shared_state()
        states: dict[int | None, str] = {}
        for client in self.clients if clients is None else clients:
            seat = self.table.seat_of(client.credential)
            if client.credential and seat is None:
                client.dismiss(bad_token())
                continue
            if seat not in states:
                states[seat] = for_seat(shared, self.table, seat)
            client.send_state(states[seat])

    def send_reaction(self, seat: int, reaction: str) -> None:
        text = encode(ReactionJson(type="reaction", seat=seat, reaction=reaction))
        for client in self.clients:
            client.send(text)

    def set_elsewhere(self, process: str, credentials: Iterable[str]) -> None:
        before = self.present
        self.elsewhere[process] = set(credentials)
        if not self.elsewhere[process]:
            del self.elsewhere[process]
        if self.present != before:
            self.send_states()

    def _shared_state(self) -> str:
        return self._states.shared(self.table, self._now(), self.present, self._warming_up(self.table))
