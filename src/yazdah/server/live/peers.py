"""News between the processes that share a PostgreSQL database.

A note is only a hint: moves are read from the log, and whoever has missed notes reads it again.
"""

import asyncio
import json
import logging
import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TypedDict, Unpack

from yazdah.server.storage.failures import cause_of
from yazdah.server.storage.store import CHANNEL, Store

__all__: list[str] = []

SILENCE_SECONDS = 6
_log = logging.getLogger(__name__)


class News(TypedDict, total=False):
    """With no keys, a note only shows that its process lives."""

    table: str
    version: int
    """The table has reached this version."""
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
        self._id = secrets.token_hex(8)
        self._stopped = threading.Event()

    def note(self, **news: Unpack[News]) -> str | None:
        return json.dumps({"from": self._id, **news}) if self._store.shared else None

    def tell(self, **news: Unpack[News]) -> None:
        if note := self.note(**news):
            self._store.announce(note)

    def listen(self, hear: Callable[[str, News], None], resync: Callable[[], None]) -> None:
        """Call `hear` with each note's sender and news, and `resync` whenever some may have been missed."""
        if self._store.shared:
            loop = asyncio.get_running_loop()
            threading.Thread(
                target=self._listen, args=(loop, hear, resync), name="listener", daemon=True
            ).start()

    def stop(self) -> None:
        self._stopped.set()

    def _listen(
        self, loop: asyncio.AbstractEventLoop, hear: Callable[[str, News], None], resync: Callable[[], None]
    ) -> None:
        import psycopg

        engine = self._store.engine
        _, settings = engine.dialect.create_connect_args(engine.url)
        while not self._stopped.is_set():
            try:
                with psycopg.connect(**settings, autocommit=True) as connection:
                    connection.execute(f"LISTEN {CHANNEL}")
                    loop.call_soon_threadsafe(resync)
                    heard_at = time.monotonic()
                    # This process's own heartbeats come back too, so silence means a dead connection.
                    while not self._stopped.is_set() and time.monotonic() - heard_at < SILENCE_SECONDS:
                        for notice in connection.notifies(timeout=1):
                            heard_at = time.monotonic()
                            with suppress(ValueError, KeyError, TypeError):
                                news = json.loads(notice.payload)
                                if news["from"] != self._id:
                                    loop.call_soon_threadsafe(hear, news["from"], news)
            except psycopg.Error as error:
                _log.error("Cannot listen to the other processes: %s", cause_of(error))
                self._stopped.wait(1)
            except RuntimeError:
                return  # The event loop has closed.
