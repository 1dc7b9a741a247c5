"""The secret of a closed server. It is in the database, so that it lasts and every process has the same."""

import re
import secrets

import sqlalchemy as sa

from yazdah.errors import SetupError
from yazdah.server.live.hub import Hub
from yazdah.server.storage.database import writing
from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.schema import gate
from yazdah.server.storage.statements import insert_if_new
from yazdah.server.wire.refusals import closed

__all__: list[str] = []

_SECRET = re.compile("[0-9a-f]{32}")


def new_secret() -> str:
    return secrets.token_hex(16)


def with_secret(url: str, secret: str) -> str:
    """After the #, which a browser does not send, so that no proxy logs it."""
    return f"{url}{'&' if '#' in url else '#'}pass={secret}"


def close_gate(engine: sa.Engine, origin: str) -> str:
    """The secret, which is made the first time. `origin` is kept for `yazdah link`."""
    try:
        with writing(engine) as database:
            insert_if_new(database, gate, id=1, secret=new_secret(), origin=origin)
            return str(database.scalar(gate.update().values(origin=origin).returning(gate.c.secret)))
    except sa.exc.SQLAlchemyError as error:
        raise SetupError(f"cannot store the closed server's secret: {cause_of(error)}") from None


class Gate:
    def __init__(self, hub: Hub, secret: str | None) -> None:
        self._hub = hub
        self.secret = secret
        """None on an open server."""

    async def check(self, given: str) -> None:
        if not _SECRET.fullmatch(given):
            raise closed()
        if not self._is(given):
            # It may have been renewed a moment ago.
            await self.refresh()
            if not self._is(given):
                raise closed()

    async def refresh(self) -> None:
        """Whoever is connected when the secret changes came in with the old one."""
        if not (before := self.secret):
            return
        for secret in await self._hub.store.read(sa.select(gate.c.secret)):
            # Of two readings at once, the slower must not undo the other.
            if self.secret == before != secret:
                self.secret = secret
                for room in self._hub.rooms.values():
                    for client in room.clients:
                        client.dismiss(closed())

    def _is(self, given: str) -> bool:
        return secrets.compare_digest(given, self.secret or "")
