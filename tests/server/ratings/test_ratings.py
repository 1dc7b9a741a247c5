import pytest

from tests.server.clients import Account, Player, eventually, mover_among, play, recorded, sit, sql
from yazdah.server.tables.table import DAY


def resign(player):
    player.send("resign")
    player.until(lambda state: state["winners"])


def figures(account):
    return [(each["pool"], each["rating"], each["matches"]) for each in account.me()["ratings"]]


def test_a_resignation_moves_both_ratings_once_and_deleting_erases_them(server):
    sara, omid = Account(server), Account(server, "<b>Omid</b>")
    host, guest = sit([sara, omid])
    resign(host)
    (lost,), (won,) = sara.me()["ratings"], omid.me()["ratings"]
    assert (lost["pool"], lost["matches"], lost["provisional"]) == ("pasur-2", 1, True)
    assert lost["rating"] < 1500 < won["rating"]
    change = sara.ask("GET", f"/me/ratings/{host.table}").json()["rating"]
    assert change == lost | {"change": lost["rating"] - 1500, "gave_up": True, "next_level": None}
    guest.send("rematch")
    guest.until(lambda state: state["rematch"])
    server.restart()
    assert sara.me()["ratings"] == [lost]

    def leaders():
        return [
            (each["name"], each["own"]) for each in sara.ask("GET", "/leaderboards/pasur-2").json()["players"]
        ]

    assert leaders() == []
    assert [account.ask("PUT", "/me/listing").status_code for account in (sara, omid, omid)] == [204] * 3
    assert (leaders(), sara.me()["listed"]) == ([("<b>Omid</b>", False), ("Sara", True)], True)
    sara.ask("DELETE", "/me/listing")
    omid.ask("DELETE", "/me")
    assert leaders() == []
    for table in ("ratings", "rated_seats", "listed_players"):
        assert sql(server, f"SELECT * FROM {table} WHERE player_id = '{omid.player}'") == []
    assert [sara.ask("GET", path).status_code for path in ("/leaderboards/go", "/me/ratings/%00")] == [
        404
    ] * 2


def test_a_match_whose_rating_failed_is_rated_after_a_crash(server):
    sara = Account(server)
    (player,) = sit([sara], "pasur", ["human", "easy"])
    sql(server, "CREATE TRIGGER fail BEFORE INSERT ON rated_seats BEGIN DELETE FROM nowhere; END")
    resign(player)
    assert sara.ask("GET", f"/me/ratings/{player.table}").json() == {"rating": None, "waiting": True}
    server.kill()
    assert sql(server, "SELECT * FROM ratings") == []
    sql(server, "DROP TRIGGER fail")
    server.start()
    eventually(lambda: sql(server, "SELECT matches FROM ratings") == [(1,)])


@pytest.mark.usefixtures("compiled")
@pytest.mark.parametrize(("game", "bots"), [("pasur", ["random"]), ("chorvoli", ["random"] * 3)])
def test_a_win_raises_the_rating_and_outgrows_a_weak_bot(shared_server, game, bots):
    sara = Account(shared_server)
    sql(
        shared_server,
        f"INSERT INTO ratings VALUES ('{sara.player}', '{game}-{len(bots) + 1}', 1500, 60, 1500, 9, 1)",
    )
    (player,) = sit([sara], game, ["human", *bots])
    while mover_among([player]):
        player.send("suggest")
        player.send("move", turn=(turn := player.state["turn"]), move=player.next("suggestion")["move"])
        player.until(lambda state, turn=turn: state["turn"] > turn)
    eventually(lambda: not sara.ask("GET", f"/me/ratings/{player.table}").json()["waiting"])
    change = sara.ask("GET", f"/me/ratings/{player.table}").json()["rating"]
    assert (change["matches"], change["provisional"]) == (10, False)
    if 0 in player.state["winners"]:
        assert (change["change"] > 0, change["next_level"]) == (True, "easy")
    else:
        assert change["next_level"] is None


@pytest.mark.usefixtures("compiled")
def test_a_late_hint_unrates_the_match_but_does_not_hide_the_rounds_before_it(shared_server):
    sara = Account(shared_server)
    (player,) = sit([sara], "pasur", ["human", "easy"])
    play([player], 24)
    mover_among([player]).send("hint")
    player.next("hint")
    assert (player.state["unrated"], len(player.state["rounds"])) == ("hint", 1)
    play([player], 24)
    resign(player)
    assert figures(sara) == []
    ((sigma, rating),) = sql(
        shared_server, f"SELECT sigma, rating FROM ratings WHERE player_id = '{sara.player}'"
    )
    # One round of five says less than a match, which would leave 163.
    assert (185 < sigma < 195, rating) == (True, 1500)
    assert "hinted" in recorded(shared_server, player.table).dumps()


def test_a_match_that_is_left_is_a_loss_after_a_week_unless_no_card_was_played(skipping_server):
    sara = Account(skipping_server)
    (played,), (opened,) = (sit([sara], "pasur", ["human", "easy"]) for _ in range(2))
    play([played], 1)
    mover_among([played])
    skipping_server.skip(6 * DAY)
    assert figures(sara) == []
    skipping_server.skip(2 * DAY)
    ((_, rating, matches),) = figures(sara)
    assert (rating < 1500, matches) == (True, 1)
    assert Player(skipping_server, opened.table).state["unrated"] is None
    resign(played)
    assert (played.state["unrated"], figures(sara)) == ("lapsed", [("pasur-2", rating, 1)])
