import json

import pytest

from tests.server.tables.bare import BareTable
from yazdah.fairness import bound_nonce
from yazdah.server.tables import actions, chat, seating
from yazdah.server.tables.names import checked_name
from yazdah.server.tables.scrubbing import Log, without_player
from yazdah.server.tables.table import Table
from yazdah.server.wire.messages import Fill, Free, Say, Swap
from yazdah.server.wire.refusals import Refusal


def swap(bare, *seats):
    bare.do(seating.arrange, "0", Swap(type="swap", seats=seats))


@pytest.mark.parametrize(
    ("first", "second", "shown"),
    [
        ("Sara", "Sara", ["Sara", "Sara 2"]),
        ("Sara", "s\u200bＡ ra\u034f", ["Sara", "s\u200bＡ ra\u034f 2"]),
        ("علی", "علي", ["علی", "علي ۲"]),
        ("You", "شما", ["You 2", "شما ۲"]),
        ("You", "you 2", ["You 2", "you 2 2"]),
        ("x" * 40, "x" * 40, ["x" * 40, "x" * 38 + " 2"]),
        ("🙂", "🫩", ["🙂", "🫩"]),
    ],
)
def test_no_two_seats_look_alike_and_a_swap_changes_no_name(first, second, shown):
    bare = BareTable(name=first)
    bare.do(actions.leave, "1")
    bare.join("1", checked_name(second))
    assert bare.of_seats("name") == list(bare.table.record().players) == shown
    swap(bare, 0, 1)
    assert bare.of_seats("name") == shown[::-1]


@pytest.mark.parametrize(
    "name", ["\u2063", "\u034f", "\u3164\u2800", "\ufe0f\U000e0041", "\u0301", "ـ", "\uffa0"]
)
def test_a_name_that_draws_nothing_is_refused(name):
    with pytest.raises(Refusal, match="empty"):
        checked_name(name)


def test_a_bot_keeps_its_number_when_seats_are_swapped():
    bare = BareTable("pasur", ["human", "easy", "easy"])
    swap(bare, 0, 2)
    assert bare.of_seats("number") == [2, 1, 0]


def test_a_bound_nonce_ends_with_the_seating_that_it_was_made_for_and_a_plain_one_stays():
    bare = BareTable("pasur", ["human"] * 4)
    nonce = bound_nonce("0" * 32, bare.state()["commitment"], bare.table.match, ["human"] * 4, 1)
    assert not bare.do(actions.ready, "2", nonce)
    bare.do(actions.ready, "1", nonce)
    bare.do(actions.ready, "2", "ab")
    bare.do(seating.arrange, "0", Free(type="free", seat=3))
    assert bare.table.nonces == ["", nonce, "ab", ""]
    bare.do(seating.arrange, "0", Fill(type="fill", seat=3, bot="easy"))
    assert (bare.table.nonces, bare.do(actions.ready, "1", nonce)) == (["", "", "ab", ""], None)


def say(bare, person, text, line=""):
    return bare.do(chat.say, person, Say(type="say", text=text, id=line), bare.now)


def said(table):
    return [(line["seat"], line["text"]) for line in chat.chat_of(table)["lines"]]


def test_chat_is_one_line_of_text_said_once_by_whoever_said_it():
    bare = BareTable()
    assert say(bare, "1", " <b>سلام</b>\n\u202ehi\x1b ", "a") and not say(bare, "1", "again", "a")
    swap(bare, 0, 1)
    assert said(bare.table) == said(bare.replayed()) == [(0, "<b>سلام</b> hi")]


def test_chat_is_limited():
    bare = BareTable()
    for person, text, cause in [(None, "hi", "watcher"), ("0", "\u2063", "empty"), ("0", "x" * 201, "200")]:
        with pytest.raises(Refusal, match=cause):
            say(bare, person, text)
    with pytest.raises(Refusal, match="nobody"):
        say(BareTable("pasur", ["human", "easy"]), "0", "hi")
    for _ in range(5):
        say(bare, "0", "hi")
    with pytest.raises(Refusal, match="5 messages in 10 s"):
        say(bare, "0", "hi")
    for _ in range(1995):
        bare.now += 2
        say(bare, "1", "hi")
    with pytest.raises(Refusal, match="2000"):
        say(bare, "0", "hi")
    assert len(bare.table.chat) == 50


def test_a_log_without_a_player_adds_up_to_the_table_that_has_forgotten_them():
    bare = BareTable(name="Sara")
    bare.do(seating.rename, "player 0", "Sara Two")
    say(bare, "0", "Sara here")
    say(bare, "1", "hello")
    bare.start().move()
    bare.do(seating.forget, "player 0")
    opening, by_version = without_player(Log(bare.opening, dict(enumerate(bare.log, 2))), "player 0")
    events = list(by_version.values())
    assert [word for word in ("Sara", "player 0") if word in json.dumps([opening, events])] == []
    again = Table.opened("table", opening).after_all(events)
    assert (again.seats, again.match.log, said(again)) == (
        bare.table.seats,
        bare.table.match.log,
        said(bare.table),
    )
    assert (bare.of_seats("name"), bare.of_seats("forgotten")) == (["Former player", "1"], [True, None])
    assert said(again) == [(1, "hello")]
