import io
import sqlite3
import zipfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import httpx
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.clients import (
    PATIENCE,
    Account,
    Player,
    eventually,
    join,
    play,
    record_text,
    socket_to,
    start,
)
from yazdah import Match

PERSIAN = str.maketrans("0123456789", "۰۱۲۳۴۵۶۷۸۹")


def browser(server, **headers):
    return httpx.Client(base_url=server.url, trust_env=False, headers=headers)


def recover(server, code):
    with browser(server) as http:
        return http.post("/api/players/recover", json={"recovery": code})


def two_players(server, **more):
    sara, omid = Account(server, "Sara"), Account(server, "Omid Unique")
    table = sara.create(**more)
    omid.join(table)
    players = [Player(server, table, account.key) for account in (sara, omid)]
    for player in players:
        player.ready()
    return sara, omid, players


def stored_bytes(server):
    return b"".join(path.read_bytes() for path in Path(server.db).parent.glob("yazdah.sqlite3*"))


def test_a_key_opens_the_seat_on_any_device_and_me_tells_whose_turn_it_is(server):
    sara, omid, players = two_players(server, options={"target": 1})
    play(players, 1)
    server.restart()
    again = recover(server, f" {omid.recovery.translate(PERSIAN).replace(' ', '-')}\u200f").json()
    assert again["player"] == omid.player and again["key"] != omid.key
    (listed,) = omid.me()["tables"]
    assert (listed["status"], listed["seat"], listed["to_act"]) == ("playing", 1, [1])
    end = play([Player(server, listed["table"], key) for key in (sara.key, again["key"])])
    (listed,) = sara.me()["tables"]
    assert (listed["status"], listed["scores"], listed["part"]) == ("finished", end["scores"], "past")
    secrets = (sara.key, again["key"], omid.recovery, omid.recovery.replace(" ", ""))
    assert [secret for secret in secrets if secret.encode() in stored_bytes(server)] == []


def test_a_browser_gets_a_cookie_that_scripts_cannot_read_and_that_plain_http_keeps(shared_server):
    with browser(shared_server, **{"User-Agent": "Mozilla/5.0 (Linux; Android 10; K)"}) as http:
        assert http.get("/api/visit").json() == {"me": None, "signed_out": False}
        answer = http.post("/api/players", json={"browser": True})
        flags = answer.headers["set-cookie"].lower()
        assert answer.json().keys() == {"player"}
        assert ("httponly" in flags, "samesite=lax" in flags, "secure" in flags) == (True, True, False)
        assert http.post("/api/players", json={"browser": True}).json() == answer.json()
        asked = {"game": "pasur", "seats": ["easy", "human"], "name": "Sara"}
        table = http.post("/api/tables", json=asked).json()["table"]
        assert http.get(f"/api/tables/{table.upper()}").json()["seat"] == 1
        assert [device["system"] for device in http.get("/api/me/devices").json()["devices"]] == ["Android"]
        cookie = {"Cookie": "; ".join(map("=".join, http.cookies.items()))}
        with socket_to(shared_server, table, additional_headers=cookie) as socket:
            socket.send('{"type": "hello"}')
            assert '"seat":1' in socket.recv()
        assert http.delete("/api/me", headers={"Origin": "https://other.example"}).status_code == 403


def test_a_player_who_joins_again_or_opens_the_rematch_gets_their_own_seat(shared_server):
    _, omid, players = two_players(shared_server)
    players[0].send("resign")
    players[0].send("rematch")
    rematch = players[1].until(lambda state: state["rematch"])["rematch"]
    assert omid.join(rematch) == {"seat": 1, "token": omid.key}
    assert [table["status"] for table in omid.me()["tables"]] == ["waiting", "finished"]
    stranger = Account(shared_server)
    assert Player(shared_server, rematch, stranger.key).heard[0]["code"] == "bad_token"


def test_seats_that_were_taken_with_no_key_are_adopted_by_one_player(shared_server):
    (player,) = start(shared_server, "pasur", ["human", "easy"])
    held = [{"table": player.table, "token": player.token}, {"table": "gone", "token": "x"}]
    first, second = Account(shared_server), Account(shared_server)
    wrong = second.ask("POST", "/me/seats", seats=[{"table": player.table, "token": "guess"}])
    adopted = [
        account.ask("POST", "/me/seats", seats=held).json()["tables"] for account in (first, first, second)
    ]
    assert [wrong.json()["tables"], *adopted] == [[], [player.table], [player.table], []]
    assert second.ask("POST", "/me/seats", seats=held, share=True).json()["tables"] == [player.table]
    assert [Player(shared_server, player.table, key).state["seat"] for key in (first.key, player.token)] == [
        0,
        0,
    ]


def test_a_new_name_reaches_the_matches_in_play(shared_server):
    sara, _, players = two_players(shared_server)
    assert sara.ask("PATCH", "/me", name="\u2063").json()["code"] == "bad_name"
    assert sara.ask("PATCH", "/me", name="Omid Unique").json()["name"] == sara.me()["name"] == "Omid Unique"
    state = players[1].until(lambda state: state["seats"][0]["name"] != "Sara")
    assert [seat["name"] for seat in state["seats"]] == ["Omid Unique 2", "Omid Unique"]


def test_a_device_that_is_signed_out_loses_its_key_its_socket_and_its_link(shared_server):
    sara, omid, (lost, _) = two_players(shared_server)
    code = sara.ask("POST", "/me/link").json()["url"].partition("#code=")[2]
    phone = Account(shared_server, recovery=code.upper())
    (other,) = (
        each["device"] for each in phone.ask("GET", "/me/devices").json()["devices"] if not each["current"]
    )
    omid.ask("DELETE", f"/me/devices/{other}")
    assert sara.me()["name"] == "Sara"
    assert phone.ask("DELETE", f"/me/devices/{other}").status_code == 204
    assert lost.next("error")["code"] == sara.me()["code"] == "signed_out"
    with pytest.raises(ConnectionClosed):
        lost.hear()
    assert (recover(shared_server, code).status_code, phone.me()["name"]) == (403, "Sara")


def test_wrong_codes_are_limited_and_right_ones_are_not_counted(skipping_server):
    sara = Account(skipping_server)
    link = sara.ask("POST", "/me/link").json()["url"].partition("#code=")[2]
    newer = sara.ask("POST", "/me/recovery").json()["recovery"]
    skipping_server.skip(601)
    assert {recover(skipping_server, newer).status_code for _ in range(12)} == {200}
    codes = [sara.recovery, link, "", *["1234"] * 8, newer]
    assert [recover(skipping_server, code).status_code for code in codes] == [403] * 10 + [429] * 2


def test_all_records_come_as_one_file(shared_server):
    sara, _, players = two_players(shared_server, options={"target": 1})
    end = play(players)
    sara.create()
    with zipfile.ZipFile(io.BytesIO(sara.ask("GET", "/me/records").content)) as archive:
        (name,) = archive.namelist()
        assert list(Match.loads(archive.read(name).decode()).scores) == end["scores"]


def test_a_deleted_players_name_and_words_leave_and_the_matches_stay_whole(server):
    sara, omid, finished = two_players(server, options={"target": 1})
    finished[1].send("say", text="Unique words")
    end = play(finished)
    review = server.http.post(f"/api/tables/{end['table']}/review").json()["review"]
    finished[0].send("rematch")
    rematch = finished[0].until(lambda state: state["rematch"])["rematch"]
    playing = [Player(server, rematch, account.key) for account in (sara, omid)]
    for player in playing:
        player.ready()
    left = sara.create()
    omid.join(left)
    Player(server, left, omid.key).send("leave")
    eventually(lambda: len(omid.me()["tables"]) == 2)
    assert b"Unique" in stored_bytes(server)

    assert omid.ask("DELETE", "/me").status_code == 204
    assert (omid.ask("GET", "/me").status_code, recover(server, omid.recovery).status_code) == (403, 403)
    assert playing[1].next("error")["code"] == "signed_out"
    assert play(playing[:1])["winners"]
    assert [word for word in ("Unique", omid.player) if word.encode() in stored_bytes(server)] == []
    server.restart()
    match = Match.loads(record_text(server, end["table"]))
    assert (match.players, list(match.scores)) == (("Sara", "Former player"), end["scores"])
    assert server.http.get(f"/api/reviews/{review}").json()["seats"][1] == {
        "name": "Former player",
        "bot": None,
        "number": 1,
        "forgotten": True,
    }
    assert len(sara.me()["tables"]) == 3


def test_players_who_never_played_expire(skipping_server):
    played, _, _ = two_players(skipping_server)
    idle, waiting = Account(skipping_server), Account(skipping_server)
    skipping_server.skip(20 * 86_400)
    waiting.create()
    skipping_server.skip(11 * 86_400)
    skipping_server.restart()
    eventually(lambda: idle.me().get("code") == "bad_key")
    assert [account.ask("GET", "/me").status_code for account in (played, waiting)] == [200, 200]


def test_a_long_history_comes_a_page_at_a_time_by_index(server):
    sara = Account(server)
    made = [sara.create() for _ in range(60)]
    first = sara.me()
    rest = sara.ask("GET", f"/me/tables?part=current&after={first['tables'][-1]['table']}").json()
    assert (len(first["tables"]), first["more_current"], rest["more"]) == (50, True, False)
    assert sorted(table["table"] for table in first["tables"] + rest["tables"]) == sorted(made)
    assert first["tables"][0]["opened_at"] > rest["tables"][-1]["opened_at"]
    assert sara.ask("GET", "/me/tables?part=current&after=%00").status_code == 400
    newest = (
        "SELECT * FROM seatings WHERE player_id = '' AND part = '' ORDER BY opened_at DESC, table_id DESC"
    )
    with closing(sqlite3.connect(server.db)) as database:
        assert [
            "ix_seatings_newest" in row[-1] for row in database.execute(f"EXPLAIN QUERY PLAN {newest}")
        ] == [True]


def test_a_client_with_no_key_plays_as_before_whatever_else_it_sends(shared_server):
    asked = {"game": "pasur", "seats": ["human", "human"], "name": "Sara"}
    for header in ("Basic c2FyYTpzYXJh", "Bearer a-token-of-another-table"):
        opened = shared_server.http.post("/api/tables", json=asked, headers={"Authorization": header})
        assert join(shared_server, opened.json()["table"]).json()["seat"] == 1
    assert (
        shared_server.http.post(
            "/api/tables", json=asked, headers={"Authorization": "Bearer key_1"}
        ).status_code
        == 403
    )
    assert shared_server.http.get("/api/me").status_code == 401


def test_a_wrong_bearer_is_not_taken_for_the_cookie_that_a_client_has_kept(shared_server):
    with browser(shared_server) as http:
        http.post("/api/players", json={"name": "Sara"})
        assert http.get("/api/me").json()["name"] == "Sara"
        assert http.delete("/api/me", headers={"Authorization": "Bearer mistyped"}).status_code == 401


def test_a_review_that_is_being_opened_loses_a_deleted_players_name(server):
    _, omid, players = two_players(server)
    play(players, 1)
    sara = players[0]
    sara.send("resign")
    sara.until(lambda state: state["winners"])
    with ThreadPoolExecutor() as threads, browser(server) as http:
        # The first review has to start a child process, which takes longer than a deletion.
        opening = threads.submit(http.post, f"/api/tables/{sara.table}/review", timeout=PATIENCE)
        omid.ask("DELETE", "/me")
        review = opening.result().json()["review"]
    eventually(lambda: server.http.get(f"/api/reviews/{review}").json()["seats"][1].get("forgotten"))
