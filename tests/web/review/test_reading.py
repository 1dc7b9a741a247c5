"""A review as its reader meets it: their own moves, the best move kept back, and what is left out."""

import re
import shutil
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.commands import ROOT
from tests.matches import played
from tests.serving import ForkedServer
from tests.web.review.reading import go_to, make, opened, reviewed_moves, reviewed_rounds, until_complete

pytestmark = pytest.mark.usefixtures("compiled")

FORMATS = ROOT / "tests" / "formats"
# Whatever names the best move or leads to it, on the screen or not.
SPOILERS = ".reason, .proof, .alternatives, [data-key='review.better'], .judged a"


def assert_pictured(reader, within, *moves):
    cards = re.findall("([2-9TJQKA])([CDHS])", " ".join(moves))
    names = [reader.text(f"card.{rank}", suit=reader.text(f"suit.{suit}")) for rank, suit in cards]
    assert [
        card.get_attribute("aria-label") for card in reader.page.locator(f"{within} .card").all()
    ] == names


def test_a_reader_says_who_they_are_and_is_shown_their_worst_move_without_its_answer(visit, shared_server):
    match = played(seed=9, rounds=2, target=21)
    reader = opened(visit, shared_server, match.dumps())
    page, rounds = reader.page, reviewed_rounds(shared_server, reader.page)
    moves, (winner,) = reviewed_moves(shared_server, page), match.winners
    reader.reads("review.won_by", names=f"\u2068{match.players[winner]}\u2069")
    expect(page.locator(".opening .rules-used")).to_contain_text(reader.text("preset.traditional"))
    expect(page.locator(".changed-rules li")).to_have_text([re.compile(": 21$")])
    page.select_option("[name=reader]", str(winner))
    page.reload()
    until_complete(reader).reads("result.you_won")
    own = sorted((m for m in moves if m["mistake"] and m["seat"] == winner), key=lambda m: -m["cost"])
    places = [f"Round {m['round']}, deal {(m['number'] + 7) // 8}, move {m['number']}" for m in own[:3]]
    expect(page.locator(".worst .place")).to_have_text(places)
    assert page.get_attribute(".plot .deals", "d").count("M") == sum(
        (len(r["moves"]) - 1) // 8 for r in rounds
    )

    reader.tap(".worst .moment")
    expect(page.locator(".mover")).to_be_focused()
    expect(page.locator(".judged")).to_be_in_viewport()
    expect(page.locator(".graph b").last).to_have_text(f"{own[0]['win_chance']:.0%}")
    expect(page.locator(SPOILERS)).to_have_count(0)
    assert_pictured(reader, ".judged", own[0]["move"])
    reader.press("review.show_best")
    assert_pictured(reader, "[data-key='review.better']", own[0]["advised"])
    page.wait_for_url(re.compile(f"#{page.input_value('.plot input')}$"))
    reader.press("advice.open")
    page.wait_for_url("**/#/**")
    page.go_back()
    until_complete(reader).sees("[data-key='review.better']")
    expect(page.locator(".judged")).to_be_in_viewport()

    page.check("[name=open]")
    go_to(
        page,
        rounds,
        proven := next(m for m in moves if m["mistake"] and m["reason"].get("lines") and m != own[0]),
    )
    reader.press("review.show_best")
    assert_pictured(reader, ".proof", *(m for line in proven["reason"]["lines"] for m in line["moves"]))
    go_to(page, rounds, next(move for move in moves if move["praise"]))
    reader.sees(".grade-praised")
    reader.sees(".reason")
    go_to(page, rounds, next(move for move in moves if move["for_match"] and not move["mistake"]))
    reader.reads("review.for_match")
    page.locator(".plot input").press("End")
    expect(page.locator(".graph b").last).to_have_text("100%")

    assert rounds[-1]["stopped_early"]
    luck = page.locator(".panel", has_text=reader.text("review.luck"))
    margin = rounds[-1]["final_value"] * (-1 if winner else 1)
    expect(luck.locator("td").last).to_contain_text(f"{margin:+}".replace("-", "\u2212"))
    expect(luck).to_contain_text("Round 2 stopped before its last card")


def test_a_record_from_a_real_table_says_what_is_left_out(visit, shared_server):
    reader = opened(visit, shared_server, (FORMATS / "written-2-pasur.toml").read_text())
    page = reader.page
    expect(page.locator(".played-on")).to_have_text("December 28, 2026")
    expect(page.locator(".graph b").first).to_have_text("Round 2, move 1")
    expect(page.locator(".summaries")).to_contain_text("Round 1 is left out: only its points")
    expect(page.locator(".summaries")).to_contain_text("Rounds 1 and 3 are left out, since not all")
    reader.press("review.previous")
    reader.reads("review.only_points")
    expect(page.locator(".judged .total td")).to_have_text(["12", "13"])
    rounds = reviewed_rounds(shared_server, page)
    go_to(page, rounds, next(move for move in rounds[-1]["moves"] if not move["judged"]))
    reader.reads("review.not_judged")
    expect(page.locator(f"{SPOILERS}, .mover .chip")).to_have_count(0)
    page.locator(".plot input").press("End")
    reader.reads("review.unfinished")


def test_a_review_stored_by_an_older_engine_is_whole_and_trying_again_says_what_changed(visit, tmp_path):
    shutil.copy(FORMATS / "database-2.sqlite3", tmp_path / "db")
    with closing(sqlite3.connect(tmp_path / "db")) as database:
        ((review,),) = database.execute("SELECT id FROM reviews")
    with ForkedServer(tmp_path / "db") as server:
        reader = until_complete(visit(f"{server.url}/r/{review}"))
        page, rounds = reader.page, reviewed_rounds(server, reader.page)
        mistake = next(move for move in rounds[0]["moves"] if move["mistake"])
        assert "advised" not in mistake
        page.select_option("[name=reader]", str(mistake["seat"]))
        reader.sees(".worst .moment")
        go_to(page, rounds, mistake)
        reader.press("review.show_best")
        assert_pictured(reader, "[data-key='review.better']", mistake["best"])
        expect(page.locator(".graph")).to_contain_text("expected lead")
        assert not re.search("undefined|NaN|null", page.inner_html(".review"))
        reader.press("review.retry")
        make(reader, mistake["move"])
        reader.reads("review.other_engine")
        assert not re.search("undefined|NaN", page.inner_html("dialog"))
