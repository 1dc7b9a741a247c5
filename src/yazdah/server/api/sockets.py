"""The conversation on a table's WebSocket."""

import asyncio
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from starlette.types import ASGIApp, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from yazdah.core import STAND_IN
from yazdah.errors import YazdahError
from yazdah.server import limits
from yazdah.server.api.identity import caller_at
from yazdah.server.api.quotas import Bucket, address_of
from yazdah.server.api.services import Services
from yazdah.server.live.client import Client
from yazdah.server.live.room import Room
from yazdah.server.players import keys
from yazdah.server.storage.rows import Step
from yazdah.server.tables import absence, actions, chat, seating
from yazdah.server.tables.events import Event
from yazdah.server.tables.table import Table
from yazdah.server.wire.answers import FreshLinkJson, HintJson, PongJson, SuggestionJson, WarmingJson, encode
from yazdah.server.wire.messages import (
    MESSAGE,
    Absent,
    Fill,
    Free,
    Hello,
    Message,
    Move,
    React,
    Ready,
    Say,
    Signal,
    Swap,
    parse,
)
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


_PATH = re.compile("/api/tables/([^/]+)/socket")


def with_sockets(app: ASGIApp, services: Services) -> ASGIApp:
    """Sockets go past the framework, whose layers would be held by each, and passed by every message."""

    def route(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["type"] == "websocket" and (found := _PATH.fullmatch(scope["path"])):
            return Conversation(services, WebSocket(scope, receive, send)).hold(found[1])
        return app(scope, receive, send)

    return route


class Conversation:
    __slots__ = (
        "_address",
        "_client",
        "_hint",
        "_hinting",
        "_messages",
        "_reactions",
        "_services",
        "_socket",
    )

    def __init__(self, services: Services, socket: WebSocket) -> None:
        self._services, self._socket = services, socket
        self._address = address_of(socket.scope)
        self._client = Client(socket)
        self._hint: HintJson | None = None
        self._hinting: asyncio.Task[None] | None = None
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
        caller, client = (
            await caller_at(room.table, self._socket, hello.token, self._services.players),
            self._client,
        )
        client.person, client.proofs = caller.person, caller.proofs
        if caller.device:
            client.player, client.device = caller.device.player, caller.device.id
        if caller.person:
            seat = room.table.seats[actions.own_seat(room.table, caller.person)]
            # A full disk must not keep the player from seeing the table.
            with suppress(Refusal):
                if seat.link_hash not in caller.proofs:
                    await self._services.hub.change(
                        room, partial(absence.withdraw_link, person=caller.person)
                    )
                if not hello.away:
                    await self._services.hub.change(room, partial(absence.arrive, person=caller.person))
        return room

    async def _follow(self, room: Room) -> None:
        self._services.hub.presence.enter(room, self._client)
        if self._client.line:
            self._client.line.pace = self._services.hub.store.pace
        try:
            while True:
                data = await self._receive()
                if self._client.dismissed:
                    return
                if not self._messages.take():
                    raise Refusal("too_fast", f"over {limits.MESSAGES_A_SECOND} messages a second")
                try:
                    await self._answer(room, parse(MESSAGE, data))
                except (Refusal, YazdahError) as error:
                    self._client.refuse(Refusal.of(error))
        finally:
            self._drop_waiting_hint()
            self._services.hub.presence.leave(room, self._client)

    async def _receive(self) -> str | bytes:
        frame = await self._socket.receive()
        if frame["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        data: str | bytes = frame.get("text") or frame.get("bytes") or ""
        return data

    async def _answer(self, room: Room, message: Message) -> None:
        hub, person = self._services.hub, self._client.person
        change = partial(hub.change, room)
        match message:
            case Move():
                asked_at = self._client.line.received_at if self._client.line else None
                await change(lambda table: actions.move(table, person, message), asked_at=asked_at)
                # The game itself paces legal moves, however fast a bot makes them.
                self._messages.give_back()
            case Ready():
                await change(lambda table: actions.ready(table, person, message.nonce))
            case Swap() | Free() | Fill():
                await change(lambda table: seating.arrange(table, person, message))
            case Absent(type="cover"):
                await change(lambda table: absence.cover(table, person, message.seat, room.absences()))
            case Absent():
                await self._relink(room, message.seat)
            case Say():
                if not await change(lambda table: chat.say(table, person, message, hub.now())):
                    room.send_chat([self._client])
            case Signal(type="leave" | "resign"):
                await self._leave(room, actions.leave if message.type == "leave" else actions.resign)
            case Signal(type="back"):
                await change(lambda table: absence.back(table, person))
            case Signal(type="rematch"):
                await change(
                    lambda table: seating.rematch(table, person, self._services.rng), self._open_rematch
                )
            case Signal(type="suggest"):
                await self._suggest(room.table)
            case Signal(type="hint"):
                await self._answer_hint(room)
            case Signal(type="ping"):
                self._client.send(encode(PongJson(type="pong")))
            case React():
                seat = actions.own_seat(room.table, person)
                if not self._reactions.take():
                    raise Refusal("too_fast", f"over {limits.REACTIONS_A_SECOND} reaction a second")
                hub.react(room, seat, message.reaction)
            case Hello():
                raise Refusal("bad_request", "hello comes once, first")

    async def _leave(self, room: Room, action: Callable[[Table, str | None], Event | None]) -> None:
        self._client.leaving, person = True, self._client.person
        try:
            await self._services.hub.change(room, lambda table: action(table, person))
        finally:
            self._client.leaving = False
            self._services.hub.presence.tell(room)

    async def _relink(self, room: Room, place: int) -> None:
        token, person = keys.new_token(), self._client.person
        await self._services.hub.change(
            room, lambda table: absence.relink(table, person, place, keys.hash_of(token), room.absences())
        )
        self._client.send(encode(FreshLinkJson(type="link", seat=place, token=token)))

    def _open_rematch(self, table: Table, rematch: Event) -> Step:
        self._services.quotas.count_table(self._address)
        opening = seating.open_rematch(table, self._client.person or "", rematch["at"], self._services.rng)
        return Step(None, opening, Table.opened(rematch["table"], opening))

    async def _suggest(self, table: Table) -> None:
        seat = actions.seat_for_suggestion(table, self._client.person)
        move = await self._services.thinker.choose(table.match.game, STAND_IN, table.match.view(seat))
        self._client.send(encode(SuggestionJson(type="suggestion", turn=table.seats[seat].turn, move=move)))

    async def _answer_hint(self, room: Room) -> None:
        table = room.table
        actions.check_alone(table)
        seat = actions.seat_to_act(table, self._client.person)
        self._drop_waiting_hint()
        if self._services.thinker.warm_ups.bots_ready(table.match.game):
            await self._give_hint(room, seat)
        else:
            # On a task of its own, so that this socket's moves and pings go on meanwhile.
            self._hinting = self._services.hub.tasks.spawn(self._hint_when_ready(room, table, seat))

    async def _hint_when_ready(self, room: Room, asked_at: Table, seat: int) -> None:
        def is_wanted() -> bool:
            table = room.table
            return seat in table.match.to_act and table.seats[seat].turn == asked_at.seats[seat].turn

        try:
            async for progress in self._services.thinker.warm_ups.until_bots_ready(asked_at.match.game):
                if not is_wanted():
                    return
                self._client.send(encode(WarmingJson(type="warming", progress=progress)))
            if is_wanted():
                await self._give_hint(room, seat)
        except Refusal as refusal:
            self._client.refuse(refusal)

    def _drop_waiting_hint(self) -> None:
        if self._hinting:
            self._hinting.cancel()

    async def _give_hint(self, room: Room, seat: int) -> None:
        table = room.table
        turn = table.seats[seat].turn
        if not self._hint or self._hint["turn"] != turn:
            found = await self._services.thinker.hint(table.match.game, table.match.view(seat))
            self._hint = HintJson(type="hint", turn=turn, move=found["move"], reason=found["reason"])
        # Stored first, so that no hint is seen that the match does not know of.
        await self._services.hub.change(room, partial(actions.hint, place=seat, turn=turn))
        self._client.send(encode(self._hint))
