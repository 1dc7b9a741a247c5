"""What the server's benchmarks share: a real server on loopback, and tables that play at a set pace."""

import asyncio
import gc
import json
import resource
import secrets
import statistics
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import add
from pathlib import Path
from random import Random
from typing import Any, Generic, NamedTuple, TypeVar

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.server.clients import Account
from tests.serving import Server

# Every client here has the same address.
NO_QUOTAS = ("--max-tables", "1000000", "--max-sockets", "100000", "--max-requests", "100000")
_STUCK_SECONDS = 60
State = dict[str, Any]
_Table = TypeVar("_Table", bound="Table")


def serving(db: Path | str, **more: Any) -> Server:
    """As users run it, strong bots and all."""
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    return Server(db, *NO_QUOTAS, "--metrics", warm_up=True, **more)


def wait_until_warm(server: Server) -> None:
    table, _ = open_table(server, ["human", "master"])
    while server.http.get(f"/api/tables/{table}").json()["warming_up"]:
        time.sleep(0.5)


def open_table(server: Server, seats: Sequence[str] = ("human", "human")) -> tuple[str, list[str]]:
    asked = {"game": "pasur", "name": "A", "seats": seats, "options": {"target": 500}}
    opened = server.http.post("/api/tables", json=asked).raise_for_status().json()
    path = f"/api/tables/{opened['table']}/seats"
    guests = [server.http.post(path, json={"name": "B"}).json() for _ in range(seats.count("human") - 1)]
    return opened["table"], [seat["token"] for seat in (opened, *guests)]


def open_rated_table(server: Server) -> tuple[str, list[str]]:
    host, guest = Account(server), Account(server, "Omid")
    guest.join(table := host.create())
    return table, [host.key, guest.key]


async def socket_at(url: str) -> ClientConnection:
    return await connect(
        url, proxy=None, ping_interval=None, max_queue=None, open_timeout=60, close_timeout=0.1
    )


async def seat_socket(server: Server, table: str, token: str) -> ClientConnection:
    socket = await socket_at(f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket")
    await socket.send(json.dumps({"type": "hello", "token": token}))
    await socket.send(json.dumps({"type": "ready", "nonce": secrets.token_hex(16)}))
    return socket


async def state_from(socket: ClientConnection, version: int) -> tuple[State, int]:
    """The first state in play at this version or later, and its size."""
    while True:
        state = json.loads(text := await socket.recv())
        if state["type"] == "state" and state["status"] != "waiting" and state["version"] >= version:
            return state, len(text)


class Table(ABC):
    longest_stall = 0.0

    async def await_turn(self) -> None:  # noqa: B027
        """Until a person is to move."""

    @abstractmethod
    async def move(self) -> int:
        """Make a move, wait until every player has the new state, and return its size."""


@dataclass
class YazdahTable(Table):
    """Bare sockets, for where nothing fails and no match ends."""

    sockets: list[ClientConnection]
    states: list[State]

    @staticmethod
    async def opened(server: Server, with_keys: bool = False) -> "YazdahTable":
        table, tokens = open_rated_table(server) if with_keys else open_table(server)
        sockets = [await seat_socket(server, table, token) for token in tokens]
        return YazdahTable(sockets, [(await state_from(socket, 0))[0] for socket in sockets])

    async def move(self) -> int:
        (seat,) = self.states[0]["to_act"]
        state = self.states[seat]
        await self.sockets[seat].send(
            json.dumps({"type": "move", "turn": state["turn"], "move": state["legal_moves"][0]})
        )
        for seat, socket in enumerate(self.sockets):
            self.states[seat], size = await state_from(socket, state["version"] + 1)
        return size


@dataclass
class Figures:
    cpu_seconds: float = 0
    seconds: float = 0
    waits: list[float] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(*map(add, vars(self).values(), vars(other).values()))

    @property
    def cpu_a_move(self) -> float:
        return self.cpu_seconds / len(self.waits)

    def __str__(self) -> str:
        cuts = statistics.quantiles(self.waits, n=100)
        return (
            f"{len(self.waits) / self.seconds:.0f} moves/s, {1000 * self.cpu_a_move:.2f} ms of CPU a move, "
            f"p50 {1000 * cuts[49]:.1f} ms, p99 {1000 * cuts[98]:.1f} ms, "
            f"states of {statistics.mean(self.sizes):.0f} bytes"
        )


def cpu_seconds(*pids: int) -> float:
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids if psutil.pid_exists(pid))


class Waited(NamedTuple):
    since: float
    seconds: float
    size: int


class Driver(Generic[_Table]):
    """Paces the tables of any server. A wait counts from when the move was due."""

    def __init__(self, tables: Sequence[_Table], pids: Callable[[], Sequence[int]]) -> None:
        self.tables, self.rng, self.waits, self.stuck = tables, Random(0), list[Waited](), 0
        self._pids, self._playing, self._stopping = pids, list[asyncio.Task[None]](), False

    def play(self, moves_a_second: float = 1) -> None:
        """At each table, a person moves at a random moment of every period."""
        self._stopping = False
        self._playing = [asyncio.create_task(self._play(each, 1 / moves_a_second)) for each in self.tables]

    async def pause(self) -> None:
        self._stopping = True
        done, stuck = await asyncio.wait(self._playing, timeout=_STUCK_SECONDS)
        self.stuck += sum(task.cancel() for task in stuck)
        await asyncio.gather(*done)

    async def measured(self, seconds: float, moves_a_second: float = 1) -> Figures:
        # Walking all that the tables were told takes this process 100 ms, which would pass for a wait.
        gc.disable()
        self.play(moves_a_second)
        await asyncio.sleep(2)
        cpu, began = cpu_seconds(*self._pids()), time.monotonic()
        await asyncio.sleep(seconds)
        cpu, ended = cpu_seconds(*self._pids()) - cpu, time.monotonic()
        await self.pause()
        gc.enable()
        waits = [each for each in self.waits if began <= each.since < ended]
        return Figures(cpu, ended - began, [each.seconds for each in waits], [each.size for each in waits])

    async def _play(self, table: _Table, period: float) -> None:
        start = time.monotonic()
        while not self._stopping:
            asked_at = time.monotonic()
            await table.await_turn()
            table.longest_stall = max(table.longest_stall, time.monotonic() - asked_at)
            # Two moves of one table cannot overlap, and nobody hurries to make up for a stall.
            start = max(start, time.monotonic() - period)
            due = max(start + period * self.rng.random(), time.monotonic())
            await asyncio.sleep(due - time.monotonic())
            size = await table.move()
            self.waits.append(waited := Waited(due, time.monotonic() - due, size))
            table.longest_stall, start = max(table.longest_stall, waited.seconds), start + period


async def yazdah_under_load(server: Server, count: int, seconds: int) -> Figures:
    wait_until_warm(server)
    driver = Driver([await YazdahTable.opened(server) for _ in range(count)], lambda: [server.process.pid])
    figures = await driver.measured(seconds)
    assert not driver.stuck
    await asyncio.gather(*(socket.close() for table in driver.tables for socket in table.sockets))
    return figures
