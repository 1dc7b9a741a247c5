"""Two server processes on one real PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from websockets.exceptions import ConnectionClosed

from tests.server.clients import (
    Account,
    Player,
    Seeking,
    create,
    eventually,
    join,
    mover_among,
    play,
    recorded,
    sit,
    start,
)
from tests.serving import SkippingServer
from yazdah import all_puzzles


@pytest.fixture
def servers(postgres, tmp_path):
    url = postgres.new_database()
    with SkippingServer(url, tmp_path) as first, SkippingServer(url, tmp_path) as second:
        yield first, second


def seated_apart(servers, *setup, **more):
    opened = create(servers[0], *setup, **more).json()
    seats = [opened, join(servers[1], opened["table"], "Om\0id").json()]
    players = [
        Player(server, opened["table"], seat["token"]) for server, seat in zip(servers, seats, strict=True)
    ]
    for player in players:
        player.ready()
    return players


def stored_moves(server):
    with psycopg.connect(server.db) as database:
        return database.execute("SELECT count(*) FROM events WHERE body LIKE '%\"move\"%'").fetchone()[0]


@pytest.mark.parametrize(("game", "options"), [("pasur", {"target": 20}), ("chorvoli", {"rounds": 12})])
def test_a_match_outlives_the_process_that_opened_it(servers, game, options):
    host, guest = players = seated_apart(servers, game, ["human", "easy", "human", "easy"], options=options)
    play(players, 5)
    host.send("react", reaction="hello")
    assert guest.next("reaction")["seat"] == 0
    guest.until(lambda state: state["seats"][0]["connected"])
    mover_among(players).move()
    servers[0].kill()
    guest.until(lambda state: not state["seats"][0]["connected"])
    host.connect(servers[1])
    end = play(players)
    match = recorded(servers[1], host.table)
    assert end["scores"] == list(match.scores)
    assert stored_moves(servers[1]) == sum(len(logged.moves) for logged in match.log)


def test_of_two_moves_sent_to_two_processes_at_once_one_is_made(servers):
    host, guest = seated_apart(servers)
    twin = Player(servers[1], host.table, host.token)
    for turn in range(8):
        tabs = [host, twin]
        for tab in tabs:
            tab.until(lambda state, turn=turn: state["turn"] == turn and state["to_act"] == [0])
        for tab in tabs:
            tab.send("move", turn=turn, move=tab.choice())
            tab.send("ping")
        answers = []
        for tab in tabs:
            while (answer := tab.hear())["type"] != "pong":
                answers.append(answer.get("code"))
        assert answers.count("wrong_turn") == 1
        guest.until(lambda state, turn=turn: state["turn"] == turn and state["to_act"] == [1])
        guest.move()
    assert stored_moves(servers[0]) == 16


def test_a_clock_that_two_processes_watch_runs_out_once(servers):
    _, guest = seated_apart(servers, clock=5)
    state = guest.until(lambda state: state["to_act"] == [1])
    # Opening, joining, two nonces, the cover and the bot's move.
    assert (state["version"], stored_moves(servers[0])) == (6, 1)


def test_news_that_is_missed_while_the_database_drops_its_connections_still_arrives(servers):
    players = seated_apart(servers)
    play(players, 2)
    with psycopg.connect(servers[0].db, autocommit=True) as admin:
        others = "FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
        admin.execute(f"SELECT pg_terminate_backend(pid, 5000) {others} AND query LIKE 'LISTEN%'")
    play(players, 4)
    assert stored_moves(servers[0]) == 6


def test_of_two_late_players_the_absent_one_is_covered_whichever_process_sees_it_first(servers):
    tables = []
    for number in range(16):
        server, absent = servers[number % 2], number // 2 % 2
        players = start(server, "chorvoli", ["human", "human", "easy", "easy"], clock=5)
        players[absent].close()
        # After four of a kind the clock would wait half a minute while that round is shown.
        if players[1 - absent].until(lambda state: state["round"])["round"]["number"] == 1:
            tables.append((players[1 - absent], absent))
    assert tables
    for player, absent in tables:
        seats = player.until(lambda state: any(seat["covered"] for seat in state["seats"]))["seats"]
        assert [seat["covered"] for seat in seats[:2]] == [absent == 0, absent == 1]


def test_a_player_is_one_person_to_both_processes(servers):
    sara, omid = Account(servers[0]), Account(servers[1], "Om\0id")
    table = sara.create(options={"target": 1})
    omid.join(table)
    host, guest = Player(servers[0], table, sara.key), Player(servers[1], table, omid.key)
    host.ready()
    guest.ready()
    guest.send("say", text="Unique words")
    assert host.next("chat")["lines"][0]["seat"] == 1
    guest.close()
    host.until(lambda state: not state["seats"][1]["connected"])
    servers[0].skip(60)
    host.until(lambda state: state["seats"][1].get("may_cover"))
    host.send("cover", seat=1)
    play([host], 2)

    phone = Account(servers[0], recovery=omid.recovery)
    assert [(phone.me()["name"], each["table"]) for each in phone.me()["tables"]] == [("Om\0id", table)]
    assert phone.ask("GET", f"/me/tables?part=current&after={table}").json() == {"tables": [], "more": False}
    assert not guest.connect(servers[1])["seats"][1]["covered"]
    # The news of so long a name would not fit in a note, and would fail the commit that it shared.
    phone.ask("DELETE", f"/me/devices/{'a' * 8000}")
    assert phone.ask("DELETE", "/me").status_code == 204
    assert guest.next("error")["code"] == "signed_out"
    assert play([host])["seats"][1]["name"] == "Former player"
    with psycopg.connect(servers[0].db) as database:
        named = "SELECT count(*) FROM events WHERE body LIKE '%0id%' OR body LIKE '%Unique%'"
        assert database.execute(named).fetchone() == (0,)
    assert "failed" not in servers[0].log


def test_matches_of_one_player_that_end_at_once_in_two_processes_each_count_once(servers):
    sara = Account(servers[0])
    devices = [sara, Account(servers[1], recovery=sara.recovery)]
    players = [sit([device], "pasur", ["human", "easy"])[0] for device in devices * 3]
    for player in players:
        player.send("resign")
    for player in players:
        player.until(lambda state: state["winners"])
    with ThreadPoolExecutor(2) as threads:
        first, second = threads.map(lambda device: device.me()["ratings"], devices)
    changes = [sara.ask("GET", f"/me/ratings/{player.table}").json()["rating"] for player in players]
    assert sorted(change["matches"] for change in changes) == [1, 2, 3, 4, 5, 6]
    assert (first, first[0]["rating"]) == (second, 1500 + sum(change["change"] for change in changes))


def test_a_quick_match_spans_processes_and_a_dead_one_seats_nobody(servers):
    def ask(*where):
        with psycopg.connect(servers[0].db, autocommit=True) as database:
            asks = [Seeking(server, name="Om\0id") for server in where]
            eventually(lambda: database.execute("SELECT count(*) FROM seekers").fetchone() == (2,))
        return asks

    asks = ask(*servers)
    servers[0].skip(2)
    assert len({each.answer(201)["table"] for each in asks}) == 1
    ghost, alone = ask(*servers)
    servers[0].kill()
    ghost.cancel()
    servers[1].skip(18)
    seats = servers[1].http.get(f"/api/tables/{alone.answer(201)['table']}").json()["seats"]
    assert [seat["bot"] for seat in seats] == [None, "medium"]


def test_a_learner_who_asks_two_processes_at_once_is_counted_once(servers, compiled):
    sara = Account(servers[0])
    devices = [sara, Account(servers[1], recovery=sara.recovery)]
    play(sit([sara], "pasur", ["human", "easy"], options={"target": 1}))
    puzzle = next(each for each in all_puzzles("pasur") if not each.exact)

    def on_both(method, path, **body):
        with ThreadPoolExecutor(2) as threads:
            answers = threads.map(lambda device: device.ask(method, path, **body), devices)
        return [answer.raise_for_status().json() for answer in answers]

    daily, same = on_both("GET", "/daily/pasur")
    assert daily["state"] == same["state"]
    moved = on_both("POST", "/daily/pasur", day=daily["day"], turn=0, move=daily["state"]["legal_moves"][0])
    assert moved[0]["state"] == moved[1]["state"] and moved[0]["state"]["turn"] == 1
    graded = on_both("POST", f"/puzzles/{puzzle.id}", moves=puzzle.best[:1])
    assert graded[0] == graded[1] and graded[0]["solver"]["tried"] == 1
    eventually(lambda: not any(each["unreviewed"] for each in on_both("GET", "/me/progress")))
    assert [each["games"][0]["matches"] for each in on_both("GET", "/me/progress")] == [1, 1]
    assert sara.ask("DELETE", "/me").status_code == 204


def test_a_process_that_is_stopped_sends_its_tables_to_the_other(servers):
    tables = [seated_apart(servers) for _ in range(3)]
    for _, guest in tables:
        guest.until(lambda state: state["seats"][0]["connected"] and state["to_act"])
    servers[0].process.terminate()
    for host, guest in tables:
        with pytest.raises(ConnectionClosed) as closed:
            host.until(lambda state: False)
        assert closed.value.rcvd.code == 1012
        host.connect(servers[1])
        assert play([host, guest], 2)["turn"] == 1
    servers[0].process.wait(30)
