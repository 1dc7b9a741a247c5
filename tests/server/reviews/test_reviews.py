import asyncio
import json
import sqlite3
import time
from contextlib import closing
from types import SimpleNamespace

import psutil
import pytest

from tests.matches import played
from tests.server.clients import Player, eventually, mover_among, play, recorded, start
from tests.serving import Server
from yazdah import Match, review
from yazdah.games import GAMES
from yazdah.reviewing import move_keys
from yazdah.server.limits import ANALYSES_WAITING, REVIEWS_WAITING
from yazdah.server.live.hub import Hub
from yazdah.server.reviews import jobs
from yazdah.server.reviews.queue import ReviewQueue
from yazdah.server.storage.database import open_database
from yazdah.server.storage.store import Store
from yazdah.server.wire.refusals import Refusal

pytestmark = pytest.mark.usefixtures("compiled")


def upload(server, record):
    return server.http.post("/api/reviews", json={"record": record})


def round_of(server, review_id, number=1):
    path = f"/api/reviews/{review_id}/rounds/{number}"
    eventually(lambda: server.http.get(path).status_code != 202)
    return server.http.get(path).json()


def test_a_table_is_reviewed_once_it_is_over_as_the_library_would(shared_server):
    players = start(shared_server, options={"target": 1})
    path = f"/api/tables/{players[0].table}/review"
    play(players, 20)
    assert shared_server.http.post(path).json()["code"] == "not_now"
    play(players)
    (review_id,) = {shared_server.http.post(path).json()["review"] for _ in range(2)}
    summary = shared_server.http.get(f"/api/reviews/{review_id}").json()
    assert (summary["scores"], summary["url"]) == (
        players[0].state["scores"],
        f"{shared_server.url}/r/{review_id}",
    )
    expected = next(review(recorded(shared_server, players[0].table)))
    assert round_of(shared_server, review_id)["moves"] == json.loads(
        json.dumps(list(map(move_keys, expected.moves)))
    )


def test_a_retry_shows_the_players_view_and_grades_the_new_move(shared_server):
    review_id = upload(shared_server, played(seed=1).dumps()).json()["review"]
    mistake = next(move for move in round_of(shared_server, review_id)["moves"] if move["mistake"])

    def retry(**more):
        asked = {"round": 1, "number": mistake["number"], **more}
        return shared_server.http.post(f"/api/reviews/{review_id}/retry", json=asked).json()

    assert (retry()["seat"], set(retry()["legal_moves"])) == (
        mistake["seat"],
        {v["move"] for v in mistake["values"]},
    )
    assert retry(move=mistake["move"]) == mistake
    assert not retry(move=mistake["best"])["mistake"]
    assert (retry(move="zz")["code"], retry(number=49)["code"]) == ("malformed_move", "not_found")


def test_a_review_that_another_engine_began_is_kept_finished_and_retried(shared_server):
    review_id = upload(shared_server, played(seed=4, rounds=3, target=500).dumps()).json()["review"]
    first, second, third = (round_of(shared_server, review_id, number) for number in (1, 2, 3))
    today = GAMES["pasur"].analyst().engine
    assert {first.pop("engine"), second["engine"], third["engine"]} == {today}
    mistake = next(move for move in second["moves"] if move["mistake"])
    older = {**second, "engine": "pasur-0", "moves": [{**move, "loss": 99} for move in second["moves"]]}
    with closing(sqlite3.connect(shared_server.db)) as database, database:
        where = "WHERE review_id = ? AND number = ?"
        for number, body in enumerate([first, older], 1):
            database.execute(
                f"UPDATE reviewed_rounds SET body = ? {where}", (json.dumps(body), review_id, number)
            )
        database.execute(f"DELETE FROM reviewed_rounds {where}", (review_id, 3))

    assert round_of(shared_server, review_id, 3) == third
    assert round_of(shared_server, review_id, 2) == older
    assert round_of(shared_server, review_id, 1) == {**first, "engine": "pasur-1"}

    path = f"/api/reviews/{review_id}/retry"
    asked = {"round": 2, "number": mistake["number"], "move": mistake["best"]}
    verdict = shared_server.http.post(path, json=asked).json()
    assert (verdict["move"], verdict["engine"]) == (mistake["best"], today)
    assert verdict["played"].items() >= {key: mistake[key] for key in ("move", "loss", "error")}.items()
    assert shared_server.http.post(path, json={**asked, "round": 4}).json()["code"] == "not_found"


def test_a_bad_record_names_its_round_and_move(shared_server):
    match = played()
    broken = match.dumps().replace(f'moves = ["{match.log[0].moves[0]}"', 'moves = ["ZZ"')
    assert upload(shared_server, broken).json()["message"].startswith('round 1, move 1 ("ZZ")')
    assert upload(shared_server, Match("pasur").dumps()).json()["code"] == "bad_record"
    assert upload(shared_server, "#" * 140_000).status_code == 413
    for path in ("missing", "%00/rounds/1"):
        assert shared_server.http.get(f"/api/reviews/{path}").json()["code"] == "no_review"


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
    return [child for child in alive if "resource_tracker" not in " ".join(child.cmdline())]


@pytest.fixture
def server(tmp_path):
    """Not forked, so that its workers are started as a real server's are."""
    with Server(tmp_path / "db") as started:
        yield started


def test_a_review_outlives_its_worker_and_a_restart_and_an_upload_expires(server):
    review_id = upload(server, played(rounds=3, target=500).dumps()).json()["review"]
    for worker in workers_of(server):
        worker.kill()
    first = round_of(server, review_id)
    workers = workers_of(server)
    assert min(worker.nice() for worker in workers) > psutil.Process().nice()
    server.restart()
    eventually(
        lambda: all(not each.is_running() or each.status() == psutil.STATUS_ZOMBIE for each in workers)
    )
    assert server.http.get(f"/api/reviews/{review_id}/rounds/1").json() == first
    assert round_of(server, review_id, 3)["round"]["number"] == 3
    assert round_of(server, review_id, 4)["code"] == "not_found"
    with closing(sqlite3.connect(server.db)) as database, database:
        database.execute("UPDATE reviews SET expires_at = expires_at - 181 * 86400")
    server.restart()
    eventually(lambda: server.http.get(f"/api/reviews/{review_id}").status_code == 404)


def test_many_reviews_at_once_take_turns_and_read_each_record_once(tmp_path):
    order = []

    async def here(job, *arguments):
        order.extend(arguments[1:])
        return job(*arguments)

    async def review_eight():
        hub = Hub(Store(open_database(str(tmp_path / "db"))), time.time, lambda table: False)
        queue = ReviewQueue(hub, SimpleNamespace(review_may_run=lambda game: queue.waiting == 8 or order))
        queue.worker.run = queue._reader.ask = here
        for seed in range(10, 18):
            await queue.open(f"review{seed}", played("chorvoli", seed=seed, rounds=2, level="easy").dumps())
        while queue.waiting:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await hub.close()

    jobs.loaded.cache_clear()
    asyncio.run(review_eight())
    assert (order, jobs.loaded.cache_info().misses) == ([1] * 8 + [2] * 8, 8)


def test_work_past_the_queues_limits_is_refused_at_once():
    async def overfill():
        queue = ReviewQueue(
            SimpleNamespace(store=None, now=None, tasks=SimpleNamespace(spawn=lambda work: work.close())),
            None,
        )
        queue._reader.run = lambda *_: asyncio.Event().wait()
        waiting = [asyncio.create_task(queue.open("one", "")) for _ in range(ANALYSES_WAITING)]
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="requests are waiting"):
            await queue.open("another", "")
        for number in range(REVIEWS_WAITING):
            queue._take_up(str(number), {"game": "pasur", "round_count": 1})
        with pytest.raises(Refusal, match="reviews are waiting"):
            await queue.open("another", "")
        assert not any(task.done() for task in waiting)

    asyncio.run(overfill())


@pytest.mark.parametrize(("game", "bots"), [("pasur", 1), ("chorvoli", 3)])
def test_a_hint_is_given_against_bots_only(shared_server, game, bots):
    player = mover_among(start(shared_server, game, ["human", *["easy"] * bots]))

    player.send("hint")
    while (hint := player.hear())["type"] in ("state", "warming"):
        pass
    assert hint["reason"]["text"]
    assert Player(shared_server, player.table).refusal("hint") == "not_seated"
    player.send("move", turn=hint["turn"], move=hint["move"])
    assert player.until(lambda state: state["turn"] == 1)

    mover = mover_among(start(shared_server, game, ["human", *["easy"] * (bots - 1), "human"]))
    assert mover.refusal("hint") == "not_now"
    assert game == "chorvoli" or mover.refusal("suggest") == "not_now"
