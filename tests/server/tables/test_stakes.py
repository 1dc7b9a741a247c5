import pytest

from tests.server.tables.bare import BareTable
from yazdah.server.tables import absence, actions, seating, stakes
from yazdah.server.tables.table import DAY, Table


def endings(bare):
    table = bare.replayed()
    assert stakes.rate_at(table) == 0
    return {stake.place: stake.ending for stake in stakes.stakes_at(table.lapsed or table)}


def play(bare, moves=10_000):
    """People's moves, with the bots' between them."""
    for _ in range(moves):
        bare.wait()
        if places := [place for place in bare.table.match.to_act if bare.table.seats[place].playing]:
            bare.move(places[0])
    bare.wait()
    return bare


def under_way(*setup, **more):
    return play(BareTable(*setup, **more).start(), 4)


def step_away(bare, person, other):
    bare.drop(person)
    bare.wait(60)
    bare.cover(other, int(person))


@pytest.mark.parametrize(
    ("rules", "options", "unrated"),
    [
        ("traditional", {}, None),
        ("basic", {"ten_of_diamonds": 3, "teams": True}, None),
        ("basic", {"target": 61}, "house_rules"),
        ("traditional", {"ten_of_diamonds": 4}, "house_rules"),
    ],
)
def test_rules_are_usual_where_some_preset_has_each_of_them(rules, options, unrated):
    assert BareTable(rules=rules, options=options).state()["unrated"] == unrated


def test_a_table_of_an_older_release_is_never_due():
    bare = under_way()
    bare.do(actions.resign, "0")
    older = {key: value for key, value in bare.opening.items() if key != "rated"}
    table = Table.opened("table", older).after_all(bare.log)
    assert (table.unrated, stakes.rate_at(table)) == ("older", None)


def test_a_match_that_is_played_out_has_a_winner_and_a_loser():
    bare = play(under_way(), 200)
    (winner,) = bare.table.match.winners
    assert endings(bare) == {winner: "won", 1 - winner: "lost"}


@pytest.mark.parametrize("seed", range(3))
def test_whoever_is_covered_to_the_end_loses_whatever_the_bot_scores(seed):
    bare = under_way(seed=seed)
    step_away(bare, "1", "0")
    assert endings(play(bare, 200)) == {0: "walkover", 1: "gave_up"}


def test_coming_back_for_the_last_moves_is_not_playing_the_match():
    bare = under_way("chorvoli", ["human", "human", "easy", "easy"])
    step_away(bare, "1", "0")
    while len(bare.table.match.log) < 8:
        play(bare, 1)
    bare.connect("1")
    assert endings(play(bare, 9))[1] == "gave_up"


def test_the_first_to_leave_loses_and_the_other_need_not_play_on():
    bare = under_way()
    bare.do(actions.leave, "1")
    bare.do(actions.leave, "0")
    assert endings(play(bare, 0)) == {0: "walkover", 1: "gave_up"}


def test_resigning_while_the_other_is_away_steals_nothing():
    bare = under_way()
    step_away(bare, "1", "0")
    bare.do(actions.resign, "0")
    assert endings(bare) == {0: "gave_up", 1: "walkover"}


def test_a_partner_who_resigns_gives_up_alone():
    bare = under_way("pasur", ["human"] * 4, rules="traditional")
    bare.do(actions.resign, "2")
    assert endings(bare) == {0: "lost", 1: "walkover", 2: "gave_up", 3: "walkover"}


@pytest.mark.parametrize(("action", "expected"), [(actions.leave, {}), (actions.resign, {0: "gave_up"})])
def test_before_the_first_card_only_resigning_counts(action, expected):
    bare = BareTable("chorvoli", ["human", "easy", "easy", "easy"]).start()
    assert stakes.rate_at(bare.table) is None
    bare.do(action, "0")
    assert endings(play(bare, 0)) == expected


def test_someone_who_never_plays_a_card_costs_nobody_anything():
    bare = BareTable().start()
    step_away(bare, "1", "0")
    assert endings(play(bare, 200)) == {}


def test_a_match_lapses_once_and_stays_as_it_stood():
    bare = under_way("pasur", ["human", "easy"])
    expires_at = bare.table.expires_at
    assert not bare.do(stakes.lapse, bare.now + 7 * DAY - 1)
    bare.wait(8 * DAY)
    assert bare.do(stakes.lapse, bare.now)
    assert not bare.do(stakes.lapse, bare.now)
    assert (bare.state()["unrated"], bare.table.expires_at) == ("lapsed", expires_at)
    assert endings(play(bare, 200)) == {0: "gave_up"}


def test_a_seat_that_is_adopted_after_its_first_card_is_not_rated():
    for moves, rated in [(0, [0, 1]), (4, [0])]:
        bare = BareTable(seats=["human", "human"])
        bare.do(actions.leave, "1")
        bare.do(seating.join, "1", None, "No key")
        play(bare.start(), moves)
        assert not bare.do(seating.adopt, "player 0", "1", True)
        bare.do(seating.adopt, "late", "1", False)
        bare.do(actions.resign, "0")
        assert list(endings(bare)) == rated


def test_a_fresh_link_unrates_the_match_and_its_rematch():
    bare = under_way()
    bare.drop("1")
    bare.wait(300)
    bare.do(absence.relink, "0", 1, "link", bare.absences)
    bare.do(actions.resign, "0")
    assert (bare.state()["unrated"], stakes.rate_at(bare.table)) == ("fresh_link", None)
    rematch = Table.opened("next", seating.open_rematch(bare.table, "0", bare.now, bare.rng))
    assert rematch.unrated == "fresh_link"
