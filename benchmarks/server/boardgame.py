"""The same load on boardgame.io, spoken in Socket.IO's frames so that one driver serves both servers."""

import asyncio
import json
import os
import subprocess
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from websockets.asyncio.client import ClientConnection
from websockets.exceptions import ConnectionClosed

from benchmarks.server.driving import Driver, Table, socket_at
from scripts.programs import TOOLS

_HOME = TOOLS / "boardgame"
_PACKAGES = ("boardgame.io@0.50.2", "node-persist@3")
# Bytes of an update without any filler, and of each filler card.
_BARE_BYTES, _CARD_BYTES = 760, 26
_PING, _PONG = "2", "3"


class _Player:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self._frames = socket, asyncio.Queue[str]()
        self._reading = asyncio.create_task(self._read())

    async def _read(self) -> None:
        with suppress(ConnectionClosed):
            async for text in self.socket:
                await (self.socket.send(_PONG) if text == _PING else self._frames.put(str(text)))

    async def emit(self, *words: object) -> None:
        await self.socket.send(f"42/cards,{json.dumps(words)}")

    async def frame(self, start: str) -> str:
        while not (text := await self._frames.get()).startswith(start):
            pass
        return text


@dataclass
class _Table(Table):
    name: str
    players: list[_Player]
    moves: int = 0

    @staticmethod
    async def opened(port: int, name: str) -> "_Table":
        players = []
        for seat in "01":
            player = _Player(await socket_at(f"ws://127.0.0.1:{port}/socket.io/?EIO=4&transport=websocket"))
            await player.socket.send("40/cards,")
            await player.frame("40")
            await player.emit("sync", name, seat, None, 2)
            await player.frame('42/cards,["sync"')
            players.append(player)
        return _Table(name, players)

    async def move(self) -> int:
        seat = self.moves % 2
        action = {"type": "MAKE_MOVE", "payload": {"type": "play", "args": [], "playerID": str(seat)}}
        await self.players[seat].emit("update", action, self.moves, self.name, str(seat))
        self.moves += 1
        for player in self.players:
            text = await player.frame('42/cards,["update"')
            assert f'"_stateID":{self.moves}' in text
        return len(text)


@asynccontextmanager
async def boardgame(folder: Path, count: int, state_bytes: float) -> AsyncIterator[Driver[_Table]]:
    if not (_HOME / "node_modules").exists():
        subprocess.run(["npm", "install", "--silent", "--prefix", _HOME, *_PACKAGES], check=True)  # noqa: ASYNC221
    script, filler = Path(__file__).with_suffix(".cjs"), round((state_bytes - _BARE_BYTES) / _CARD_BYTES)
    env = {**os.environ, "NODE_PATH": str(_HOME / "node_modules"), "NODE_ENV": "production"}
    node = await asyncio.create_subprocess_exec(
        "node", script, folder, str(filler), env=env, stdout=subprocess.PIPE
    )
    try:
        assert node.stdout
        port = int(await node.stdout.readline())
        tables = [await _Table.opened(port, f"table{number}") for number in range(count)]
        await (driver := Driver(tables, lambda: [node.pid])).measured(5)
        yield driver
        assert not driver.stuck
    finally:
        node.kill()
        await node.wait()
