"""What the server's benchmarks share: a real server on loopback, and tables that play at a set pace."""

import asyncio
import json
import resource
import secrets
import statistics
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field
from operator import add
from pathlib import Path
from random import Random
from typing import Any, Protocol

import psutil
from websockets.asyncio.client import ClientConnection, connect

from tests.server.clients import Account
from tests.serving import Server

# Every client here has the same address.
NO_QUOTAS = ("--max-tables", "1000000", "--max-sockets", "100000", "--max-requests", "100000")
State = dict[str, Any]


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


class Table(Protocol):
    async def move(self) -> int:
        """Make a move, wait until both players have the new state, and return its size."""


@dataclass
class YazdahTable:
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


Measure = Callable[[int], Awaitable[Figures]]
"""Runs the load for so many seconds."""


def cpu_seconds(*pids: int) -> float:
    return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in pids if psutil.pid_exists(pid))


async def under_load(pid: int, tables: Sequence[Table], seconds: int) -> Figures:
    """Each table moves once in every second, at a random moment. A wait counts from when the move was due."""
    figures, rng = Figures(), Random(0)
    cpu, start = cpu_seconds(pid), time.monotonic()

    async def keep_moving(table: Table) -> None:
        for second in range(seconds):
            due = start + second + rng.random()
            # Two moves of one table cannot overlap.
            due = max(due, time.monotonic())
            await asyncio.sleep(due - time.monotonic())
            figures.sizes.append(await table.move())
            figures.waits.append(time.monotonic() - due)

    async with asyncio.timeout(5 * seconds + 30):
        await asyncio.gather(*map(keep_moving, tables))
    figures.cpu_seconds, figures.seconds = cpu_seconds(pid) - cpu, time.monotonic() - start
    return figures


async def yazdah_under_load(server: Server, count: int, seconds: int) -> Figures:
    wait_until_warm(server)
    tables = [await YazdahTable.opened(server) for _ in range(count)]
    await under_load(server.process.pid, tables, 5)
    figures = await under_load(server.process.pid, tables, seconds)
    await asyncio.gather(*(socket.close() for table in tables for socket in table.sockets))
    return figures
