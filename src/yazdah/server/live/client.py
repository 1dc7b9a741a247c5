"""One open socket, and what waits to be sent on it."""

import asyncio
from contextlib import suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from yazdah.server import metrics
from yazdah.server.limits import PATIENCE_SECONDS, QUEUED_MESSAGES
from yazdah.server.wire.answers import encode
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_POLICY_VIOLATION, _RESTARTING, _TRY_AGAIN_LATER = 1008, 1012, 1013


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
        self._queue: list[str] = []
        self._state: str | None = None
        self._sending: asyncio.Task[None] | None = None
        self._closing: int | None = None

    @property
    def dismissed(self) -> bool:
        return self._closing is not None

    def send(self, text: str) -> None:
        if self._closing:
            return
        if len(self._queue) >= QUEUED_MESSAGES:
            # Each state is complete, so the newest is all that a slow reader needs.
            self._queue = [self._state] if self._state in self._queue and self._state else []
        self._queue.append(text)
        self._sending = self._sending or asyncio.create_task(self._send_queued())

    def send_state(self, text: str) -> None:
        self.send(text)
        self._state = text

    def refuse(self, refusal: Refusal) -> None:
        metrics.REFUSALS.labels(refusal.code).inc()
        self.send(encode(refusal.body()))

    def dismiss(self, refusal: Refusal) -> None:
        """Say why, and close."""
        self.refuse(refusal)
        self._closing = _TRY_AGAIN_LATER if refusal.code == "storage" else _POLICY_VIOLATION

    def send_elsewhere(self) -> None:
        """Close as a server does that is restarting, after what is queued."""
        self._closing = self._closing or _RESTARTING
        self._sending = self._sending or asyncio.create_task(self._send_queued())

    async def finish(self) -> None:
        """Give the last words a moment to leave."""
        if self._sending:
            with suppress(TimeoutError):
                await asyncio.wait_for(self._sending, PATIENCE_SECONDS if self._closing else 0)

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
