"""Running the server on uvicorn."""

import errno
import ipaddress
import logging
import socket
import sys
from contextlib import suppress

import sqlalchemy as sa
import uvicorn

from yazdah.errors import SetupError
from yazdah.server.api.services import Settings
from yazdah.server.app import HAND_OVER, create_app
from yazdah.server.collecting import Collector
from yazdah.server.connections import Http, Socket, is_our_fault
from yazdah.server.limits import DATABASE_DEADLINE_SECONDS, MESSAGE_BYTES
from yazdah.support.text import quoted

__all__: list[str] = []

_BACKLOG = 2048
_TICKS_A_SECOND = 10


def listen(host: str, port: int) -> socket.socket:
    """Visitors who come before the server is ready wait here, instead of being turned away."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server(
            (host, port), family=family, backlog=_BACKLOG, dualstack_ipv6=host == "::"
        )
    except (OSError, ValueError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"port {port} is in use; stop what is using it, or choose another with --port"
            ) from None
        raise SetupError(f"cannot listen on {quoted(host)}, port {port}: {error}") from None


def run(listener: socket.socket, engine: sa.Engine, settings: Settings) -> None:
    logging.getLogger("uvicorn.error").addFilter(is_our_fault)
    _allow_many_sockets()
    config = uvicorn.Config(
        create_app(engine, settings),
        log_config=None,
        access_log=False,
        server_header=False,
        backlog=_BACKLOG,
        proxy_headers=bool(settings.trusted_proxies),
        forwarded_allow_ips=[form for network in settings.trusted_proxies for form in _forms_of(network)],
        http=Http,
        ws=Socket,
        ws_max_size=MESSAGE_BYTES,
        # Compression would double the memory of an idle connection.
        ws_per_message_deflate=False,
        timeout_graceful_shutdown=DATABASE_DEADLINE_SECONDS,
    )
    Collector.take_over()
    with suppress(KeyboardInterrupt):
        _Server(config).run([listener])


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self._collector = Collector()

    async def on_tick(self, counter: int) -> bool:
        if counter % _TICKS_A_SECOND == 0:
            self._collector.pass_a_second()
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """First only what is new goes elsewhere, and the tables that are still here play on."""
        for listener in (*self.servers, *(sockets or ())):
            listener.close()
        for connection in list(self.server_state.connections):
            if isinstance(connection, Http):
                connection.shutdown()
        await self.lifespan.state[HAND_OVER]()
        await super().shutdown(sockets)


def _forms_of(network: str) -> list[str]:
    """A listener on `::` sees an IPv4 proxy at a mapped address."""
    found = ipaddress.ip_network(network)
    mapped = f"::ffff:{found.network_address}/{96 + found.prefixlen}"
    return [network, mapped] if found.version == 4 else [network]


def _allow_many_sockets() -> None:
    if sys.platform != "win32":
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with suppress(ValueError, OSError):
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (65_536 if hard == resource.RLIM_INFINITY else hard, hard)
            )
