"""A closed server's secret, as a request brings it: in a program's header, or in a browser's cookie."""

from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import Scope

from yazdah.server.api.identity import cookie_key, set_cookie
from yazdah.server.moderation.gate import Gate

__all__: list[str] = []

ENTRY_PATH = "/api/entry"
_COOKIE, _HEADER = "yazdah_pass", "yazdah-pass"


async def check_pass(gate: Gate, scope: Scope) -> None:
    """The page's own files hold nothing of anyone's, and it is they that take the secret from a link."""
    if gate.secret and scope["path"].startswith("/api/") and scope["path"] != ENTRY_PATH:
        connection = HTTPConnection(scope)
        await gate.check(connection.headers.get(_HEADER) or cookie_key(connection, _COOKIE) or "")


def give_pass(connection: HTTPConnection, response: Response, secret: str) -> Response:
    return set_cookie(connection, response, secret, _COOKIE)


def renew_pass(connection: HTTPConnection, response: Response) -> Response:
    secret = cookie_key(connection, _COOKIE)
    return give_pass(connection, response, secret) if secret and secret.isalnum() else response
