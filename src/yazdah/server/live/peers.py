"""News between the processes that share a PostgreSQL database.

A note is only a hint: moves are read from the log, and whoever has missed notes reads it again.
"""

import asyncio
import json
import logging
import math
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import Context
from functools import partial
from itertools import count
from typing import TypedDict, Unpack

from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.store import Store
from yazdah.server.storage.writer import CHANNEL

__all__: list[str] = []

SILENCE_SECONDS = 6
_RETRY_SECONDS, _REMINDER_SECONDS = 0.5, 60
_log = logging.getLogger(__name__)


class News(TypedDict, total=False):
    """With no keys, a note only shows that its process lives."""

    table: str
    version: int
    """The table has reached this version."""
    backlog: float
    """A bot is to move there, and the sender, with so many thoughts waiting for each thread, has left it."""
    present: list[str]
    """The people who are connected to it through the sender."""
    asks: bool
    """The sender has just loaded it, and wants to know who is present."""
    resync: bool
    """The sender wants to know that of every table."""
    seat: int
    reaction: str
    player: str
    device: str | None
    """The player has signed this device out; with None, all of them."""


class Peers:
    """With SQLite there are none, and nothing is sent."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._id, self._numbers = secrets.token_hex(8), count()
        self._stopped = threading.Event()
        self._heard_at = -math.inf

    @property
    def hearing(self) -> bool:
        """This process's own heartbeats come back too, so it can tell that it is the deaf one."""
        return time.monotonic() - self._heard_at < SILENCE_SECONDS / 2

    def note(self, **news: Unpack[News]) -> str | None:
        if not self._store.shared:
            return None
        # Numbered, since PostgreSQL drops a note that its transaction has sent already.
        return json.dumps({"from": self._id, "number": next(self._numbers), **news})

    def tell(self, **news: Unpack[News]) -> None:
        if note := self.note(**news):
            self._store.announce(note)

    def listen(
        self, hear: Callable[[str, News], None], resync: Callable[[], None], poll: Callable[[], None]
    ) -> None:
        """`hear` gets each note and its sender. `poll` is called during a gap in them, `resync` after."""
        if self._store.shared:
            soon = partial(asyncio.get_running_loop().call_soon_threadsafe, context=Context())
            calls = [partial(soon, each) for each in (hear, resync, poll)]
            threading.Thread(target=self._keep_listening, args=calls, name="listener", daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _keep_listening(
        self, hear: Callable[[str, News], None], resync: Callable[[], None], poll: Callable[[], None]
    ) -> None:
        import psycopg

        logged_at = -math.inf
        # That error means that the event loop has closed.
        with suppress(RuntimeError):
            while not self._stopped.is_set():
                try:
                    self._listen(hear, resync, poll)
                    cause = f"no note came in {SILENCE_SECONDS} s"
                except psycopg.Error as error:
                    cause = cause_of(error)
                if self._stopped.is_set():
                    return
                if time.monotonic() - logged_at > _REMINDER_SECONDS:
                    logged_at = time.monotonic()
                    _log.error("Cannot hear the other processes: %s", cause)
                poll()
                self._stopped.wait(_RETRY_SECONDS)

    def _listen(
        self, hear: Callable[[str, News], None], resync: Callable[[], None], poll: Callable[[], None]
    ) -> None:
        """Until the connection falls silent."""
        from yazdah.server.storage.postgres import Impatient

        engine = self._store.engine
        _, settings = engine.dialect.create_connect_args(engine.url)
        with closing(Impatient.connect(**settings, autocommit=True)) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            resync()
            began = time.monotonic()
            while (
                not self._stopped.is_set() and time.monotonic() - max(began, self._heard_at) < SILENCE_SECONDS
            ):
                if not self.hearing:
                    poll()
                for notice in connection.notifies(timeout=_RETRY_SECONDS):
                    self._heard_at = time.monotonic()
                    with suppress(ValueError, KeyError, TypeError):
                        news = json.loads(notice.payload)
                        if news["from"] != self._id:
                            hear(news["from"], news)
