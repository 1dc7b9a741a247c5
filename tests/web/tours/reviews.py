"""A review of each game, and trying a move again."""

from random import Random

from tests.commands import ROOT
from tests.matches import played
from tests.web.inspection import LONG_NAMES
from tests.web.review.reading import address_of, until_complete
from tests.web.touring import WRONG_MOVE
from tests.web.visitor import DECISION, TOOLBAR
from yazdah import Match

VISITS = ["record", "review", "review.retry"]


def tour(arrive, server):
    reader = arrive("/#/review")
    page = reader.page
    page.fill("textarea", played().dumps().replace("moves = [", f'moves = ["{WRONG_MOVE}", ', 1))
    reader.press("review.open_match")
    reader.sees(".fault")
    yield "record with an error", reader
    for game in ["pasur", "chorvoli"]:
        record = (ROOT / "tests" / "formats" / f"written-2-{game}.toml").read_text()
        for name, long_name in zip(["Sara", "Omid", "Laila", "Farid"], LONG_NAMES, strict=True):
            record = record.replace(name, long_name)
        page.goto(server.url + address_of(server, record))
        until_complete(reader).press("review.previous")
        yield f"review of written {game}", reader
    for game, options in [("pasur", {}), ("chorvoli", {"rounds": 1})]:
        match = Match(game, LONG_NAMES, rules="basic", options=options)
        match.deal(rng := Random(12))
        # Every move costs a review its time. In this one deal, seat 1 makes a clear mistake.
        while match.to_act and len(match.log[0].moves) < 16:
            match.play(rng.choice(match.view(match.to_act[0]).legal_moves()))
        page.goto(server.url + address_of(server, match.dumps()))
        until_complete(reader).page.select_option("[name=reader]", "1")
        reader.tap(".worst .moment")
        yield f"mistake of {game}", reader
        reader.press("review.show_best")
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
