"""Given a view and a seed, the engine's bots, review and advice are the native ones.

A value may differ by 0.002, since the wire rounds it. Chor Voli's chance of winning the match is drawn
otherwise with three or more rounds to come, and these matches are shorter.
"""

from collections import Counter
from random import Random

import pytest

from tests.engine.running import Refused, SameDraws, nearly, played, state_for
from tests.engine.tables import positions, tables
from yazdah import DECK, Match, Position, YazdahError, all_puzzles, bot
from yazdah.advising import advice_keys
from yazdah.coaching import vetted, why_good
from yazdah.faults import fault_of
from yazdah.games import GAMES
from yazdah.reviewing import move_keys, reason_keys, review_move
from yazdah.server.practice import grading
from yazdah.server.reviews.jobs import reviewed_round

pytestmark = pytest.mark.usefixtures("same_draws")
each_table = pytest.mark.parametrize("match", tables(3)[1::2], ids=lambda m: f"{m.game}-{len(m.players)}")


def share(match, of_pasur):
    return of_pasur if match.game == "pasur" else 0.5


@each_table
def test_each_level_makes_the_native_move(engine, match):
    match = match.copy()
    for number, seat in enumerate(positions(match, 1, share(match, 0.08))):
        for level in GAMES[match.game].levels[match.game == "chorvoli" :]:
            native = bot(match.game, level).choose(match.view(seat), SameDraws(number))
            assert engine.chooseBy(state_for(match, seat), level, str(number)) == str(native), level


def test_a_search_that_is_out_of_time_draws_fewer_worlds(engine):
    match = Match("pasur", 3)
    match.deal(Random(1))
    state = state_for(match, 0)
    hurried, calm = (engine.weighBy(state, state["legal_moves"][0], flag)["values"] for flag in (True, False))
    assert sum(value["error"] for value in hurried) > 1.3 * sum(value["error"] for value in calm)


def test_a_random_arrangement_has_each_number_of_groups_as_often_as_the_legal_ones(engine):
    match = Match("chorvoli", rules="traditional")
    match.deal(Random(3))
    state, legal = state_for(match, 0), match.view(0).legal_moves()
    drawn = [engine.chooseBy(state, "random", str(seed)) for seed in range(600)]
    assert {*drawn} <= {*map(str, legal)}
    sizes, expected = (
        Counter(move.count("/") + 1 for move in drawn),
        Counter(len(move.groups) for move in legal),
    )
    assert [sizes[size] / 600 for size in expected] == nearly(
        [n / len(legal) for n in expected.values()], 0.06
    )


@each_table
def test_a_move_gets_the_native_verdict_and_hint(engine, match):
    match, analyst = match.copy(), GAMES[match.game].analyst()
    for number, seat in enumerate(positions(match, 2, share(match, 0.04))):
        view = match.view(seat)
        move = bot(match.game, ["random", "hard"][number % 2]).choose(view, Random(number))
        after = match.copy()
        after.play(move, seat)
        asked = {"round": view.number, "number": len(after.log[-1].moves), "move": str(move)}
        assert engine.retry(played(after), asked) == nearly(move_keys(review_move(match, move, seat=seat)))

        verdict = vetted(analyst, view, move, draws := SameDraws(number))
        reason = why_good(analyst, view, verdict, bot(match.game, "easy").choose(view, draws), draws)
        hint = {"move": str(verdict.move), "reason": reason_keys(reason)}
        assert engine.hintBy(state_for(match, seat), str(move), str(number)) == nearly(hint)


@pytest.mark.parametrize(("game", "options"), [("pasur", {"target": 16}), ("chorvoli", {"rounds": 2})])
def test_a_round_gets_the_native_review(engine, game, options):
    match = Match(game, rules="traditional", options=options)
    list(positions(match, 5, 0))
    for number in range(1, len(match.log) + 1):
        assert engine.reviewRound(played(match), number) == nearly(reviewed_round(match.dumps(), number))


def as_the_page_asks(match, position, left_out=()):
    details = {name: value for name, value in position.details.items() if name not in left_out}
    for name, value in details.items():
        cards = {"pool": lambda: list(map(str, value)), "piles": lambda: [list(map(str, p)) for p in value]}  # noqa: B023
        details[name] = (
            cards[name]() if name in cards else ",".join(map(str, value if type(value) is tuple else [value]))
        )
    setting = {"rules": match.rules, "options": match.options.as_dict(), "players": len(match.players)}
    return {"game": match.game, **setting, "hand": list(map(str, position.hand)), "details": details}


def native_position(question):
    setting = {key: question[key] for key in ("players", "rules", "options")}
    return Position(question["game"], question["hand"], **setting, **question["details"])


@each_table
def test_a_position_gets_the_native_advice_whatever_is_left_out(engine, match):
    match, rng = match.copy(), Random(str(match.options))
    for seat in positions(match, 3, share(match, 0.02)):
        known = Position.from_view(match.view(seat))
        left_out = [name for name in known.details if name != "pool" and rng.random() < 0.5]
        question = as_the_page_asks(match, known, left_out)
        position = native_position(question)
        native = advice_keys(position, position._own.advice(SameDraws("advice 0")))
        assert engine.advise(question) == nearly(native)


def test_a_tried_line_is_played_first(engine):
    details = {"pool": ["4D", "9S", "KH"], "line": ["7Hx4D", "3C"]}
    question = {
        "game": "pasur",
        "rules": "traditional",
        "options": {},
        "players": 2,
        "hand": ["7H", "8D", "KS"],
    }
    position = native_position(question := question | {"details": details})
    assert engine.advise(question) == nearly(
        advice_keys(position, position._own.advice(SameDraws("advice 0")))
    )


def test_a_position_that_cannot_arise_gets_the_native_cause(engine):
    rng, causes = Random(1), set()
    for match in tables(3):
        for seat in positions(match, 4, share(match, 0.6)):
            known = Position.from_view(match.view(seat))
            question = as_the_page_asks(match, known, rng.sample(sorted(known.details.keys() - {"pool"}), 2))
            for _ in range(rng.randint(1, 2)):
                mangle(question, rng, len(match.scores))
            try:
                native_position(question)
            except YazdahError as error:
                with pytest.raises(Refused) as refused:
                    engine.advise(question)
                assert refused.value.args[0]["fault"] == fault_of(error), question
                causes.add(error.code)
    assert len(causes) >= 15, causes


def mangle(question, rng, sides):
    """Only as the page's pickers allow."""
    details, is_pasur = question["details"], question["game"] == "pasur"
    lists = [question["hand"], details.get("pool", []), *details.get("piles", ())]
    spare = [str(card) for card in DECK if not any(str(card) in cards for cards in lists)]
    numbers = {
        "scores": [rng.choice([0, 0, 9, 45] if is_pasur else [-1, 0, 1]) for _ in range(sides)],
        "leader": [1],
    }
    if is_pasur:
        numbers |= {
            "surs": rng.choices([0, 0, 1, 4], k=sides),
            "last_taker": [0],
            "deal": [rng.randint(1, 3)],
        }
    if "piles" in details and rng.random() < 0.2:
        whole = [card for pile in details["piles"] for card in pile]
        details["piles"] = rng.sample([whole, *([] for _ in range(sides - 1))], sides)
    elif is_pasur and spare and rng.random() < 0.5:
        rng.choice(lists[1:]).extend(rng.sample(spare, min(len(spare), rng.randint(1, 2))))
    else:
        name = rng.choice(sorted(numbers))
        details[name] = ",".join(map(str, numbers[name]))


@pytest.mark.parametrize(("game", "exact"), [("pasur", False), ("pasur", True), ("chorvoli", False)])
def test_an_answer_to_a_puzzle_gets_the_servers_verdict(engine, monkeypatch, game, exact):
    monkeypatch.setattr(grading, "Random", SameDraws)
    assert [each["id"] for each in engine.listPuzzles(game)] == [each.id for each in all_puzzles(game)]
    for puzzle in Random(1).sample([each for each in all_puzzles(game) if each.exact == exact], 2):
        posed = grading.Posed(
            puzzle.id, game, puzzle.record, puzzle.seat, puzzle.tempting, puzzle.themes, exact
        )
        tries = [[], [puzzle.tempting], [puzzle.best[-1]]]
        for moves in tries:
            native, found = grading._grade(posed, moves), engine.gradePuzzle(game, puzzle.id, moves)
            for graded in (native, found):
                state = graded["state"]
                graded["state"] = state["round"], state["hand"], state["turn"]
                for each in (verdict := graded.get("verdict", {}), *verdict.get("values", ())):
                    each.pop("win_chance", None), each.pop("win_loss", None), each.pop("win_error", None)
            assert [*found.pop("state")] == [*native.pop("state")] and found == nearly(native)
            if found["outcome"] == "going_on":
                tries.append([*moves, state["legal_moves"][0]])
