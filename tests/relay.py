"""A TCP relay on loopback between a server and its PostgreSQL, which fails as a network does."""

import socket
import threading
from contextlib import suppress


class _Link:
    def __init__(self, near, far):
        self.near, self.far, self.silent, self.loses_answer = near, far, False, False

    def cut(self):
        for end in (self.near, self.far):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


class Relay:
    """`watch(link, data)` sees all that the server sends, before the database does."""

    def __init__(self, postgres):
        self.watch = lambda link, data: None
        self.refusing = False
        self._target, self._links = postgres.port, set()
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._port = self._listener.getsockname()[1]

    def url_of(self, database):
        return database.replace(f":{self._target}/", f":{self._port}/")

    def __enter__(self):
        threading.Thread(target=self._accept, daemon=True).start()
        return self

    def __exit__(self, *_):
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()
        self.cut()

    def cut(self):
        for link in list(self._links):
            link.cut()

    def silence(self):
        """The open connections stay open, and never carry anything again."""
        for link in list(self._links):
            link.silent = True

    def at_a_moves_commit(self, act):
        """Call `act(link)` once, when the next move has been inserted and its COMMIT is about to pass."""
        moving = set()

        def watch(link, data):
            if b'"kind": "move"' in data.replace(b"\\", b""):
                moving.add(link)
            elif link in moving and b"COMMIT" in data:
                self.watch = lambda link, data: None
                act(link)

        self.watch = watch

    def _accept(self):
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                threading.Thread(target=self._join, args=(near,), daemon=True).start()

    def _join(self, near):
        with suppress(OSError), near, socket.create_connection(("127.0.0.1", self._target)) as far:
            if self.refusing:
                return
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._links.add(link := _Link(near, far))
            answers = threading.Thread(target=self._carry, args=(link, far, near), daemon=True)
            answers.start()
            self._carry(link, near, far)
            answers.join()
            self._links.discard(link)

    def _carry(self, link, source, sink):
        with suppress(OSError):
            while data := source.recv(65_536):
                if source is link.near:
                    self.watch(link, data)
                elif link.loses_answer:
                    break
                if not link.silent:
                    sink.sendall(data)
        if not link.silent or source is link.near:
            link.cut()
