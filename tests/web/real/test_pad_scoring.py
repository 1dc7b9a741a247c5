"""The score pad's arithmetic, against the library's on seeded matches under varied house rules."""

import json
from collections import Counter
from random import Random

import pytest

from tests.matches import played
from yazdah import Match

MOST_TAPS = 12
NOBODY = -1
NAMES = ['Sa"ra\\', "«امید» “O”\u202e", "\x7f\n[[rounds]]", "😀 # ۱۲،"]
KEEP_SCORE = """async ([game, matches]) => {
    const module = (path) => import(new URL(path, document.scripts[0].src));
    const { default: part } = await module(`../games/${game}/web/real/pad.js`);
    const { answered, blankPad, counted, standing, writtenRounds } = await module("real/pad/sheet.js");
    const { recordText } = await module("real/record.js");
    return JSON.stringify(JSON.parse(matches).map(({ taps, ...match }) => {
        let pad = blankPad(match);
        const winners = taps.map((answers) => {
            pad = answers.reduce(answered, pad);
            const { round } = standing(pad, part), count = part.count(round);
            if (!count.points) throw new Error(JSON.stringify({ round, count }));
            pad = counted(pad, round, count.points);
            return standing(pad, part).winners;
        });
        return { rounds: pad.rounds, winners, record: recordText(pad, writtenRounds(pad)) };
    }));
}"""


def surs_as_made(state):
    """Every sweep is tapped, whatever comes of it, but for those that the pad says to leave out."""
    for index, play in enumerate(state.plays):
        if index == 48 - 4 * state.players:
            if state.options.last_deal_sur == "none":
                return
            yield "last_deal", 1
        if play.sur:
            yield f"sur.{state.sides[play.seat]}", 1


def surs_at_the_count(state):
    for side, surs in enumerate(state.surs):
        yield from ((f"sur.{side}", min(3, surs - done)) for done in range(0, surs, 3))


def pasur_answers(state, surs):
    """From the piles, as someone who looks through them would answer."""
    piles = [set(map(str, pile)) for pile in state.piles]
    clubs = [sum(card[1] == "C" for card in pile) for pile in piles]
    singles = [sum(card[0] in "AJ" for card in pile) for pile in piles]
    answers = list(surs(state)) if state.options.sur_points else []
    if state.early:
        answers += [("early", 1), *(("clubs", side) for side, n in enumerate(clubs) if n >= 7)]
        answers += [(f"singles.{side}", n) for side, n in enumerate(singles) if n]
    else:
        tied = clubs.count(max(clubs)) > 1
        answers.append(("clubs", NOBODY if tied else clubs.index(max(clubs))))
        if tied and len(piles) == 3 and state.options.clubs_tie == "third":
            answers.append(("third", clubs.index(min(clubs))))
        answers += [(f"singles.{side}", n) for side, n in enumerate(singles[:-1]) if sum(singles[:side]) < 8]
    cards = {"two_of_clubs": "2C"} | ({"ten_of_diamonds": "TD"} if state.options.ten_of_diamonds else {})
    return answers + [
        (name, side) for name, card in cards.items() for side, pile in enumerate(piles) if card in pile
    ]


def chorvoli_answers(state):
    if state.four_of_a_kind:
        return [("four", 1), ("holder", state.four_of_a_kind.seat)]
    return [(f"coin.{coin}", seat) for coin, seat in enumerate(state.coins)]


def pasur_match(seed):
    rng = Random(seed)
    choices = {
        "teams": [False, True],
        "target": [11, 21, 40, 62],
        "ten_of_diamonds": [0, 3],
        "sur_points": [0, 5, 5, 10],
        "last_deal_sur": ["score", "cancel", "none"],
        "surs_cancel": [False, True],
        "sur_limit": [0, 7, 20, 50],
        "clubs_tie": ["nobody", "third"],
        "early_finish": [False, True],
    }
    options = {name: rng.choice(values) for name, values in choices.items()}
    rules, level = rng.choice(["basic", "traditional"]), rng.choice(["random", "easy"])
    return played("pasur", 2 + seed % 3, rules, seed=seed, rounds=99, level=level, **options)


def check_against_the_pad(page, matches, answers_for):
    """Returns the taps of each round, with the one that adds it."""
    setups = [
        {
            "game": match.game,
            "rules": match.rules,
            "options": match.options.as_dict(),
            "players": NAMES[: len(match.players)],
            "leader": 0,
            "start": [0] * len(match.scores),
            "date": "2026-03-21",
            "taps": [answers_for(logged.state) for logged in match.log],
        }
        for match in matches
    ]
    pads = json.loads(page.evaluate(KEEP_SCORE, [matches[0].game, json.dumps(setups)]))
    for match, pad in zip(matches, pads, strict=True):
        states = [logged.state for logged in match.log]
        assert [(line["leader"], tuple(line["points"])) for line in pad["rounds"]] == [
            (state.leader, state.points) for state in states
        ]
        assert list(map(tuple, pad["winners"])) == [state.winners for state in states]
        saved = Match.loads(pad["record"])
        assert (saved.rounds, saved.winners, saved.options) == (match.rounds, match.winners, match.options)
        assert [logged.state.leader for logged in saved.log] == [state.leader for state in states]
        assert list(saved.players) == NAMES[: len(match.players)]
        assert str(saved.date) == "2026-03-21"
    return [len(answers) + 1 for setup in setups for answers in setup["taps"]]


@pytest.fixture
def page_of(visit, shared_server):
    def page_of(game):
        visitor = visit(f"{shared_server.url}/#/pad/{game}")
        visitor.sees("form")
        return visitor.page

    return page_of


def test_pasur_is_scored_as_the_library_scores_it_in_twelve_taps_a_round(page_of):
    page, matches = page_of("pasur"), [pasur_match(seed) for seed in range(120)]
    # Short matches of many sides often tie at the target.
    matches += [played("pasur", 4, "basic", seed=seed, rounds=99, target=3) for seed in range(20)]
    check_against_the_pad(page, matches, lambda state: pasur_answers(state, surs_as_made))
    taps = check_against_the_pad(page, matches, lambda state: pasur_answers(state, surs_at_the_count))
    print(f"taps a round: {sorted(Counter(taps).items())}")
    assert max(taps) <= MOST_TAPS

    states = [logged.state for match in matches for logged in match.log]
    assert {play.sur for state in states for play in state.plays} == {None, "scored", "cancelled", "void"}
    asked = {question for state in states for question, _ in pasur_answers(state, surs_as_made)}
    assert asked > {"early", "third", "last_deal"}
    assert any(max(state.scores) >= state.options.target for state in states), "no tie at the target"


def test_chorvoli_is_scored_as_the_library_scores_it(page_of):
    matches = [
        played("chorvoli", 4, rules, seed=seed, rounds=99)
        for seed, rules in enumerate(["basic", "traditional"] * 6)
    ]
    assert set(check_against_the_pad(page_of("chorvoli"), matches, chorvoli_answers)) == {3, 5}
    assert any(len(match.winners) > 1 for match in matches)
