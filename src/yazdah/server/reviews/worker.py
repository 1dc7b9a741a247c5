"""The server's end of the analysing process, which runs at low priority and only while it is needed."""

import asyncio
import json
import sys
from contextlib import suppress
from typing import Any

from yazdah.server.limits import ANALYSES_WAITING
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_IDLE_SECONDS = 300
_LONGEST_ANSWER = 64 * 1024 * 1024


class Worker:
    def __init__(self) -> None:
        self._process: asyncio.subprocess.Process | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0
        self._idle: asyncio.TimerHandle | None = None

    async def ask(self, job: str, *arguments: object) -> Any:
        """For someone who is waiting for the answer."""
        if self._waiting >= ANALYSES_WAITING:
            raise Refusal("busy", f"{ANALYSES_WAITING} requests are waiting for analysis; try again shortly")
        self._waiting += 1
        try:
            return await self.run(job, *arguments)
        finally:
            self._waiting -= 1

    async def run(self, job: str, *arguments: object) -> Any:
        """One of the functions in jobs.py, after those that were asked for earlier."""
        async with self._turn:
            if self._idle:
                self._idle.cancel()
            try:
                reply = await self._exchange(json.dumps([job, *arguments]))
            except BaseException as error:
                # An answer that nobody read must not be taken for the next one.
                self.stop()
                if isinstance(error, OSError | ValueError):
                    raise Refusal("busy", "the analysis was interrupted; try again") from None
                raise
            self._idle = asyncio.get_running_loop().call_later(_IDLE_SECONDS, self.stop)
        if "result" not in reply:
            raise Refusal(reply["code"], reply["message"])
        return reply["result"]

    def stop(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()
        self._process = None

    async def _exchange(self, line: str) -> Any:
        if self._process is None or self._process.returncode is not None:
            command, pipe = (sys.executable, "-P", "-m", f"{__package__}.jobs"), asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(
                *command, stdin=pipe, stdout=pipe, limit=_LONGEST_ANSWER
            )
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(f"{line}\n".encode())
        return json.loads(await self._process.stdout.readline())
