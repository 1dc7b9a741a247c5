"""The conversation on a table's WebSocket."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from yazdah.core import STAND_IN
from yazdah.errors import YazdahError
from yazdah.server import limits
from yazdah.server.api.quotas import Bucket, address_of
from yazdah.server.api.services import Services
from yazdah.server.live.client import Client
from yazdah.server.live.room import Room
from yazdah.server.storage.store import Step
from yazdah.server.tables import actions
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import HintJson, PongJson, SuggestionJson, encode
from yazdah.server.wire.messages import (
    MESSAGE,
    Fill,
    Free,
    Hello,
    Message,
    Move,
    React,
    Ready,
    Signal,
    Swap,
    parse,
)
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


class Conversation:
    __slots__ = ("_address", "_client", "_hint", "_messages", "_reactions", "_services", "_socket")

    def __init__(self, services: Services, socket: WebSocket) -> None:
        self._services, self._socket = services, socket
        self._address = address_of(socket.scope)
        self._client = Client(socket)
        self._hint: HintJson | None = None
        self._messages = Bucket(limits.MESSAGES_A_SECOND, limits.MESSAGE_BURST)
        self._reactions = Bucket(limits.REACTIONS_A_SECOND, limits.REACTION_BURST)

    async def hold(self, table_id: str) -> None:
        try:
            await self._socket.accept()
            with self._services.quotas.socket(self._address):
                await self._follow(await self._greet(table_id))
        except Refusal as refusal:
            self._client.dismiss(refusal)
        except WebSocketDisconnect:
            pass
        await self._client.finish()

    async def _greet(self, table_id: str) -> Room:
        hello = None
        with suppress(TimeoutError):
            async with asyncio.timeout(limits.PATIENCE_SECONDS):
                hello = parse(MESSAGE, await self._receive())
        if not isinstance(hello, Hello):
            raise Refusal(
                "bad_request", f"the first message must be a hello, within {limits.PATIENCE_SECONDS} s"
            )
        room = await self._services.hub.room(table_id)
        if hello.token is not None:
            credential = self._client.credential = actions.hash_of(hello.token)
            away = hello.away
            actions.own_seat(room.table, credential)
            # A full disk must not keep the player from seeing the table.
            with suppress(Refusal):
                await self._services.hub.change(
                    room, lambda table: None if away else actions.back(table, credential)
                )
        return room

    async def _follow(self, room: Room) -> None:
        self._services.hub.presence.enter(room, self._client)
        try:
            while True:
                data = await self._receive()
                if not self._messages.take():
                    raise Refusal("too_fast", f"over {limits.MESSAGES_A_SECOND} messages a second")
                try:
                    await self._answer(room, parse(MESSAGE, data))
                except (Refusal, YazdahError) as error:
                    self._client.refuse(Refusal.of(error))
        finally:
            self._services.hub.presence.leave(room, self._client)

    async def _receive(self) -> str | bytes:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data: str | bytes = frame.get("text") or frame.get("bytes") or ""
        return data

    async def _answer(self, room: Room, message: Message) -> None:
        hub, credential = self._services.hub, self._client.credential
        match message:
            case Move():
                await hub.change(room, lambda table: actions.move(table, credential, message))
                # The game itself paces legal moves, however fast a bot makes them.
                self._messages.give_back()
            case Ready():
                await hub.change(room, lambda table: actions.ready(table, credential, message.nonce))
            case Swap() | Free() | Fill():
                await hub.change(room, lambda table: actions.arrange(table, credential, message))
            case Signal(type="back"):
                await hub.change(room, lambda table: actions.back(table, credential))
            case Signal(type="rematch"):
                await hub.change(
                    room,
                    lambda table: actions.rematch(table, credential, self._services.rng),
                    also=self._open_rematch,
                )
            case Signal(type="suggest"):
                await self._suggest(room.table)
            case Signal(type="hint"):
                await self._give_hint(room.table)
            case Signal(type="ping"):
                self._client.send(encode(PongJson(type="pong")))
            case React():
                seat = actions.own_seat(room.table, credential)
                if not self._reactions.take():
                    raise Refusal("too_fast", f"over {limits.REACTIONS_A_SECOND} reaction a second")
                hub.react(room, seat, message.reaction)
            case Hello():
                raise Refusal("bad_request", "hello comes once, first")

    def _open_rematch(self, table: Table, rematch: Event) -> Step:
        self._services.quotas.count_table(self._address)
        opening = actions.open_rematch(
            table, self._client.credential or "", rematch["at"], self._services.rng
        )
        return Step(None, opening, Table.opened(rematch["table"], opening))

    async def _suggest(self, table: Table) -> None:
        seat = actions.seat_for_suggestion(table, self._client.credential)
        move = await self._services.thinker.choose(table.match.game, STAND_IN, table.match.view(seat))
        self._client.send(encode(SuggestionJson(type="suggestion", turn=table.seats[seat].turn, move=move)))

    async def _give_hint(self, table: Table) -> None:
        actions.check_alone(table)
        seat = actions.seat_to_act(table, self._client.credential)
        turn = table.seats[seat].turn
        if not self._hint or self._hint["turn"] != turn:
            found = await self._services.thinker.hint(table.match.game, table.match.view(seat))
            self._hint = HintJson(type="hint", turn=turn, move=found["move"], reason=found["reason"])
        self._client.send(encode(self._hint))
