"""A real PostgreSQL on loopback, for tests and benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import psutil
import psycopg

from scripts.programs import postgres_program


def free_port():
    with socket.socket() as spare:
        spare.bind(("127.0.0.1", 0))
        return spare.getsockname()[1]


class Postgres:
    """`url` is its superuser's, with no database's name."""

    def __init__(self):
        # PostgreSQL will not run as root, and another user cannot enter pytest's folders.
        self._user = {"user": "nobody"} if os.geteuid() == 0 else {}
        self._folder, self.port = tempfile.mkdtemp(), free_port()
        self.url = f"postgresql://yazdah@127.0.0.1:{self.port}"
        self._names = (f"yazdah{number}" for number in count())

    def __enter__(self):
        if self._user:
            shutil.chown(self._folder, **self._user)
        self._run("initdb", "--username=yazdah", "--auth=trust", "--no-sync", "--encoding=UTF8", "--locale=C")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self._folder)

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self._folder}"
        self._run("pg_ctl", "start", "-l", f"{self._folder}/log", "-o", options)

    def stop(self, mode):
        self._run("pg_ctl", "stop", "-m", mode)

    def new_database(self, settings=""):
        """Its URL."""
        name = next(self._names)
        with psycopg.connect(f"{self.url}/postgres", autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name} {settings}")
        return f"{self.url}/{name}"

    @property
    def log(self):
        return Path(self._folder, "log").read_text()

    def processes(self):
        first = psutil.Process(int(Path(self._folder, "data", "postmaster.pid").read_text().split()[0]))
        return [first, *first.children()]

    @contextmanager
    def frozen(self):
        self.processes()[0].suspend()
        self._signal(signal.SIGSTOP)
        try:
            yield
        finally:
            self._signal(signal.SIGCONT)

    def _signal(self, number):
        for process in self.processes():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)

    def _run(self, program, *words):
        command = [postgres_program(program), "-D", f"{self._folder}/data", *words]
        subprocess.run(command, check=True, cwd=self._folder, stdout=subprocess.DEVNULL, **self._user)
