"""Who is connected to each table, through this process and through the others.

Presence is not stored. A process tells the others whenever its own part of it changes, and all of it to one
that is new or has missed notes. What a process has said is forgotten once it falls silent.
"""

import time
from collections.abc import Mapping

from yazdah.server.live.client import Client
from yazdah.server.live.peers import SILENCE_SECONDS, News, Peers
from yazdah.server.live.room import Room

__all__: list[str] = []


class Presence:
    def __init__(self, peers: Peers, rooms: Mapping[str, Room]) -> None:
        self._peers, self._rooms = peers, rooms
        self._heard_at: dict[str, float] = {}

    @property
    def has_peers(self) -> bool:
        return bool(self._heard_at)

    def enter(self, room: Room, client: Client) -> None:
        arrived = client.person is not None and client.person not in room.here
        room.clients.add(client)
        room.send_states(None if arrived else [client])
        if room.table.chat:
            room.send_chat([client])
        if arrived:
            self.tell(room)

    def leave(self, room: Room, client: Client) -> None:
        room.clients.discard(client)
        room.used_at = time.monotonic()
        if client.person is not None and client.person not in room.here:
            room.send_states()
            self.tell(room)

    def hear(self, process: str, news: News) -> None:
        is_new = process not in self._heard_at
        self._heard_at[process] = time.monotonic()
        if is_new:
            # Or it was given up for dead: either way, each must learn who is with the other.
            self._peers.tell(resync=True)
        if is_new or "resync" in news:
            self._tell_all()
        if room := self._rooms.get(news.get("table", "")):
            if "present" in news:
                room.set_elsewhere(process, news["present"])
            if "asks" in news and room.here:
                self.tell(room)

    def resync(self) -> None:
        """Start afresh, since notes were missed."""
        for room in self._rooms.values():
            for process in list(room.elsewhere):
                room.set_elsewhere(process, ())
        self._peers.tell(resync=True)
        self._tell_all()

    def heartbeat(self) -> None:
        """Show that this process lives, and forget the silent ones."""
        self._peers.tell()
        for process, heard_at in list(self._heard_at.items()):
            # While the database is away everyone is silent, and nobody's players have left.
            if not self._peers.hearing:
                self._heard_at[process] = time.monotonic()
            elif time.monotonic() - heard_at > SILENCE_SECONDS:
                del self._heard_at[process]
                for room in self._rooms.values():
                    room.set_elsewhere(process, ())

    def tell(self, room: Room) -> None:
        self._peers.tell(table=room.table.id, present=sorted(room.here))

    def _tell_all(self) -> None:
        for room in self._rooms.values():
            if room.here:
                self.tell(room)
