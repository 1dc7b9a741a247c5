"""What every request passes first: its rate, Origin, pass and size; and the headers of every answer."""

import asyncio
import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import ClientDisconnect, Request
from starlette.status import WS_1008_POLICY_VIOLATION
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from yazdah.server import metrics
from yazdah.server.api.entry import check_pass
from yazdah.server.api.quotas import address_of
from yazdah.server.api.services import Services
from yazdah.server.limits import BODY_BYTES, PATIENCE_SECONDS
from yazdah.server.site.release import POLICY
from yazdah.server.wire.answers import encode
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

ON_SHUTDOWN = "yazdah.on_shutdown"
"""In the scope of a request that waits: what to call so that it answers at once."""
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
# A refusal would pass for a failing server.
_NEVER_REFUSED = ("/healthz", "/metrics")
_PLAIN_HOST = re.compile(r"[a-z0-9.-]+(:\d+)?")


class Guard:
    def __init__(self, app: ASGIApp, services: Services) -> None:
        self._app, self._services = app, services

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        if scope["type"] == "http":
            send = _with_headers(send, Headers(scope=scope).get("host", ""), scope["path"])
        try:
            self._count(scope)
            if scope.get("method") not in ("GET", "HEAD"):
                self._check_origin(Headers(scope=scope))
            await check_pass(self._services.gate, scope)
        except Refusal as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            if scope["type"] == "websocket":
                if refusal.code == "closed":
                    # A browser tells its page nothing of a handshake that fails.
                    await send({"type": "websocket.accept"})
                    await send({"type": "websocket.send", "text": encode(refusal.body())})
                    return await send({"type": "websocket.close", "code": WS_1008_POLICY_VIOLATION})
                return await send({"type": "websocket.close"})
            return await refusal.response()(scope, receive, send)
        return await self._app(scope, receive, send)

    def _count(self, scope: Scope) -> None:
        path, quotas = scope["path"], self._services.quotas
        # The page cannot start without the catalogue, which costs no more than a file.
        is_file = path == "/api/games" or not path.startswith("/api/")
        if scope.get("method") not in ("GET", "HEAD") or not is_file:
            quotas.count_request(address_of(scope))
        elif path not in _NEVER_REFUSED:
            quotas.count_file(address_of(scope))

    def _check_origin(self, headers: Headers) -> None:
        """Programs send no Origin; a browser always does, and a page cannot forge it."""
        origin, host = headers.get("origin"), headers.get("host", "").lower()
        allowed = (f"http://{host}", f"https://{host}", self._services.settings.public_url)
        if origin is not None and origin.lower() not in allowed:
            raise Refusal("bad_origin", "this request came from another site's page")


def _with_headers(send: Send, host: str, path: str) -> Send:
    # Older Safari does not count a page's own WebSocket as 'self'.
    sockets = f" ws://{host} wss://{host}" if _PLAIN_HOST.fullmatch(host) else ""
    # A worker goes by its own script's policy, so nothing else need be allowed to compile WebAssembly.
    allowed = " 'wasm-unsafe-eval'" * path.endswith("/web/engine/worker.js")
    policy = POLICY.replace("script-src 'self'", f"script-src 'self'{allowed}")

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            headers = MutableHeaders(scope=message)
            headers["Content-Security-Policy"] = f"{policy}{sockets}; frame-ancestors 'none'"
            for name, value in _HEADERS.items():
                headers.setdefault(name, value)
        await send(message)

    return sending


async def body_of(request: Request, limit: int = BODY_BYTES) -> bytes:
    """The body, read no further than the limit."""
    too_large = Refusal("too_large", f"the request is over {limit // 1024} KB")
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            async for chunk in request.stream():
                body += chunk
                if len(body) > limit:
                    raise too_large
    except (TimeoutError, ClientDisconnect):
        raise Refusal("bad_request", f"the request did not arrive within {PATIENCE_SECONDS} s") from None
    return bytes(body)
