"""Who is asking: a player's key in a header or a cookie, and a seat's token."""

import re
from typing import NamedTuple

from starlette.requests import HTTPConnection
from starlette.responses import Response

from yazdah.server.players import keys
from yazdah.server.players.registry import COOKIE_DAYS, Device, Registry
from yazdah.server.tables.table import DAY, Table
from yazdah.server.wire.refusals import Refusal, bad_token, blocked

__all__: list[str] = []

_SYSTEMS = re.compile("Android|iPhone|iPad|Windows|Mac|CrOS|Linux(?!; Android)")


class Caller(NamedTuple):
    """At one table. A watcher has no `person`; `proofs` are what opened the seat."""

    person: str | None
    proofs: frozenset[str]
    device: Device | None


def bearer(connection: HTTPConnection) -> str | None:
    """Not the password that a proxy in front may have asked for."""
    header = connection.headers.get("authorization", "")
    return header.rpartition(" ")[2] if header and not header.lower().startswith("basic ") else None


def cookie_key(connection: HTTPConnection, kind: str = "yazdah") -> str | None:
    return connection.cookies.get(_cookie_name(connection, kind))


def set_cookie(
    connection: HTTPConnection, response: Response, key: str | None, kind: str = "yazdah"
) -> Response:
    """With None it is removed. Over plain HTTP, as at home, a browser would not keep a Secure one."""
    seconds, secure = COOKIE_DAYS * DAY if key else 0, connection.url.scheme == "https"
    response.set_cookie(
        _cookie_name(connection, kind), key or "", seconds, secure=secure, httponly=True, samesite="lax"
    )
    return response


def system_of(connection: HTTPConnection) -> str | None:
    """Just enough to tell one's devices apart."""
    found = _SYSTEMS.search(connection.headers.get("user-agent", "")[:300])
    return found and found[0]


async def device_of(
    connection: HTTPConnection, registry: Registry, given: str | None = None
) -> Device | None:
    """A key that is given must be good. The cookie counts only if nothing is, and an unknown one is none."""
    if not (given := given or bearer(connection)):
        return await registry.device(key) if (key := cookie_key(connection)) else None
    if not given.startswith(keys.KEY_PREFIX):
        return None
    if device := await registry.device(given):
        return device
    raise Refusal("bad_key", "no player has this key")


async def keyed_device(connection: HTTPConnection, registry: Registry) -> Device:
    if device := await device_of(connection, registry):
        return device
    raise Refusal("no_key", "this needs a player's key")


async def caller_at(
    table: Table, connection: HTTPConnection, token: str | None, registry: Registry
) -> Caller:
    """`token` is a seat's token or a player's key, and must open a seat. Without one, a cookie may."""
    token_hash = keys.hash_of(token or "")
    seat = table.opened_by({token_hash})
    device = await device_of(connection, registry, None if seat else token)
    if not seat and device and (token is None or device.key_hash == token_hash):
        seat = table.opened_by({device.player})
    if token is not None and not seat:
        raise bad_token()
    if seat and not (device and device.player in seat.players) and await registry.any_blocked(seat.players):
        raise blocked()
    proofs = frozenset([token_hash, device.player] if device else [token_hash])
    return Caller(seat.token_hash if seat else None, proofs, device)


def _cookie_name(connection: HTTPConnection, kind: str) -> str:
    """Browsers share cookies between ports, and two servers on one computer must not swap their players."""
    port = re.search(r":(\d{1,5})$", connection.headers.get("host", ""))
    return f"{kind}_{port[1]}" if port else kind
