"""kill -9 during play, again and again: python -m benchmarks.server.kills [KILLS]"""

import asyncio
import json
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from random import Random

from websockets.exceptions import WebSocketException

from benchmarks.server.driving import State, open_table, seat_socket, serving, state_from, wait_until_warm
from tests.serving import Server


class Witness:
    """One table's players. They remember all that they sent and were told, and send again after a kill."""

    def __init__(self, server: Server, seats: list[str]) -> None:
        self._server, self._seats, self._rng = server, seats, Random(0)
        self.moved, self.lost, self.doubled, self.announced = asyncio.Event(), 0, 0, 0
        self._new_match()

    def _new_match(self) -> None:
        self._table, self._tokens = open_table(self._server, self._seats)
        self._version, self._over = 0, False
        self._plays: dict[tuple[int, int], State] = {}
        self._sent: list[list[str]] = [[] for _ in self._tokens]

    async def play_until_killed(self) -> None:
        seats, version = range(len(self._tokens)), self._version
        await asyncio.gather(*(self._play_seat(seat, version) for seat in seats))
        if self._over and self._server.process.poll() is None:
            self._new_match()
            await self.play_until_killed()

    async def _play_seat(self, seat: int, version_at_kill: int) -> None:
        sent = self._sent[seat]
        with suppress(WebSocketException, OSError):
            socket = await seat_socket(self._server, self._table, self._tokens[seat])
            first = state = (await state_from(socket, 0))[0]
            self.lost += max(0, version_at_kill - first["version"])
            if sent:
                await socket.send(json.dumps({"type": "move", "turn": len(sent) - 1, "move": sent[-1]}))
            while True:
                self._check(state)
                if state["turn"] > first["turn"]:
                    self.moved.set()
                if state["winners"]:
                    return
                if state["legal_moves"] and state["turn"] == len(sent):
                    await asyncio.sleep(0.05 * self._rng.random())
                    sent.append(self._rng.choice(state["legal_moves"]))
                    await socket.send(json.dumps({"type": "move", "turn": state["turn"], "move": sent[-1]}))
                state = (await state_from(socket, 0))[0]

    def _check(self, state: State) -> None:
        self._version, self._over = max(self._version, state["version"]), self._over or bool(state["winners"])
        for round_ in (*state["previous"], state["round"]):
            for place, play in enumerate(round_["plays"]):
                self.announced += (round_["number"], place) not in self._plays
                self.lost += self._plays.setdefault((round_["number"], place), play) != play
        for seat, sent in enumerate(self._sent):
            made = [play["move"] for play in self._plays.values() if play["seat"] == seat]
            self.doubled += made != sent[: len(made)]


async def main(server: Server, kills: int) -> None:
    wait_until_warm(server)
    seatings = [["human", "human"], ["human", "easy"], ["human", "master"]]
    witnesses, rng, pauses = [Witness(server, seats) for seats in seatings * 4], Random(0), []
    killed_at = time.monotonic()
    for _ in range(kills + 1):
        playing = asyncio.gather(*(witness.play_until_killed() for witness in witnesses))
        async with asyncio.timeout(60):
            await asyncio.gather(*(witness.moved.wait() for witness in witnesses))
        pauses.append(time.monotonic() - killed_at)
        await asyncio.sleep(0.5 * rng.random())
        killed_at = time.monotonic()
        server.kill()
        await playing
        for witness in witnesses:
            witness.moved.clear()
        server.start()
    announced, lost, doubled = (
        sum(getattr(w, name) for w in witnesses) for name in ("announced", "lost", "doubled")
    )
    print(f"{kills} kills: {announced} moves announced, {lost} lost, {doubled} doubled")
    mean = sum(pauses[1:]) / kills
    print(
        f"from a kill until every table has moved again: mean {mean:.1f} s, longest {max(pauses[1:]):.1f} s"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch, serving(Path(scratch, "db")) as running:
        asyncio.run(main(running, int(sys.argv[1]) if sys.argv[1:] else 100))
