import pytest

from tests.server.tables.bare import BareTable
from yazdah.server.tables import actions
from yazdah.server.wire.refusals import Refusal


def test_a_late_seat_goes_to_a_bot_until_its_owner_is_back():
    bare = BareTable(clock=60).start()
    bare.wait(59)
    assert (bare.covered, bare.state()["time_left"]) == ([], 1)
    bare.wait(1)
    assert (bare.covered, bare.state(0)["turn"]) == ([0], 1)
    bare.do(actions.back, "0")
    assert (bare.covered, bare.state()["time_left"]) == ([], 60)


def test_the_last_person_is_never_late():
    bare = BareTable(clock=5).start()
    bare.wait(5)
    bare.wait(10_000)
    assert (bare.covered, bare.state()["time_left"], bare.state()["to_act"]) == ([0], None, [1])


def test_of_seats_that_are_late_together_the_absent_go_first():
    bare = BareTable("chorvoli", ["human", "human", "easy", "easy"], clock=5).start()
    bare.present = {"0"}
    bare.wait(5)
    assert bare.covered == [1]


def test_a_server_that_has_just_started_gives_players_time_to_come_back():
    bare = BareTable(clock=60).start()
    bare.wait(1000, serving_since=bare.now + 971)
    assert bare.covered == []
    bare.wait(1, serving_since=bare.now - 29)
    assert bare.covered == [0]


def test_the_clock_waits_while_a_round_is_shown():
    bare = BareTable(clock=60).start()
    for _ in range(48):
        bare.move()
    assert bare.state()["time_left"] == 90


def test_a_bots_move_is_dropped_if_the_owner_came_back_while_it_thought():
    bare = BareTable(clock=5).start()
    bare.do(actions.cover_late_seat, bare.now + 5, 0, ())
    seen, move = bare.table, bare.choice(0)
    bare.do(actions.back, "0")
    assert bare.do(actions.bot_move, seen, 0, move) is None


def test_the_game_says_whether_a_suggestion_may_be_given_in_company():
    assert actions.seat_for_suggestion(BareTable("chorvoli", ["human"] * 4).start().table, "0") == 0
    assert actions.seat_for_suggestion(BareTable("pasur", ["human", "easy"]).start().table, "0") == 0
    with pytest.raises(Refusal, match="other people"):
        actions.seat_for_suggestion(BareTable("pasur").start().table, "0")
