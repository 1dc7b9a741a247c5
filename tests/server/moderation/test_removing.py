"""The host's commands, against real servers and databases."""

import io
import re
import shutil
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.commands import ROOT
from tests.server.clients import Account, Player, eventually, gather, play, record_text, sit, sql
from tests.server.moderation.host import ending, finish, refused, reports, run, say, stored
from tests.serving import ForkedServer

BOARD = "/leaderboards/pasur-2"


@pytest.fixture(params=["sqlite", "postgresql"])
def either(request, tmp_path):
    sqlite = request.param == "sqlite"
    db = tmp_path / "db" if sqlite else request.getfixturevalue("postgres").new_database()
    with ForkedServer(db) as server:
        yield server


def names(state):
    return [seat["name"] for seat in state["seats"]]


def rematch(player):
    player.send("rematch")
    return player.until(lambda state: state["rematch"])["rematch"]


def test_a_name_goes_from_everywhere_and_cannot_come_back(either):
    sara, rude = Account(either), Account(either, "Omid")
    earlier = finish(sit([sara, rude]))
    rude.name = rude.ask("PATCH", "/me", name="Rudeword").json()["name"]
    players = sit([sara, rude])
    table = finish(players)
    review = sara.ask("POST", f"/tables/{table}/review").json()["review"]
    watching = Player(either, rematch(players[0]), sara.key)
    rude.ask("PUT", "/me/listing")
    eventually(lambda: rude.me()["ratings"] and sara.ask("GET", BOARD).json()["players"])
    (leader,) = sara.ask("GET", BOARD).json()["players"]
    assert sara.ask("POST", f"{BOARD}/reports", id=leader["id"]).status_code == 204
    assert sara.ask("POST", f"/tables/{table}/reports", seat=1).status_code == 204
    (report,) = reports(either)
    assert (report["text"], report["player"], report["reporters"]) == ("Rudeword", rude.player, 1)

    assert 'Removed the name "Rudeword" from 2 tables' in run(either, *report["commands"][0].split()[1:])
    for player in (watching, players[0]):
        assert player.until(lambda state: "Rudeword" not in names(state))["seats"][1]["unnamed"]
    assert names(sara.ask("GET", f"/reviews/{review}").json()) == ["Sara", "Player"]
    assert (sara.ask("GET", BOARD).json()["players"], rude.me()["name"], reports(either)) == ([], None, [])
    assert "Omid" in record_text(either, earlier)
    again = [
        rude.ask("PATCH", "/me", name="RUDE word"),
        rude.ask("POST", "/tables", game="pasur", seats=["human", "easy"], name="Rudeword 2"),
        rude.ask("POST", f"/tables/{sara.create()}/seats", name="rudeword"),
        rude.ask("POST", "/quick", game="pasur", name="Rudeword"),
    ]
    assert [answer.json()["code"] for answer in again] == ["name_removed"] * 4
    imported = (ROOT / "tests/formats/record-2-pasur-resigned.toml").read_text()
    imported = re.sub(r'players = \[\s*"[^"]*"', 'players = ["Rudeword"', imported)
    assert rude.ask("POST", "/me/matches", id="from-a-phone", record=imported).status_code == 201
    assert "Rudeword" not in stored(either)
    rude.ask("PATCH", "/me", name="Omid").raise_for_status()
    watching.until(lambda state: names(state) == ["Sara", "Omid"])


def test_a_name_with_no_player_goes_from_every_rematch_with_no_server_running(server):
    players = gather(server, name="Rudeword", clock=3600)
    for player in players:
        player.ready()
    first = finish(players)
    second = rematch(players[1])
    server.kill()
    person = re.search(r'(\w+/\w+)  seat 1  no player  "Rudeword"', run(server, "table", second.upper()))[1]
    assert run(server, "remove", "name", person) == 'Removed the name "Rudeword" from 2 tables.\n'
    assert "no name to remove" in refused(server, "remove", "name", person)
    assert "Rudeword" not in stored(server)
    server.start()
    assert names(Player(server, first).state) == ["Player", "Omid"]
    players = [Player(server, second, player.token) for player in players]
    for player in players:
        player.ready()
    finish(players)
    assert Player(server, rematch(players[0])).state["seats"][0]["unnamed"]


def test_a_message_goes_and_the_others_keep_their_numbers(either):
    sara, omid = sit([Account(either), Account(either, "Omid")], clock=3600)
    for text in ("first", 'Rudeword "\\', "third"):
        say(omid, text)
    table = sara.table
    assert '"Omid": "Rudeword \\"\\\\"' in run(either, "table", f"{either.url}/t/{table}#token=x")
    assert 'no message "9", so nothing' in refused(either, "remove", "message", table, 2, 9)
    run(either, "remove", "message", table, "۲")
    assert [(line["number"], line["text"]) for line in omid.next("chat")["lines"]] == [
        (1, "first"),
        (3, "third"),
    ]
    say(sara, "fourth")
    assert "Rudeword" not in stored(either)
    assert Player(either.restart(), table, sara.token).next("chat")["lines"][-1]["number"] == 4


def test_a_removed_table_tells_its_people_and_leaves_their_ratings(either):
    accounts = [Account(either), Account(either, "Omid")]
    players = sit(accounts)
    say(players[1], "Rudeword")
    table = finish(players)
    sara = accounts[0]
    review = sara.ask("POST", f"/tables/{table}/review").json()["review"]
    sara.ask("POST", f"/tables/{table}/reports", line=1).raise_for_status()
    before = sara.me()["ratings"]
    assert run(either, "remove", "table", table) == f"Removed table {table}.\n"
    assert [ending(player) for player in players] == ["table_removed"] * 2
    assert [sara.ask("GET", path).status_code for path in (f"/tables/{table}", f"/reviews/{review}")] == [
        404
    ] * 2
    assert (sara.me()["tables"], sara.me()["ratings"], len(before)) == ([], before, 1)
    assert "Rudeword" not in stored(either)
    assert f"there is no table {table}" in refused(either, "remove", "table", table)


def test_a_review_goes_by_its_link_with_the_names_that_were_uploaded(either):
    sara = Account(either)
    table = finish(sit([sara, Account(either, "Omid")]))
    own = sara.ask("POST", f"/tables/{table}/review").json()["review"]
    record = (ROOT / "tests/formats/record-1-chorvoli.toml").read_text().replace("Omid", "Rudeword")
    uploaded = sara.ask("POST", "/reviews", record=record).json()["review"]
    link = sara.ask("GET", f"/reviews/{uploaded}").json()["url"]
    assert "Rudeword" in stored(either)

    assert run(either, "remove", "review", f"{link}#1/3") == f"Removed review {uploaded}.\n"
    assert "Rudeword" not in stored(either)
    assert [sara.ask("GET", f"/reviews/{each}").status_code for each in (uploaded, own)] == [404, 200]
    assert f"there is no review {uploaded}" in refused(either, "remove", "review", uploaded)
    assert "is not a review's id or link" in refused(either, "remove", "review", table)
    assert "Its table is left" in run(either, "remove", "review", own)
    assert sara.ask("POST", f"/tables/{table}/review").json()["review"] == own


def test_a_block_stops_every_way_in_until_it_is_undone_and_a_removal_is_for_good(either):
    sara, rude = Account(either), Account(either, "Rudeword")
    table = sara.create()
    token = rude.join(table)["token"]
    other, by_key, by_token = (Player(either, table, proof) for proof in (sara.key, rude.key, token))
    for player in (other, by_key):
        player.ready()
    say(by_key, "Rudeword again")
    assert run(either, "players", "rUDE").startswith(
        f'{rude.player}  "Rudeword"\n  1 table, the latest: {table}'
    )

    run(either, "block", rude.player)
    assert (ending(by_key), ending(by_token)) == ("blocked", "blocked")
    refusals = [
        rude.ask("GET", "/me").json(),
        rude.ask("POST", "/players", browser=True).json(),
        sara.ask("POST", "/players/recover", recovery=rude.recovery).json(),
        Player(either, table, token).heard[0],
    ]
    assert [refusal["code"] for refusal in refusals] == ["blocked"] * 4
    assert rude.ask("GET", "/visit").json() == {"me": None, "signed_out": False, "blocked": True}
    assert Account(either).ask(
        "POST", "/me/seats", seats=[{"table": table, "token": token}], share=True
    ).json() == {"tables": []}
    assert run(either, "players", "--blocked").startswith(f"{rude.player}  blocked")
    assert "blocked already" in run(either, "block", rude.player)

    run(either, "unblock", rude.player)
    by_key.connect(either)
    assert by_key.state["hand"] and rude.me()["name"] == "Rudeword"
    assert "from 1 table" in run(either, "remove", "player", rude.player)
    assert ending(by_key) == "signed_out"
    assert other.until(lambda state: state["seats"][1].get("forgotten"))["seats"][1]["left"]
    assert "Rudeword" not in stored(either)


@pytest.mark.parametrize("damage", ["'{'", "CAST(x'ff' AS TEXT)"])
def test_a_damaged_table_holds_nothing_up(server, damage):
    accounts = [Account(server, "Rudeword"), Account(server, "Leaving"), Account(server)]
    rude, leaving, sara = accounts
    players = sit(accounts, seats=["human"] * 3)
    say(players[1], "Goodbye")
    table, sound = players[0].table, sit([rude, sara])[0].table
    server.kill()
    sql(server, f"UPDATE events SET body = {damage} WHERE table_id = '{table}' AND version = 5")
    server.start()
    assert sara.ask("GET", f"/tables/{table}").json()["code"] == "damaged"
    assert sara.ask("PATCH", "/me", name="Sara Two").status_code == 200
    with zipfile.ZipFile(io.BytesIO(sara.ask("GET", "/me/records").content)) as records:
        assert [sound in name for name in records.namelist()] == [True]
    assert sara.ask("POST", "/advice", game="pasur", hand="nothing").json()["code"] != "damaged"
    assert leaving.ask("DELETE", "/me").status_code == 204
    assert "is damaged" in run(server, "table", table)
    assert "from 2 tables" in run(server, "remove", "name", rude.player)
    assert [
        word for word in ("Rudeword", "Leaving", "Goodbye", leaving.player) if word in stored(server)
    ] == []
    assert names(sara.me()["tables"][1]) == ["Player", "Former player", "Sara"]
    run(server, "remove", "table", table)
    assert [each["table"] for each in sara.me()["tables"]] == [sound]


def test_a_player_is_erased_from_what_is_left_of_a_table_with_a_zeroed_page(server):
    leaving, sara = Account(server, "Leaving"), Account(server)
    sound = sit([leaving, sara])[0].table
    players = sit([leaving, sara], options={"target": 500})
    play(players, 80)
    say(players[1], "Midway")
    play(players, 80)
    say(players[0], "Goodbye")
    server.kill()
    sql(server, "PRAGMA wal_checkpoint(TRUNCATE)")
    ((size,),) = sql(server, "PRAGMA page_size")
    data = bytearray(Path(server.db).read_bytes())
    start = data.index(b"Midway") // size * size
    data[start : start + size] = bytes(size)
    Path(server.db).write_bytes(data)
    said = run(server, "remove", "player", leaving.player)
    assert "from 2 tables" in said and f"Table {players[0].table} is damaged" in said
    assert (sql(server, "SELECT id FROM players"), "Leaving" in run(server, "table", sound)) == (
        [(sara.player,)],
        False,
    )


def test_mistakes_get_one_line_and_a_name_cannot_steer_the_terminal(shared_server, tmp_path):
    server = shared_server
    account = Account(server, "Zed\x1b[2J\u202e\n\x00x")
    assert '"Zed\\x1b[2J\\u202e\\n\\x00x"' in run(server, "players", account.player)
    assert "Zed\\x1b" in run(server, "table", account.create())
    assert "`yazdah players NAME` finds one" in refused(server, "block", "Zed")
    assert "there is no player" in refused(server, "remove", "player", "0" * 16)
    assert "is not the id of" in refused(server, "remove", "name", "Zed")
    assert "is not a table's code" in refused(server, "table", "\x1b")
    assert "there is no report" in refused(server, "reports", "--dismiss", "1")
    elsewhere = SimpleNamespace(db=tmp_path / "db")
    assert "no database" in refused(elsewhere, "reports")
    old = shutil.copy(ROOT / "tests/formats/database-6.sqlite3", elsewhere.db)
    before = old.read_bytes()
    assert "older Yazdah" in refused(elsewhere, "players")
    assert old.read_bytes() == before
