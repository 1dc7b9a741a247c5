"""A learner at the page: from a match to a habit and its puzzles, and the daily deal."""

import pytest
from playwright.sync_api import expect

from tests.web.solver import OUTCOME, make, open_puzzle, solve_it
from tests.web.visitor import DECISION, PASUR_CARD, VERDICT, play_out, reach_decision
from yazdah.puzzles import all_puzzles

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.mark.parametrize("language", [pytest.param("en", marks=pytest.mark.second_variant), "fa"])
def test_a_first_match_leads_to_a_habit_its_puzzle_and_a_changed_rating(visit, shared_server, language):
    learner = visit(f"{shared_server.url}/#/bots/pasur", locale=language)
    page = learner.page
    # Whoever always plays their first card makes mistakes within a round or two.
    learner.set_up(target="21")
    play_out(learner)
    learner.press("common.home")
    learner.press("me.title")
    learner.sees(".habit")
    learner.sees(".plays-like")
    theme = page.locator(".habit").first.get_attribute("data-key")

    learner.tap(".habit summary")
    learner.press("progress.example.open")
    learner.sees(".judged .grade-mistake")
    page.go_back()

    learner.tap(".habit > a")
    assert theme in open_puzzle(learner).themes
    graded = solve_it(learner)
    rating = page.evaluate(
        "([n, lang]) => n.toLocaleString(lang, {useGrouping: false})", [graded["solver"]["rating"], language]
    )
    assert graded["change"] > 0
    expect(page.locator(".standing")).to_contain_text(rating)

    page.goto(f"{shared_server.url}/#/practise")
    expect(page.locator(".ways[data-game=pasur]")).to_contain_text(rating)
    learner.tap(".ways [href$='mode=mistakes']")
    learner.reads("puzzle.task.own")
    learner.press("puzzle.give_up")
    learner.press("puzzle.give_up")
    learner.sees("[data-outcome=shown]")


@pytest.mark.cold
def test_an_answer_given_offline_and_tapped_twice_counts_once_and_a_reload_keeps_the_puzzle(
    visit, shared_server
):
    puzzle = next(each for each in all_puzzles("pasur") if not each.exact and "x" not in each.tempting)
    learner = visit(f"{shared_server.url}/#/puzzle/pasur/id={puzzle.id}")
    page = learner.page
    learner.sees(DECISION)
    make(learner, puzzle.tempting)
    learner.sees("[data-outcome=wrong]")
    learner.press("puzzle.next")
    second = open_puzzle(learner)
    page.reload()
    assert puzzle != open_puzzle(learner) == second

    page.context.set_offline(True)
    make(learner, second.tempting)
    page.locator(".hand button").last.click(force=True)
    learner.reads("link.offline")
    page.context.set_offline(False)
    learner.sees(OUTCOME)
    assert (
        page.request.get(f"{shared_server.url}/api/practice").json()["games"]["pasur"]["solver"]["tried"] == 2
    )


def test_the_daily_deal_goes_on_after_a_reload_and_its_line_tells_no_card_or_score(visit, shared_server):
    learner = visit(f"{shared_server.url}/#/practise")
    page = learner.page
    learner.tap("[href='/#/daily/pasur']")
    reach_decision(learner)
    while len(learner.cards(".hand")) == 4:
        learner.step()
    learner.sees(PASUR_CARD)
    hand = learner.cards(".hand")
    page.reload()
    learner.sees(PASUR_CARD)
    assert learner.cards(".hand") == hand
    play_out(learner)

    verdict = page.inner_text(VERDICT)
    line, link = page.inner_text(".copyable code").split("\n")
    assert line.endswith(f": {verdict}") and link == f"{shared_server.url}/#/daily/pasur"
    page.reload()
    expect(page.locator(VERDICT)).to_have_text(verdict)
    learner.press("review.title")
    learner.sees(".stepper")
