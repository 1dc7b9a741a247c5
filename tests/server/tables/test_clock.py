import pytest

from tests.server.tables.bare import BareTable
from yazdah.server.tables import absence, actions
from yazdah.server.wire.refusals import Refusal


def test_a_late_seat_goes_to_a_bot_until_its_owner_is_back():
    bare = BareTable(clock=60).start()
    bare.wait(59)
    assert (bare.covered, bare.state()["time_left"]) == ([], 1)
    bare.wait(1)
    assert (bare.covered, bare.state(0)["turn"]) == ([0], 1)
    bare.do(absence.back, "0")
    assert (bare.covered, bare.state()["time_left"]) == ([], 60)


def test_the_last_person_is_never_late():
    bare = BareTable(clock=5).start()
    bare.wait(5)
    bare.wait(10_000)
    assert (bare.covered, bare.state()["time_left"], bare.state()["to_act"]) == ([0], None, [1])


CHORVOLI = ("chorvoli", ["human", "human", "human", "easy"])


@pytest.mark.parametrize("absent", [0, 1])
def test_of_seats_that_are_late_together_the_absent_go_first(absent):
    bare = BareTable("chorvoli", ["human", "human", "easy", "easy"], clock=5).start()
    bare.now += 5
    bare.drop(str(absent))
    bare.wait()
    assert bare.covered == [absent]


def test_a_process_that_has_not_heard_who_is_connected_leaves_the_choice_for_a_moment():
    bare = BareTable("chorvoli", ["human", "human", "easy", "easy"], clock=5).start()
    bare.now += 5
    for person in "01":
        bare.drop(person)
    bare.wait(4)
    assert bare.covered == []
    bare.wait(1)
    assert len(bare.covered) == 1


def test_coming_back_changes_no_other_seats_time():
    bare = BareTable(*CHORVOLI, clock=10).start()
    bare.move(1)
    bare.move(2)
    bare.wait(10)
    bare.wait(3)
    assert bare.of_seats("time_left") == [37, 37, 37, None]
    bare.do(absence.back, "0")
    assert bare.of_seats("time_left") == [37, 37, 37, None]
    bare.move(1)
    bare.wait(30)
    assert bare.of_seats("time_left") == [7, None, 7, None]


def test_running_out_of_time_once_costs_one_hand_and_twice_the_seat():
    bare = BareTable(*CHORVOLI, clock=10).start()
    turns = []
    for seconds in (10, 39, 1):
        for place in {1, 2} & set(bare.table.match.to_act):
            bare.move(place)
        bare.wait(seconds)
        turns.append(bare.state(0)["turn"])
    assert (turns, bare.covered) == ([1, 1, 3], [0])


def test_a_seat_that_moves_twice_running_has_its_time_afresh():
    bare = BareTable("chorvoli", ["easy", "easy", "human", "human"], clock=100).start()
    bare.wait()
    bare.move(2)
    bare.now += 99
    bare.move(3)
    assert bare.of_seats("time_left")[2:] == [130, 130]


def test_the_clock_waits_while_a_round_is_shown():
    bare = BareTable(clock=60).start()
    for _ in range(48):
        bare.move()
    assert bare.state()["time_left"] == 90


def test_a_bots_move_is_dropped_if_the_owner_came_back_while_it_thought():
    bare = BareTable(clock=5).start()
    bare.do(absence.cover_late_seat, bare.now + 5, {})
    seen, move = bare.table, bare.choice(0)
    bare.do(absence.back, "0")
    assert bare.do(actions.bot_move, seen, 0, move) is None


def test_the_game_says_whether_a_suggestion_may_be_given_in_company():
    assert actions.seat_for_suggestion(BareTable("chorvoli", ["human"] * 4).start().table, "0") == 0
    assert actions.seat_for_suggestion(BareTable("pasur", ["human", "easy"]).start().table, "0") == 0
    with pytest.raises(Refusal, match="other people"):
        actions.seat_for_suggestion(BareTable("pasur").start().table, "0")


def test_nobody_has_to_sit_out_a_long_clock_twice_for_someone_who_is_gone():
    bare = BareTable("chorvoli", ["human", "human", "easy", "easy"], clock=3600).start()
    bare.drop("1")
    bare.move(0)
    bare.wait(3600)
    bare.move(0)
    bare.wait()
    assert (bare.state()["to_act"], bare.of_seats("may_cover")[1]) == ([1], True)
    bare.cover("0", 1)
    bare.wait()
    assert len(bare.table.match.rounds) == 2
