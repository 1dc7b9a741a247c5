"""Players with keys who play rated matches one after another, and behave as the page does when things fail.

Each table keeps all that it was told, so that a move which is lost, doubled or played for someone shows.
"""

import asyncio
import json
import secrets
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from benchmarks.server.driving import Driver, State, Table
from tests.serving import Server

# As in web/tables/connection.js and remote.js. The clock is the page's shortest.
_ANSWER_SECONDS, _QUIET_SECONDS, _RETRY_SECONDS, _RESEND_SECONDS = 8, 15, 0.3, 1
_CLOCK_SECONDS = 30
_MOVES_A_MATCH = 280
_WRONGS = ("lost", "doubled", "covered", "misrated", "stuck")
PAIR = ("human", "human")


class Crowd(Driver["RatedTable"]):
    def __init__(self, servers: Sequence[Server]) -> None:
        super().__init__([], lambda: [server.process.pid for server in servers])
        self.servers, self.wrong, self.refusals = servers, Counter[str](), Counter[str]()
        self.http = httpx.AsyncClient(trust_env=False, verify=False)

    async def ask(self, path: str, key: str | None = None, **body: object) -> Any:
        """Of any process, until one answers."""
        while True:
            with suppress(httpx.TransportError):
                answer = await self.http.request(
                    "POST" if body else "GET",
                    f"{self.rng.choice(self.servers).url}/api{path}",
                    json=body or None,
                    headers={"Authorization": f"Bearer {key}"} if key else {},
                )
                self.http.cookies.clear()
                if answer.status_code != 503:
                    return answer.raise_for_status().json()
            await asyncio.sleep(_RETRY_SECONDS)

    async def seat(self, seatings: Sequence[Sequence[str]], spread: bool = True) -> None:
        """With `spread`, each match is some way in, so that they end at a steady rate."""

        async def seated(table: RatedTable, moves: int) -> None:
            async with few_at_once:
                await table.open()
            for _ in range(moves):
                await table.move()
            behind.remove(table)
            if not behind:
                all_there.set()
            # Or its clock would run out while it waits for the others.
            while behind:
                try:
                    await asyncio.wait_for(all_there.wait(), _CLOCK_SECONDS / 3)
                except TimeoutError:
                    await table.move()

        self.tables = [RatedTable(self, seats) for seats in seatings]
        few_at_once, all_there, behind = asyncio.Semaphore(10), asyncio.Event(), set(self.tables)
        lengths = (_MOVES_A_MATCH * seats.count("human") // len(seats) for seats in seatings)
        await asyncio.gather(
            *map(seated, self.tables, (self.rng.randrange(most) * spread for most in lengths))
        )

    async def audit(self) -> str:
        """Compare what is stored now with all that the players were told, and let them go."""
        for table in self.tables:
            await table.audit_moves()
        # Before the slow part, or their clocks would run out.
        await asyncio.gather(*(table.leave() for table in self.tables))
        for table in self.tables:
            await table.audit_ratings()
        announced = sum(len(plays) for table in self.tables for plays in table.plays.values())
        finished = sum(len(table.finished) for table in self.tables)
        self.wrong["stuck"] = self.stuck
        wrong = ", ".join(f"{self.wrong[kind]} {kind}" for kind in _WRONGS)
        return f"{announced:,} moves announced and {finished} matches finished: {wrong}"

    async def leave(self) -> None:
        await asyncio.gather(*(table.leave() for table in self.tables))
        await self.http.aclose()


class RatedTable(Table):
    def __init__(self, crowd: Crowd, seats: Sequence[str]) -> None:
        self.crowd, self.id = crowd, ""
        self.plays: dict[tuple[str, int], list[State]] = {}
        self.finished: list[str] = []
        self.people: list[Person] = []
        self._seats, self._keys, self._news = seats, list[str](), asyncio.Event()

    async def open(self) -> None:
        ask = self.crowd.ask
        self._keys = self._keys or [
            (await ask("/players", name="Sara"))["key"] for _ in range(self._seats.count("human"))
        ]
        asked = {"game": "pasur", "name": "Sara", "seats": self._seats, "clock": _CLOCK_SECONDS}
        self.id = (await ask("/tables", self._keys[0], **asked))["table"]
        for key in self._keys[1:]:
            await ask(f"/tables/{self.id}/seats", key, name="Omid")
        self.people = [Person(self, key) for key in self._keys]

    async def leave(self) -> None:
        await asyncio.gather(*(person.leave() for person in self.people))

    async def await_turn(self) -> None:
        while not self._mover():
            if all(person.state.get("winners") for person in self.people):
                self.finished.append(self.id)
                await self.leave()
                await self.open()
            else:
                await self._next_news()

    async def move(self) -> int:
        """Wait until every player has the state after it, and return that state's size."""
        if not (mover := self._mover()):
            await self.await_turn()
            return await self.move()
        turn = mover.state["turn"]
        await mover.move(self.crowd.rng.choice(mover.state["legal_moves"]))
        while mover.state["turn"] == turn:
            await self._next_news()
        version = mover.state["version"]
        while any(person.state.get("version", 0) < version for person in self.people):
            await self._next_news()
        return mover.size

    def hear(self, state: State) -> None:
        for round_ in filter(None, (*state["previous"], state["round"])):
            plays, known = round_["plays"], self.plays.setdefault((state["table"], round_["number"]), [])
            self.crowd.wrong["lost"] += plays[: len(known)] != known[: len(plays)]
            known += plays[len(known) :]
        self.crowd.wrong["covered"] += any(seat["covered"] for seat in state["seats"])
        self._news.set()

    async def audit_moves(self) -> None:
        for table in (*self.finished, self.id):
            try:
                stored = await self.crowd.ask(f"/tables/{table}")
            except httpx.HTTPStatusError:
                self.crowd.wrong["lost"] += 1  # It is gone, or has a gap.
                continue
            self.hear(stored)
            if stored["round"]:
                told = max((number, len(plays)) for (at, number), plays in self.plays.items() if at == table)
                self.crowd.wrong["lost"] += told != (stored["round"]["number"], len(stored["round"]["plays"]))

    async def audit_ratings(self) -> None:
        for key in self._keys:
            me = await self.crowd.ask("/me", key)
            finished = sum(each["status"] == "finished" for each in me["tables"])
            self.crowd.wrong["misrated"] += sum(each["matches"] for each in me["ratings"]) != finished

    def _mover(self) -> "Person | None":
        return next((person for person in self.people if person.state.get("legal_moves")), None)

    async def _next_news(self) -> None:
        self._news.clear()
        await self._news.wait()


class Person:
    def __init__(self, table: RatedTable, key: str) -> None:
        self.state: State = {}
        self.size = 0
        self.socket: ClientConnection | None = None
        self._table, self._crowd, self._key, self._nonce = table, table.crowd, key, secrets.token_hex(16)
        self._sent: list[str] = []
        self._patience: asyncio.Timeout | None = None
        self._following = asyncio.create_task(self._keep_following())

    async def move(self, move: str) -> None:
        self._sent.append(move)
        with suppress(WebSocketException, OSError):
            await self._send_what_waits()

    async def leave(self) -> None:
        self._following.cancel()
        with suppress(asyncio.CancelledError):
            await self._following

    async def _keep_following(self) -> None:
        while True:
            # As a proxy does, it goes on at once from a process that refuses the connection.
            for server in self._crowd.rng.sample(self._crowd.servers, len(self._crowd.servers)):
                try:
                    await self._follow(f"ws://127.0.0.1:{server.port}/api/tables/{self._table.id}/socket")
                except ConnectionRefusedError:
                    continue
                except (WebSocketException, OSError):
                    break
                finally:
                    self.socket = self._patience = None
            await asyncio.sleep(_RETRY_SECONDS * (0.7 + 0.6 * self._crowd.rng.random()))

    async def _follow(self, url: str) -> None:
        settings = {"proxy": None, "ping_interval": None, "max_queue": None, "close_timeout": 0}
        async with connect(url, open_timeout=_ANSWER_SECONDS, **settings) as socket:
            await socket.send(json.dumps({"type": "hello", "token": self._key}))
            # What the table had been told before this connection, which its first state must not lack.
            least = max(person.state.get("version", 0) for person in self._table.people)
            is_quiet = False
            while True:
                try:
                    patience = _QUIET_SECONDS if self.socket and not is_quiet else _ANSWER_SECONDS
                    async with asyncio.timeout(patience) as self._patience:
                        message = json.loads(text := await socket.recv())
                except TimeoutError:
                    if is_quiet or not self.socket or self._waiting():
                        raise
                    is_quiet = True
                    await socket.send('{"type": "ping"}')
                    continue
                finally:
                    self._patience = None
                is_quiet = False
                if message["type"] == "state":
                    self._crowd.wrong["lost"] += message["version"] < least
                    self._take(message, len(text))
                    if not self.socket:
                        self.socket = socket
                        await self._send_what_waits()
                elif message["type"] == "error":
                    self._crowd.refusals[message["code"]] += 1
                    if message["code"] == "storage":
                        await asyncio.sleep(_RESEND_SECONDS)
                        await self._send_what_waits()

    def _take(self, state: State, size: int) -> None:
        if state["turn"] > self.state.get("turn", 0):
            rounds = (*state["previous"], state["round"])
            own = [
                play["move"] for round_ in rounds for play in round_["plays"] if play["seat"] == state["seat"]
            ]
            self._crowd.wrong["doubled"] += state["turn"] != len(self._sent) or own[-1] != self._sent[-1]
        if state["version"] >= self.state.get("version", 0):
            self.state, self.size = state, size
        self._table.hear(state)

    def _waiting(self) -> State | None:
        if self.state["status"] == "waiting":
            return (
                None
                if self.state["seats"][self.state["seat"]]["ready"]
                else {"type": "ready", "nonce": self._nonce}
            )
        is_unanswered = len(self._sent) > self.state["turn"]
        return (
            {"type": "move", "turn": len(self._sent) - 1, "move": self._sent[-1]} if is_unanswered else None
        )

    async def _send_what_waits(self) -> None:
        if self.socket and (message := self._waiting()):
            if self._patience and not self._patience.expired():
                self._patience.reschedule(asyncio.get_running_loop().time() + _ANSWER_SECONDS)
            await self.socket.send(json.dumps(message))
