"""uvicorn's protocols, with the limits that an application cannot set from above them."""

import asyncio
import logging
import time
from contextlib import suppress
from http import HTTPStatus
from ipaddress import ip_address, ip_network

from uvicorn.protocols.http.h11_impl import H11Protocol
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.http11 import Request
from websockets.protocol import State

from yazdah.server.api.guard import ON_SHUTDOWN
from yazdah.server.api.quotas import Bucket
from yazdah.server.limits import (
    BYTE_BURST,
    BYTES_A_SECOND,
    PATIENCE_SECONDS,
    PROXY_IDLE_SECONDS,
    STUCK_SECONDS,
)
from yazdah.server.live.client import LINE
from yazdah.server.storage.pacing import Pace

__all__: list[str] = []

_EARLY_PING_SECONDS = 0.1


class Http(H11Protocol):
    """Unlike httptools, h11 limits the size of a request's headers. This limits the wait for them."""

    _waiting: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.timeout_keep_alive = PROXY_IDLE_SECONDS if self._is_from_proxy() else PATIENCE_SECONDS
        self._await_request()

    def on_response_complete(self) -> None:
        self._await_request()
        super().on_response_complete()

    def shutdown(self) -> None:
        super().shutdown()
        if self.cycle and callable(answer_now := self.cycle.scope.get(ON_SHUTDOWN)):
            answer_now()

    def _is_from_proxy(self) -> bool:
        peer = self.client and ip_address(self.client[0])
        return bool(peer and any(peer in ip_network(each) for each in self.config.forwarded_allow_ips))

    def _await_request(self) -> None:
        if self._waiting:
            self._waiting.cancel()
        self._waiting = self.loop.call_later(self.timeout_keep_alive, self._give_up)

    def _give_up(self) -> None:
        self._waiting = None
        # A connection that has closed, or become a WebSocket, is no longer listed.
        if self in self.connections and (self.cycle is None or self.cycle.response_complete):
            self.transport.close()


class Socket(WebSocketsSansIOProtocol):
    """A client's `Line`. It counts bytes, since pings and empty fragments never reach the application."""

    pace: Pace | None = None
    received_at = 0.0
    _unread = b""
    _stuck: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._bytes = Bucket(BYTES_A_SECOND, BYTE_BURST)

    def handle_connect(self, event: Request) -> None:
        super().handle_connect(event)
        if self.response.status_code == HTTPStatus.SWITCHING_PROTOCOLS:
            self.scope["extensions"][LINE] = self  # type: ignore[assignment]

    def data_received(self, data: bytes) -> None:
        if not self._bytes.take(len(data)):
            self.transport.abort()
        elif self._unread:
            self._unread += data
        else:
            self._unread, self.received_at = data, time.monotonic()
            if not (self.pace and self.pace.holds(self._read)):
                self._read()

    def eof_received(self) -> None:
        self._read()

    def connection_lost(self, exc: Exception | None) -> None:
        # Its last words still count, though uvloop raises if they draw an answer.
        with suppress(RuntimeError):
            self._read()
        super().connection_lost(exc)

    def send_receive_event_to_app(self) -> None:
        """uvicorn would stop reading, at two system calls, even for a message that has none before it."""
        if self.read_paused or not self.queue.empty():
            super().send_receive_event_to_app()
        else:
            self.read_paused = True
            super().send_receive_event_to_app()
            self.read_paused = False

    def send_at_once(self, text: str) -> bool:
        if not self.writable.is_set() or self.conn.state is not State.OPEN or self.transport.is_closing():
            return False
        self.conn.send_text(text.encode())
        # Once a whole commit's states are made: a system call between two would leave the caches cold.
        self.loop.call_soon(self._write)
        return True

    def send_keepalive_ping(self) -> None:
        """A socket that has just spoken is alive, so only silence is asked about."""
        left = self.received_at + (self.ping_interval or 0) - time.monotonic()
        if left > _EARLY_PING_SECONDS:
            self.ping_timer = self.loop.call_later(left, self.send_keepalive_ping)
        else:
            super().send_keepalive_ping()

    def pause_writing(self) -> None:
        super().pause_writing()
        # An orderly close would wait for ever on a client that does not read.
        self._stuck = self.loop.call_later(STUCK_SECONDS, self.transport.abort)

    def resume_writing(self) -> None:
        super().resume_writing()
        if self._stuck:
            self._stuck.cancel()

    def _write(self) -> None:
        if not self.transport.is_closing():
            self.transport.write(b"".join(self.conn.data_to_send()))

    def _read(self) -> None:
        if data := self._unread:
            self._unread = b""
            super().data_received(data)


def is_our_fault(record: logging.LogRecord) -> bool:
    """A filter for uvicorn's log, which a client's rubbish must not fill."""
    return record.levelno >= logging.ERROR and not str(record.msg).startswith("Invalid UTF-8")
