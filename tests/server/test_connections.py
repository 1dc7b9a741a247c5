"""A socket whose reading is held back for the next commit."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

import pytest
import uvicorn
import uvloop
from uvicorn.server import ServerState
from websockets.asyncio.client import connect

from yazdah.server.connections import Socket
from yazdah.server.live.client import LINE


@asynccontextmanager
async def client_of(app, **settings):
    config, loop = uvicorn.Config(app, log_config=None, **settings), asyncio.get_running_loop()
    async with (
        await loop.create_server(lambda: Socket(config, ServerState(), {}), "127.0.0.1") as server,
        connect(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", proxy=None) as client,
    ):
        yield client


@pytest.mark.parametrize("ending", ["released", "closed", "lost"])
def test_what_was_held_arrives_in_order_however_the_wait_ends(ending):
    heard, held, lines, ended = [], asyncio.Queue(), [], asyncio.Event()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        lines.append(line := scope["extensions"][LINE])
        line.pace = SimpleNamespace(holds=lambda go_on: not held.put_nowait(go_on))
        while text := (await receive()).get("text"):
            heard.append(text)
            line.send_at_once(text.upper())
        ended.set()

    async def scene():
        async with client_of(app) as client:
            await client.send("move")
            await client.send("leave")
            go_on = await held.get()
            assert heard == []
            if ending == "released":
                go_on()
                assert [await client.recv(), await client.recv()] == ["MOVE", "LEAVE"]
            (lines[0] if ending == "lost" else client).transport.close()
            await ended.wait()
            go_on()
            await client.wait_closed()
        assert heard == ["move", "leave"]

    uvloop.run(scene())


@pytest.mark.parametrize(("silent_for", "pinged"), [(0, False), (1_000, True)])
def test_only_a_silent_socket_is_pinged(silent_for, pinged):
    lines, accepted = [], asyncio.Event()

    async def app(scope, receive, send):
        await receive()
        await send({"type": "websocket.accept"})
        lines.append(scope["extensions"][LINE])
        accepted.set()
        await receive()

    async def scene():
        async with client_of(app, ws_ping_interval=1_000):
            await accepted.wait()
            (line,) = lines
            line.ping_timer.cancel()
            line.received_at -= silent_for
            line.send_keepalive_ping()
            assert (line.pong_timer is not None) == pinged
            assert pinged or not line.ping_timer.cancelled()

    uvloop.run(scene())
