"""Clients of the public wire, as anyone could write them."""

import json
import secrets
import sqlite3
import time
from contextlib import closing
from http.client import HTTPConnection

from prometheus_client.parser import text_string_to_metric_families
from websockets.sync.client import connect

from yazdah import Match

PATIENCE = 60


def socket_to(server, table, **more):
    url = f"ws://127.0.0.1:{server.port}/api/tables/{table}/socket"
    return connect(url, proxy=None, close_timeout=0.1, max_queue=None, ping_interval=None, **more).__enter__()


class Player:
    """Without a token, a watcher. `heard` is every message so far, and `state` the last state."""

    def __init__(self, server, table, token=None):
        self.table, self.token, self.nonce = table, token, secrets.token_hex(16)
        self.heard, self.state, self.socket = [], None, None
        self.connect(server)

    def connect(self, server, **more):
        self.close()
        self.socket = socket_to(server, self.table)
        self.send("hello", **({"token": self.token} if self.token else {}), **more)
        return self.hear()

    def close(self):
        if self.socket:
            self.socket.close()

    def send(self, kind, **details):
        self.socket.send(json.dumps({"type": kind, **details}))

    def hear(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.heard.append(message)
        if message["type"] == "state":
            self.state = message
        return message

    def next(self, kind):
        while (message := self.hear())["type"] != kind:
            assert message["type"] != "error", message
        return message

    def until(self, holds):
        while not holds(self.state):
            self.next("state")
        return self.state

    def refusal(self, kind, **details):
        self.send(kind, **details)
        return self.next("error")["code"]

    def ready(self):
        self.send("ready", nonce=self.nonce)
        return self.until(lambda state: state["seats"][state["seat"]]["ready"])

    def choice(self):
        if "legal_moves" in self.state:
            return self.state["legal_moves"][0]
        self.send("suggest")
        return self.next("suggestion")["move"]

    def move(self):
        turn = self.state["turn"]
        send_move(self)
        return self.until(lambda state: state["turn"] > turn)


def create(server, game="pasur", seats=("human", "human"), **more):
    return server.http.post("/api/tables", json={"game": game, "seats": seats, "name": "Sara", **more})


def join(server, table, name="Omid", **more):
    return server.http.post(f"/api/tables/{table}/seats", json={"name": name, **more})


def gather(server, game="pasur", seats=("human", "human"), **more):
    """Everyone seated and connected, and nobody ready."""
    opened = create(server, game, seats, **more).raise_for_status().json()
    guests = [join(server, opened["table"]).json() for _ in range(seats.count("human") - 1)]
    return [Player(server, opened["table"], seat["token"]) for seat in [opened, *guests]]


def start(server, *setup, **more):
    players = gather(server, *setup, **more)
    for player in players:
        player.ready()
    return players


def mover_among(players):
    """Waits for the bots. None once the match is over."""
    while True:
        newest = max(player.state["version"] for player in players)
        for player in players:
            state = player.until(lambda state, newest=newest: state["version"] >= newest)
            if state["seat"] in state["to_act"]:
                return player
        if all(player.state["winners"] for player in players):
            return None
        if not any(player.state["winners"] for player in players):
            players[0].next("state")


def play(players, moves=10_000):
    for _ in range(moves):
        if mover := mover_among(players):
            mover.move()
    return players[0].state


def record_text(server, table):
    return server.http.get(f"/api/tables/{table}/record").raise_for_status().text


def recorded(server, table):
    return Match.loads(record_text(server, table))


def sql(server, statement):
    with closing(sqlite3.connect(server.db)) as database, database:
        return database.execute(statement).fetchall()


def eventually(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Account:
    """A player's key on one device. It sends no cookies, and leaves none with the server's own client."""

    def __init__(self, server, name="Sara", recovery=None):
        self.server, self.name, self.key = server, name, None
        answer = (
            self.ask("POST", "/players/recover", recovery=recovery)
            if recovery
            else self.ask("POST", "/players", name=name)
        )
        made = answer.raise_for_status().json()
        self.player, self.key, self.recovery = made["player"], made["key"], made.get("recovery")

    def ask(self, method, path, **body):
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        answer = self.server.http.request(method, f"/api{path}", json=body or None, headers=headers)
        self.server.http.cookies.clear()
        return answer

    def me(self):
        return self.ask("GET", "/me").json()

    def create(self, game="pasur", seats=("human", "human"), **more):
        return self.ask("POST", "/tables", game=game, seats=seats, name=self.name, **more).json()["table"]

    def join(self, table):
        return self.ask("POST", f"/tables/{table}/seats", name=self.name).raise_for_status().json()


def sit(accounts, *setup, **more):
    """A match under way, with each player connected to their own server."""
    table = accounts[0].create(*setup, **more)
    for account in accounts[1:]:
        account.join(table)
    players = [Player(account.server, table, account.key) for account in accounts]
    for player in players:
        player.ready()
    for player in players:
        player.until(lambda state: state["status"] == "playing")
    return players


def await_queue(server, length):
    eventually(lambda: sql(server, "SELECT count(*) FROM seekers") == [(length,)])


class Seeking:
    """A request for a quick match that is under way."""

    def __init__(self, server, game="pasur", key=None, **more):
        self._connection = HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE)
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        self._connection.request("POST", "/api/quick", json.dumps({"game": game, **more}), headers)

    def cancel(self):
        self._connection.close()

    def answer(self, status):
        with closing(self._connection):
            answer = self._connection.getresponse()
            body = answer.read()
        assert answer.status == status, body
        return json.loads(body)


def send_move(player):
    player.send("move", turn=player.state["turn"], move=player.choice())


def figure(server, name, **labels):
    """One of `/metrics`. A count that has not begun is 0."""
    families = text_string_to_metric_families(server.http.get("/metrics").raise_for_status().text)
    samples = (sample for family in families for sample in family.samples)
    return sum(
        each.value
        for each in samples
        if each.name == f"yazdah_{name}" and labels.items() <= each.labels.items()
    )
