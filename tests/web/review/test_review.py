"""From a finished match, through its review, to a retried mistake."""

import re

import pytest
from playwright.sync_api import expect

from tests.matches import played
from tests.web.company import confirm
from tests.web.review.reading import make, reviewed_moves, until_complete
from tests.web.visitor import open_record, open_table, play_out, polling, reach_decision

pytestmark = pytest.mark.usefixtures("compiled")


def test_a_match_is_reviewed_and_a_mistake_is_tried_again(visit, shared_server):
    link = open_table(shared_server, "pasur", ["human", "easy"], options={"target": 25, "sur_points": 1})
    player = visit(link, locale="fa")
    page = player.page
    play_out(player)
    player.press("review.title")
    until_complete(player)

    expect(page.locator(".opening [name=reader]")).to_have_count(0)
    player.sees(".worst .moment")
    first = player.cards(".position")
    assert len(first) == 4 + 4
    player.press("review.next")
    player.reads("review.show_cards")
    player.press("review.previous")
    assert player.cards(".position") == first
    player.tap("[name=open]")
    assert len(player.cards(".position")) == 4 + 4 + 4
    assert page.locator(".plot .mark").count() == page.locator(".turning-point").count() > 0
    player.tap(".turning-point")
    player.press("review.show_best")
    player.sees(".reason")
    where = page.inner_text(".graph b")
    page.wait_for_url(re.compile(f"#{page.input_value('.plot input')}$"))
    page.reload()
    expect(page.locator(".graph b").first).to_have_text(where)
    expect(page.locator("progress")).to_have_count(0)
    assert not re.search("[A-Za-z0-9]", page.inner_text(".replay"))

    mistake = next(
        move for move in reviewed_moves(shared_server, page) if move["mistake"] and move["seat"] == 0
    )
    player.tap(".opening .fix")
    make(player, mistake["move"])
    player.sees(".retried.grade-mistake")
    expect(page.locator("dialog").locator(".reason, .proof, .card")).to_have_count(0)
    player.press("review.once_more")
    make(player, mistake["advised"])
    player.sees(".retried.grade-best")
    player.press("common.close")
    player.press("review.return")
    player.sees("[data-key='review.better']")

    friend = visit(page.inner_text(".copyable code"))
    friend.sees(".turning-point")
    assert len(friend.cards(".position")) == 4 + 4 + 4


@pytest.mark.parametrize(("rounds", "seen"), [(1, 13), (8, None)])
def test_anothers_discard_stays_hidden_until_the_match_is_over(visit, shared_server, rounds, seen):
    match = played("chorvoli", seed=1)
    reader = visit(shared_server.url)
    open_record(
        reader,
        shared_server,
        match.dumps().replace("[[rounds]]", f"[options]\nrounds = {rounds}\n[[rounds]]"),
    )
    reader.press("review.show_best")
    expect(reader.page.locator(".laid b")).to_have_count(len(match.log[0].moves[0].groups) + 4)
    reader.press("review.next")
    assert len(reader.cards(".replay")) == (seen or len(match.log[0].moves[1].cards))
    expect(reader.page.locator(".compared")).to_have_count(1 if seen else 0)


def test_a_chor_voli_hand_is_tried_again(visit, shared_server):
    reader = visit(shared_server.url)
    open_record(reader, shared_server, played("chorvoli", seed=1).dumps())
    reader.press("review.retry")
    reader.lay(reviewed_moves(shared_server, reader.page)[0]["advised"])
    reader.reads("review.retried.best")

    # Back closes the grade, then leaves the table, then returns to the record as it was typed.
    for sign in [".toolbar", ".stepper", "textarea"]:
        reader.page.evaluate("history.back()")
        expect(reader.page.locator("dialog")).to_have_count(0)
        reader.sees(sign)
    assert reader.page.input_value("textarea").startswith("format = 1")


def test_a_record_file_with_a_fault_names_its_round_and_move(visit, shared_server, tmp_path):
    match, reader = played(), visit(f"{shared_server.url}/#/review", locale="fa")
    (tmp_path / "bad.toml").write_text(match.dumps().replace(f'"{match.log[0].moves[2]}"', '"<b>"'))
    reader.page.set_input_files("[type=file]", tmp_path / "bad.toml")
    expect(reader.page.locator(".fault")).to_contain_text(re.compile("دور ۱، حرکت ۳.*<b>"))
    match.save(tmp_path / "good.toml")
    reader.page.set_input_files("[type=file]", tmp_path / "good.toml")
    reader.sees(".stepper")


def test_a_hint_against_bots_comes_with_its_reason_and_can_be_played(visit, shared_server):
    player = reach_decision(visit(open_table(shared_server, "pasur", ["human", "easy"])))
    player.press("review.hint")
    player.reads("ratings.unrates")
    player.press("ratings.hint")
    for _ in polling(player):
        found = player.first_of([".reason", ".notice"])
        if found == ".reason":
            break
        if found:
            player.page.evaluate("document.querySelector('.notice')?.remove()")
            confirm(player, "review.hint")
    player.press("review.hint.play")
    expect(player.page.locator(".hand .card")).to_have_count(3)
    player.press("table.menu")
    player.reads("ratings.unrated.hint")
