"""A review of each game, and trying a move again."""

from random import Random

from playwright.sync_api import expect

from tests.matches import played
from tests.web.inspection import LONG_NAMES
from tests.web.touring import WRONG_MOVE
from tests.web.visitor import DECISION, TOOLBAR, open_record
from yazdah import Match

VISITS = ["record", "review", "review.retry"]


def tour(arrive, server):
    reader = arrive("/#/review")
    page = reader.page
    page.fill("textarea", played().dumps().replace("moves = [", f'moves = ["{WRONG_MOVE}", ', 1))
    reader.press("review.open_match")
    reader.sees(".fault")
    yield "record with an error", reader
    for game, options in [("pasur", {}), ("chorvoli", {"rounds": 1})]:
        match = Match(game, LONG_NAMES, rules="basic", options=options)
        match.deal(rng := Random(1))
        while match.to_act:
            match.play(rng.choice(match.view(match.to_act[0]).legal_moves()))
        open_record(reader, server, match.dumps())
        expect(page.locator("progress")).to_have_count(0)
        reader.tap(".turning-point")
        reader.tap("summary")
        yield f"review of {game}", reader
        reader.press("review.retry")
        reader.sees(DECISION)
        yield f"retry of {game}", reader
    reader.sees(TOOLBAR)
    hand = set(reader.cards(".hand"))
    reader.lay(next(str(move) for move in match.log[0].moves if set(map(str, move.cards)) <= hand))
    reader.sees(".retried")
    yield "grade", reader
    reader.press("review.show_best")
    yield "best move", reader
