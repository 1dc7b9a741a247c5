import pytest

from tests.server.tables.bare import BareTable
from yazdah.server.quick.pairing import Seeker, open_quick_table, parties
from yazdah.server.skill.pools import POOLS
from yazdah.server.tables import absence, actions, chat, seating
from yazdah.server.tables.table import Table
from yazdah.server.wire.messages import Free, Say
from yazdah.server.wire.refusals import Refusal


def seekers(*ratings, game="pasur"):
    return [
        Seeker(str(n), f"player {n}", str(n), game, "basic", rating, 0, 1) for n, rating in enumerate(ratings)
    ]


def seated(waiting, now):
    return ["".join(seeker.name for seeker in party) for party in parties(waiting, now)]


def quick_table(party):
    bare = BareTable()
    bare.opening, bare.log = open_quick_table(party, bare.now, bare.rng), []
    bare.table = Table.opened("table", bare.opening)
    return bare


def test_the_nearest_ratings_meet_and_anyone_is_better_than_a_bot():
    assert seated(seekers(1200, 1800, 1750, 1300), 1) == []
    assert seated(seekers(1200, 1800, 1750, 1300), 2) == ["03", "12"]
    assert [seated(seekers(400, 2400), now) for now in (17, 18)] == [[], ["01"]]
    assert [seated(seekers(1500, 1500, 1500, game="chorvoli"), now) for now in (17, 18)] == [[], ["012"]]
    assert seated(seekers(*[1500] * 5, game="chorvoli"), 2) == ["0123"]


@pytest.mark.parametrize(
    "change", [{"game": "chorvoli"}, {"superseded": True}, {"asked_at": 1.5, "seen_at": 2}]
)
def test_nobody_meets_another_game_themselves_or_someone_not_seen_since(change):
    first, second = seekers(1500, 1500)
    assert seated([first, second._replace(**change)], 20) == ["0", "1"]


def test_bots_are_of_the_partys_strength_and_rules_are_those_that_all_asked_for():
    hard = POOLS["chorvoli-4"].anchors["hard"]
    first, second = (
        each._replace(rules="traditional") for each in seekers(hard - 200, hard + 200, game="chorvoli")
    )
    bare = quick_table([first, second])
    assert (bare.of_seats("bot"), bare.state()["rules"]) == ([None, None, "hard", "hard"], "traditional")
    assert quick_table([first, second._replace(rules="basic")]).state()["rules"] == "basic"


def test_a_bot_replaces_all_who_are_not_ready_ten_seconds_after_the_first_is():
    bare = quick_table(seekers(*[1500] * 4, game="chorvoli"))
    bare.now += 100
    assert bare.table.due_at is None
    bare.do(actions.leave, "3")
    bare.do(actions.ready, "1", "ab")
    assert not bare.do(absence.replace_unready, bare.now + 9)
    assert bare.do(absence.replace_unready, bare.table.due_at)
    assert (bare.of_seats("bot"), bare.table.status) == (["medium", None, "medium", "medium"], "playing")
    assert bare.replayed().seats == bare.table.seats


def test_strangers_cannot_chat_unseat_or_relink_each_other():
    bare = quick_table(seekers(1500, 1500))
    bare.drop("1")
    for action, *more in [(seating.arrange, Free(type="free", seat=1)), (absence.cover, 1, bare.absences)]:
        with pytest.raises(Refusal):
            bare.do(action, "0", *more)
    bare.start().now += 300
    with pytest.raises(Refusal, match="no fresh links"):
        bare.do(absence.relink, "0", 1, "link", bare.absences)
    bare.do(actions.resign, "0")
    for table in (bare.table, Table.opened("next", seating.open_rematch(bare.table, "0", 0, bare.rng))):
        with pytest.raises(Refusal, match="no chat"):
            chat.say(table, "0", Say(type="say", text="hello"), 0)
