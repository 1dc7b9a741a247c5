"""The browser's engine, run in Node on the very files that the page is served."""

import hashlib
import json
import struct
import subprocess
from pathlib import Path
from random import Random

import pytest

from scripts.programs import node_program
from yazdah import Match
from yazdah.server.site.files import PACKAGE
from yazdah.server.site.release import Site
from yazdah.server.tables.states import state_of_position

_WORDS = 1 << 32


class Refused(Exception):
    pass


class Engine:
    """Each method is a job."""

    def __init__(self, folder):
        for path, file in Site(PACKAGE).files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(file.body)
        (folder / "package.json").write_text('{"type": "module"}')
        (folder / "host.js").write_bytes(Path(__file__).with_name("host.js").read_bytes())
        command = [node_program(), folder / "host.js", folder]
        self._node = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def __getattr__(self, job):
        def ask(*given):
            print(json.dumps([job, *given]), file=self._node.stdin, flush=True)
            answer = json.loads(self._node.stdout.readline())
            if "refusal" in answer:
                raise Refused(answer["refusal"])
            assert "result" in answer, answer["stack"]
            return answer["result"]

        return ask

    def close(self):
        self._node.communicate()


class SameDraws(Random):
    """The draws of the engine's own generator, from the same seed."""

    def __init__(self, seed):
        super().__init__()
        self._words = struct.unpack(">4I", hashlib.sha256(str(seed).encode()).digest()[:16])

    def _word(self):
        a, b, c, counter = self._words
        word = (a + b + counter) % _WORDS
        self._words = [n % _WORDS for n in (b ^ b >> 9, 9 * c, (c << 21 | c >> 11) + word, counter + 1)]
        return word

    def getrandbits(self, count):
        return (self._word() << 32 | self._word()) >> 64 - count

    def random(self):
        return self._word() / _WORDS

    def _randbelow(self, stop):
        return int(self.random() * stop)


def review_draws(view, seed=0):
    return SameDraws(f"{view.number} {view.seat} {' '.join(map(str, view.hand))}")


def played(match):
    """As the page keeps a match."""
    rounds = [
        {"deck": " ".join(map(str, logged.deck)), "moves": list(map(str, logged.moves))}
        for logged in match.log
    ]
    seats = [{"name": name, "bot": None} for name in match.players]
    options = match.options.as_dict()
    return {"game": match.game, "rules": match.rules, "options": options, "seats": seats, "rounds": rounds}


def replayed(kept):
    match = Match(kept["game"], len(kept["seats"]), rules=kept["rules"], options=kept["options"])
    for each in kept["rounds"]:
        match.deal(each["deck"])
        for move in each["moves"]:
            match.play(move)
    return match


def state_for(match, seat):
    return json.loads(state_of_position(match, seat))


def of_the_match(state):
    """Without what belongs to the table at which it is played."""
    own = {"table", "version", "status", "seats", "host", "commitment", "nonces", "seed", "turn", "unrated"}
    return {key: value for key, value in state.items() if key not in own}


def nearly(native, tolerance=0.002):
    """To compare with the engine's answer, which has no English and rounds nothing."""
    if isinstance(native, dict):
        return {key: "" if key == "text" else nearly(value, tolerance) for key, value in native.items()}
    if isinstance(native, list | tuple):
        return [nearly(item, tolerance) for item in native]
    return pytest.approx(native, abs=tolerance) if isinstance(native, float) else native
