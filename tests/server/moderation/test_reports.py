from tests.server.clients import Account, Player, create, eventually, gather, join, sit, sql
from tests.server.moderation.host import reports, run, say
from yazdah.server.limits import REPORT_BURST, REPORT_DAYS, REPORTS_AN_AUTHOR
from yazdah.server.tables.table import DAY


def report(server, table, token, **what):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    answer = server.http.post(f"/api/tables/{table}/reports", json=what, headers=headers)
    return answer.json()["code"] if answer.is_error else answer.status_code


def test_the_server_quotes_and_twice_is_once(skipping_server):
    server = skipping_server
    sara, omid, mina = gather(server, seats=["human"] * 3)
    say(omid, "Rudeword")
    table, watcher = sara.table, Account(server).key
    assert [report(server, table, each.token, line=1, text="made up") for each in (sara, sara, mina)] == [
        204
    ] * 3
    assert report(server, table, watcher, seat=1, name="Omid") == 204
    assert [
        report(server, table, None, seat=1),
        report(server, table, watcher, line=1),
        report(server, table, omid.token, line=1),
        report(server, table, sara.token, line=2),
        report(server, table, sara.token, seat=1, name="Someone else"),
        report(server, table, sara.token, seat=-1),
        report(server, table, sara.token),
    ] == ["no_key", "not_seated", "bad_request", "not_found", "not_found", "bad_request", "bad_request"]
    name, message = reports(server)
    assert [(each["text"], each["reporters"]) for each in (name, message)] == [("Omid", 1), ("Rudeword", 2)]
    assert f'"Rudeword"\n  yazdah remove message {table} 1\n' in run(server, "reports")
    assert run(server, *name["commands"][-1].split()[1:]) == "Dismissed 1 report.\n"
    assert reports(server) == [message]
    server.skip(REPORT_DAYS * DAY)
    sql(server, "UPDATE tables SET expires_at = NULL")
    server.restart()
    eventually(lambda: not sql(server, "SELECT * FROM reports"))
    assert Player(server, table).state


def test_reports_go_with_their_author_or_subject_even_if_the_seat_was_adopted_later(server):
    sara, omid, mina = accounts = [Account(server, name) for name in ("Sara", "Omid", "Mina")]
    table = sit(accounts, seats=["human"] * 3)[0].table
    for author, seat in [(sara, 1), (omid, 2), (mina, 0)]:
        assert report(server, table, author.key, seat=seat) == 204
    keyless = gather(server)
    for seat, player in enumerate(keyless):
        assert report(server, player.table, player.token, seat=1 - seat) == 204
    omid.ask("POST", "/me/seats", seats=[{"table": keyless[1].table, "token": keyless[1].token}])
    assert len(reports(server)) == 5
    omid.ask("DELETE", "/me")
    assert [each["player"] for each in reports(server)] == [sara.player]


def test_reports_are_limited_by_author_and_by_address(server):
    key, outcomes = Account(server).key, []
    for _ in range(REPORT_BURST + 2):
        table = create(server).json()["table"]
        outcomes.append(report(server, table, key, seat=0))
    assert outcomes[: REPORTS_AN_AUTHOR + 1] == [204] * REPORTS_AN_AUTHOR + ["too_many"]
    assert report(server, table, join(server, table).json()["token"], seat=0) == "too_fast"
