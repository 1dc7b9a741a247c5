"""The host at a terminal, beside a server or with none running."""

from pathlib import Path

import psycopg

from tests.commands import json_lines, yazdah
from tests.server.clients import eventually


def run(server, *words):
    done = yazdah(*words, "--db", server.db)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refused(server, *words):
    done = yazdah(*words, "--db", server.db)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (1, "", 1)
    return done.stderr


def reports(server):
    return json_lines(yazdah("reports", "--json", "--db", server.db))


def stored(server):
    """All that the database holds, as text. Of SQLite that is its files, with their free space."""
    if not server.db.startswith("postgresql"):
        files = [Path(server.db + side) for side in ("", "-wal")]
        return "".join(file.read_bytes().decode("latin-1") for file in files if file.exists())
    with psycopg.connect(server.db) as database:
        names = database.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'").fetchall()
        return str([database.execute(f"SELECT * FROM {name}").fetchall() for (name,) in names])


def ending(player):
    """The code of the error with which the server closes a player's socket."""
    code = player.next("error")["code"]
    eventually(lambda: player.socket.close_code)
    return code


def say(player, text):
    player.send("say", text=text)
    while text not in [line["text"] for line in player.next("chat")["lines"]]:
        pass


def finish(players):
    """A few moves, so that it is rated, and a resignation. Gives the table."""
    for _ in range(2):
        for player in players:
            newest = max(each.state["version"] for each in players)
            if (
                player.state["seat"]
                in player.until(lambda state, at=newest: state["version"] >= at)["to_act"]
            ):
                player.move()
    players[0].send("resign")
    for player in players:
        player.until(lambda state: state["winners"])
    return players[0].table
