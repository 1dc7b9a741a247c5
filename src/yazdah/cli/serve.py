"""`yazdah serve`."""

import ipaddress
import os
import sys
import threading
from enum import StrEnum
from typing import Annotated

import typer

from yazdah.cli.shared.database import Database
from yazdah.errors import SetupError
from yazdah.support.text import printable, quoted

__all__: list[str] = []

_PUBLIC, _WATCHING = "In public", "Watching it"


class _LogLevel(StrEnum):
    DEBUG, INFO, WARNING, ERROR = "debug", "info", "warning", "error"


class _LogFormat(StrEnum):
    TEXT, JSON = "text", "json"


def serve(
    context: typer.Context,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Address to listen on; 127.0.0.1 keeps other devices out.")
    ] = "0.0.0.0",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free one.")] = 8011,
    db: Database = None,
    browser: Annotated[bool, typer.Option(help="Open the page, when run from a terminal.")] = True,
    warm_up: Annotated[bool, typer.Option(help="Load the strong bots now, not when first needed.")] = True,
    closed: Annotated[
        bool, typer.Option("--closed", help="Let in only those who have its link, as for a family.")
    ] = False,
    public_url: Annotated[
        str | None,
        typer.Option(
            metavar="URL", help="The address that players see, for invite links.", rich_help_panel=_PUBLIC
        ),
    ] = None,
    trust_proxy: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ADDRESS",
            help="Believe X-Forwarded-For and -Proto from this address or network.",
            rich_help_panel=_PUBLIC,
        ),
    ] = None,
    max_tables: Annotated[
        int,
        typer.Option(
            metavar="N", min=1, help="New tables an hour from one address.", rich_help_panel=_PUBLIC
        ),
    ] = 1000,
    max_sockets: Annotated[
        int, typer.Option(metavar="N", min=1, help="Open sockets from one address.", rich_help_panel=_PUBLIC)
    ] = 1000,
    max_requests: Annotated[
        int,
        typer.Option(metavar="N", min=1, help="Requests a second from one address.", rich_help_panel=_PUBLIC),
    ] = 200,
    metrics: Annotated[
        bool, typer.Option("--metrics", help="Answer /metrics, for Prometheus.", rich_help_panel=_WATCHING)
    ] = False,
    log_level: Annotated[
        _LogLevel,
        typer.Option(
            case_sensitive=False,
            metavar="LEVEL",
            help="The least that is logged: debug, info, warning or error.",
            rich_help_panel=_WATCHING,
        ),
    ] = _LogLevel.WARNING,
    log_format: Annotated[
        _LogFormat,
        typer.Option(
            case_sensitive=False,
            metavar="FORM",
            help="text, or json for an object a line.",
            rich_help_panel=_WATCHING,
        ),
    ] = _LogFormat.TEXT,
) -> None:
    """Run the table for browsers."""
    from yazdah.server import logs, running
    from yazdah.server.api import addresses
    from yazdah.server.api.quotas import AddressLimits
    from yazdah.server.api.services import Settings
    from yazdah.server.moderation.gate import close_gate, with_secret
    from yazdah.server.storage.database import open_database, sole_server
    from yazdah.server.storage.location import sqlite_path

    public_url = addresses.checked_public_url(public_url) if public_url else None
    proxies = tuple(map(_checked_network, trust_proxy or ()))
    listener = running.listen(host, port)
    context.with_resource(sole_server(db))
    engine = open_database(db)
    port = listener.getsockname()[1]
    own_url = addresses.url_of("localhost" if host in addresses.EVERYWHERE else host, port)
    urls = [public_url] if public_url else addresses.network_urls(host, port)
    origin = next(iter(urls), own_url)
    secret = close_gate(engine, origin) if closed else None
    print(f"Yazdah is at {own_url}")
    if secret:
        # What is not a terminal is most likely a log, which is no place for the secret.
        link = (
            f": {with_secret(origin + '/', secret)}"
            if sys.stdout.isatty()
            else ", which `yazdah link` prints"
        )
        print(f"It is closed to all but those with its link{link}")
        own_url = with_secret(own_url + "/", secret)
    else:
        for url in urls:
            print(f"{'Players' if public_url else 'Phones on this network'} can open {url}")
    print(
        f"Matches are kept in {printable(str(sqlite_path(db) or 'PostgreSQL'))}. Ctrl-C stops the server.",
        flush=True,
    )
    if browser and sys.stdout.isatty() and _has_screen():
        import webbrowser

        threading.Thread(target=webbrowser.open, args=(own_url,), daemon=True).start()
    limits = AddressLimits(max_tables, max_sockets, max_requests)
    logs.configure(log_level, as_json=log_format == _LogFormat.JSON)
    running.run(listener, engine, Settings(host, port, public_url, proxies, limits, warm_up, metrics, secret))


def _checked_network(text: str) -> str:
    try:
        return str(ipaddress.ip_network(text, strict=False))
    except ValueError:
        raise SetupError(f"--trust-proxy takes an address or a network, not {quoted(text)}") from None


def _has_screen() -> bool:
    """Without one, Python would start a text browser on top of the server."""
    return sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
