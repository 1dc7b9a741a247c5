"""Puzzles, the daily deal and progress."""

from playwright.sync_api import expect

from tests.web.solver import OUTCOME, make, open_puzzle, play_badly, solve_it
from tests.web.touring import close, dialog
from tests.web.visitor import DECISION, play_out
from yazdah import Position, advise
from yazdah.puzzles import all_puzzles

VISITS = ["practise", "puzzle", "daily", "puzzle.answer", "puzzle.gone_by", "puzzle.give_up"]


def tour(arrive, server):
    learner = arrive("/#/practise")
    learner.tap(".ways summary")
    yield "practise", learner

    exact = next(puzzle for puzzle in all_puzzles("pasur") if puzzle.exact)
    learner.page.goto(f"{server.url}/#/puzzle/pasur/id={exact.id}&mode=streak")
    learner.sees(DECISION)
    yield "pasur puzzle", learner
    yield from dialog(learner, "puzzle.gone_by")
    yield from dialog(learner, "puzzle.give_up")
    solve_it(learner)
    yield "pasur puzzle played out", learner

    learner.page.goto(f"{server.url}/#/puzzle/chorvoli")
    make(learner, open_puzzle(learner).tempting)
    learner.sees(OUTCOME)
    learner.tap(".answer summary")
    yield "chorvoli puzzle missed", learner
    close(learner)
    yield "chorvoli puzzle", learner

    learner.page.goto(f"{server.url}/#/daily/chorvoli")
    learner.sees(DECISION)
    yield "daily deal", learner
    make(learner, str(advise(Position("chorvoli", learner.cards(".hand"), rules="traditional")).best))
    play_out(learner)
    yield "daily result", learner

    learner.page.goto(f"{server.url}/#/puzzle/pasur/id=nonsense")
    learner.reads("error.no_puzzle")
    yield "no such puzzle", learner

    play_badly(learner, server, 2)
    learner.page.goto(f"{server.url}/me")
    learner.sees(".trend")
    expect(learner.page.locator(".reviewing")).to_have_count(0)
    learner.page.locator("details").evaluate_all("all => all.forEach((details) => (details.open = true))")
    yield "progress", learner
