import pytest

from tests.server.tables.bare import BareTable
from yazdah import Match
from yazdah.record import format_record
from yazdah.server.tables import absence, actions, seating
from yazdah.server.tables.table import Table
from yazdah.server.wire.refusals import Refusal


def recorded(bare):
    return Match.loads(format_record(bare.table.record()))


def test_after_a_minute_a_bot_may_play_for_a_friend_until_they_are_back():
    bare = BareTable(options={"target": 500}).start()
    for place in (0, 1):
        with pytest.raises(Refusal, match="60 s"):
            bare.cover("0", place)
    bare.drop("1")
    bare.wait(59)
    with pytest.raises(Refusal, match="60 s"):
        bare.cover("0", 1)
    bare.wait(1)
    assert bare.of_seats("may_cover") == [None, True]
    with pytest.raises(Refusal, match="watcher"):
        bare.cover(None, 1)
    assert bare.cover("0", 1) and not bare.cover("0", 1)
    for _ in range(2):
        bare.move(0)
        bare.wait()
    bare.connect("1")
    while not bare.table.match.rounds:
        bare.move()
    assert bare.table.record().rounds[0].covered == (2, 4)


def test_a_seat_that_was_left_stays_with_the_bot_until_it_is_asked_for():
    bare = BareTable().start()
    bare.do(actions.leave, "0")
    bare.connect("0")
    bare.wait()
    assert (bare.of_seats("left"), bare.state()["to_act"], bare.state()["host"]) == ([True, None], [1], 1)
    bare.do(absence.back, "0")
    assert bare.covered == []


def test_bots_wait_for_someone_who_may_come_back_and_finish_a_match_that_all_have_left():
    bare = BareTable(options={"target": 1}).start()
    bare.drop("1")
    bare.wait(60)
    bare.cover("0", 1)
    bare.do(actions.leave, "0")
    bare.wait(1000)
    assert (bare.state(0)["turn"], bare.table.due_at) == (0, None)
    bare.connect("1")
    bare.do(actions.leave, "1")
    bare.wait()
    assert bare.table.status == "finished"


@pytest.mark.parametrize(("seats", "options"), [(2, {}), (4, {"teams": True})])
@pytest.mark.parametrize("moves", [0, 5, 50])
def test_resigning_gives_the_match_to_the_other_side_in_the_record_too(seats, options, moves):
    bare = BareTable("pasur", ["human"] * seats, options=options, clock=60).start()
    for _ in range(moves):
        bare.move()
    assert bare.do(actions.resign, "1") and not bare.do(actions.resign, "0")
    state = bare.state(0)
    assert (state["winners"], state["resigned"], state["to_act"], state["legal_moves"]) == ([0], 1, [], [])
    assert (bare.table.due_at, bare.table.expires_at) == (None, None)
    assert (recorded(bare).winners, list(recorded(bare).scores)) == ((0,), state["scores"])


def test_with_more_sides_resigning_is_leaving():
    bare = BareTable("chorvoli", ["human"] * 4).start()
    bare.do(actions.resign, "2")
    assert (bare.table.status, bare.of_seats("left")) == ("playing", [None, None, True, None])


def test_the_hosts_role_passes_when_they_leave_or_stay_away():
    bare = BareTable("pasur", ["human"] * 4)
    bare.do(actions.leave, "0")
    assert (bare.state()["host"], bare.of_seats("name")) == (1, [None, "1", "2", "3"])
    for person in "12":
        bare.drop(person)
    bare.wait(59)
    assert bare.state()["host"] == 1
    bare.wait(1)
    assert bare.state()["host"] == 3
    for person in "123":
        bare.do(actions.leave, person)
    bare.join("4")
    assert bare.state()["host"] == 0


def test_the_host_may_start_at_once_with_a_bot_standing_in_for_a_guest_who_is_away():
    bare = BareTable("pasur", ["human"] * 3)
    bare.drop("2")
    with pytest.raises(Refusal):
        bare.cover("1", 2)
    bare.cover("0", 2)
    for person in "01":
        bare.do(actions.ready, person, "ab")
    assert (bare.table.status, bare.covered) == ("playing", [2])
    bare.connect("2")
    assert (bare.do(actions.ready, "2", "cd"), bare.covered, bare.table.nonces) == (
        None,
        [],
        ["ab", "ab", ""],
    )


def test_a_fresh_link_takes_a_long_absence_is_seen_by_all_and_serves_one_player():
    bare = BareTable().start()
    bare.drop("1")
    bare.wait(299)
    with pytest.raises(Refusal, match="5 minutes"):
        bare.do(absence.relink, "0", 1, "fresh", bare.absences)
    bare.wait(1)
    bare.do(absence.relink, "0", 1, "fresh", bare.absences)
    assert bare.of_seats("linked_by") == [None, 0]
    assert not bare.do(seating.adopt, "player 0", "fresh", True)
    assert bare.do(seating.adopt, "new player", "fresh", False)
    opened = [bare.table.opened_by({proof}) for proof in ("fresh", "new player", "player 1", "1")]
    assert opened == [None, *[bare.table.seats[1]] * 3]
    again = Table.opened("again", seating.open_rematch(bare.table, "0", bare.now, bare.rng))
    assert again.seats[1].linked_by == "0"


def test_a_fresh_link_ends_when_the_seats_own_player_comes_by_it():
    bare = BareTable().start()
    bare.drop("1")
    bare.wait(300)
    bare.do(absence.relink, "0", 1, "fresh", bare.absences)
    bare.do(seating.adopt, "player 1", "fresh", False)
    assert (bare.table.opened_by({"fresh"}), bare.table.seats[1].players) == (None, ("player 1",))
    assert not bare.do(seating.adopt, "player 1", "1", True)


def test_whoever_left_has_no_part_in_the_rematch():
    bare = BareTable("pasur", ["human", "easy", "human"], options={"target": 1}).start()
    bare.do(actions.leave, "1")
    while not bare.table.match.over:
        bare.move(0)
        bare.wait()
    with pytest.raises(Refusal, match="left"):
        bare.do(seating.rematch, "1", bare.rng)
    again = Table.opened("again", seating.open_rematch(bare.table, "0", bare.now, bare.rng))
    assert ([seat.free for seat in again.seats], again.follows) == ([False, False, True], "table")
    assert again.opened_by({"player 0"}) is again.seats[0]
