"""Take a seat at a served table by its invite link, and have a bot play the match.

python examples/join.py http://localhost:8011/t/TABLE --bot examples.train:Trained
"""

import argparse
import importlib
import json
import re
import secrets
import sys
import time
from http.client import HTTPException
from random import Random
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

import yazdah
from yazdah.adapters import view_from_wire

LINK = re.compile(r"(https?://[^?#]+)/t/([\w-]+)/?(?:\?[^#]*)?(?:#token=([\w-]+))?")
PASSING = ("storage", "too_fast", "too_many")


def load_bot(name, game):
    """The `choose` of a level, or of `module:name`: a bot, its class, or that function itself."""
    if ":" not in name:
        return yazdah.bot(game, name).choose
    sys.path.append("")
    module, _, attribute = name.partition(":")
    try:
        found = getattr(importlib.import_module(module), attribute)
        return found().choose if isinstance(found, type) else getattr(found, "choose", found)
    except (ImportError, AttributeError, OSError) as error:
        sys.exit(f"Cannot load {name}: {error}")


def refused(error):
    if error["code"] in PASSING:
        raise ConnectionError(error["message"])
    sys.exit(f"The server refused: {error['message']}")


def ask(url, body=None):
    request = Request(url, body and json.dumps(body).encode(), {"Content-Type": "application/json"})
    try:
        with urlopen(request, timeout=20) as answer:
            return json.load(answer)
    except HTTPError as error:
        if error.headers.get_content_type() != "application/json":
            raise
        refused(json.load(error))


def states(socket):
    for message in map(json.loads, socket):
        if message["type"] == "state":
            yield message
        # A move that was overtaken, by the clock for one, is followed by a newer state.
        elif message["type"] == "error" and message["code"] != "wrong_turn":
            refused(message)


def play(api, token, choose, patience):
    """Plays until the match is over. Each state is complete, so a new connection just carries on."""
    rng, answered = Random(), None
    with connect(f"ws{api.removeprefix('http')}/socket") as socket:
        socket.send(json.dumps({"type": "hello", "token": token}))
        socket.send(json.dumps({"type": "ready", "nonce": secrets.token_hex(16)}))
        for state in states(socket):
            patience.renew()
            if state["status"] == "finished":
                return state
            if state["seat"] in state["to_act"] and state["turn"] != answered:
                move, answered = choose(view_from_wire(state), rng), state["turn"]
                socket.send(json.dumps({"type": "move", "turn": answered, "move": str(move)}))
    raise ConnectionError("the server closed the connection")


class Patience:
    """Tries again until the server has been out of reach for so many seconds."""

    def __init__(self, seconds):
        self.seconds, self.deadline = seconds, None

    def renew(self):
        self.deadline = None

    def __call__(self, attempt, *arguments):
        self.renew()
        while True:
            try:
                return attempt(*arguments)
            except (OSError, HTTPException, WebSocketException) as error:
                if self.deadline is None:
                    self.deadline = time.monotonic() + self.seconds
                    print(f"No connection ({error}); trying again", flush=True)
                if time.monotonic() > self.deadline:
                    sys.exit(f"Gave up after {self.seconds:g} s: {error}")
                time.sleep(0.5)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("link", help="the invite link, or a private link to go back to a seat")
    parser.add_argument("--bot", default="easy", help="a level, or module:name")
    parser.add_argument("--name", default="Agent")
    parser.add_argument("--patience", type=float, default=120, help="seconds to wait for a lost server")
    given = parser.parse_args()
    if not (link := LINK.fullmatch(given.link)):
        parser.error("the link should look like http://HOST/t/TABLE")
    server, table, token = link.groups()
    api, patience = f"{server}/api/tables/{table}", Patience(given.patience)
    choose = load_bot(given.bot, patience(ask, api)["game"])
    if not token:
        # With a token of our own, asking again cannot take a second seat.
        token = secrets.token_urlsafe(32)
        patience(ask, f"{api}/seats", {"name": given.name, "token": token})
    print(f"Seated. The private link is {server}/t/{table}#token={token}", flush=True)
    state = patience(play, api, token, choose, patience)
    won = state["sides"][state["seat"]] in state["winners"]
    print(f"Seat {state['seat']} {'won' if won else 'lost'}; the scores are {state['scores']}")


if __name__ == "__main__":
    try:
        main()
    except yazdah.YazdahError as error:
        sys.exit(str(error))
