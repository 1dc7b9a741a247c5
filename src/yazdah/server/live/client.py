"""One open socket, and what waits to be sent on it."""

import asyncio
from contextlib import suppress
from typing import Protocol

from starlette.websockets import WebSocket, WebSocketDisconnect

from yazdah.server import metrics
from yazdah.server.limits import PATIENCE_SECONDS, QUEUED_MESSAGES
from yazdah.server.storage.pacing import Pace
from yazdah.server.wire.answers import encode
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

LINE = "yazdah.line"
"""An extension of ASGI, which gives the socket's `Line`."""
_POLICY_VIOLATION, _RESTARTING, _TRY_AGAIN_LATER = 1008, 1012, 1013


class Line(Protocol):
    """What Yazdah's own server offers beneath ASGI; see connections.py."""

    pace: Pace | None
    """Once it is set, what arrives is read when the pace allows."""
    received_at: float

    def send_at_once(self, text: str) -> bool:
        """With no task. False if the socket cannot take it now."""


class Client:
    """Sending never waits, so a client that stops reading holds up nobody."""

    __slots__ = (
        "_closing",
        "_queue",
        "_sending",
        "_socket",
        "_state",
        "device",
        "leaving",
        "line",
        "person",
        "player",
        "proofs",
    )

    def __init__(self, socket: WebSocket) -> None:
        self.person: str | None = None
        self.proofs: frozenset[str] = frozenset()
        self.player: str | None = None
        self.device: str | None = None
        self.leaving = False
        """It has asked to give up its seat, and will then watch."""
        self._socket = socket
        self.line: Line | None = socket.scope.get("extensions", {}).get(LINE)
        self._queue: list[str] = []
        self._state: str | None = None
        self._sending: asyncio.Task[None] | None = None
        self._closing: int | None = None

    @property
    def dismissed(self) -> bool:
        return self._closing is not None

    def send(self, text: str) -> None:
        if self._closing or (not self._sending and self.line and self.line.send_at_once(text)):
            return
        if len(self._queue) >= QUEUED_MESSAGES:
            # Each state is complete, so the newest is all that a slow reader needs.
            self._queue = [self._state] if self._state in self._queue and self._state else []
        self._queue.append(text)
        self._sending = self._sending or asyncio.create_task(self._send_queued())

    def send_state(self, text: str) -> None:
        self.send(text)
        self._state = text if self._sending else None

    def refuse(self, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.send(encode(refusal.body()))

    def dismiss(self, refusal: Refusal) -> None:
        """Say why, and close."""
        self.refuse(refusal)
        self._close(_TRY_AGAIN_LATER if refusal.code == "storage" else _POLICY_VIOLATION)

    def send_elsewhere(self) -> None:
        """Close as a server does that is restarting, after what is queued."""
        self._close(self._closing or _RESTARTING)

    async def finish(self) -> None:
        """Give the last words a moment to leave."""
        if self._sending:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._sending, PATIENCE_SECONDS if self._closing else 0)

    def _close(self, code: int) -> None:
        self._closing = code
        self._sending = self._sending or asyncio.create_task(self._send_queued())

    async def _send_queued(self) -> None:
        try:
            while self._queue:
                await self._socket.send_text(self._queue.pop(0))
            if self._closing:
                await self._socket.close(self._closing)
        except (WebSocketDisconnect, RuntimeError, OSError):
            self._closing = _POLICY_VIOLATION
        finally:
            self._sending, self._state = None, None
