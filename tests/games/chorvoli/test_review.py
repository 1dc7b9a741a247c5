import json
import re
from collections import defaultdict
from dataclasses import replace
from random import Random

import pytest

from tests.commands import ROOT
from tests.matches import played
from yazdah import bot
from yazdah.coaching import hint
from yazdah.games import GAMES
from yazdah.games.chorvoli import kind_of, strength
from yazdah.reviewing import positions_of, review_move


@pytest.fixture(scope="module")
def found():
    examples = defaultdict(list)
    for seed in range(8):
        match = played("chorvoli", seed=seed)
        for position, move in zip(positions_of(match, 1), match.log[0].moves, strict=False):
            view = position.view(position.to_act[0])
            for tried in [move, *(value.move for value in review_move(position, move).values[1:3])]:
                if (reviewed := review_move(position, tried)).reason:
                    examples[reviewed.reason.code].append((view, reviewed, reviewed.reason.values))
    return examples


def percent_won(view, move, coin, deals=120):
    """By the plain rules, against other hands: one table in three of beginners, as the review assumes."""
    rng, won = Random(0), 0
    for deal in range(deals):
        state = replace(view, has_laid=(False,) * 4).sample(rng).play(move)
        for seat in state.to_act:
            state = state.play(bot("chorvoli", "hard" if deal % 3 else "easy").choose(state.view(seat), rng))
        won += state.coins[coin - 1] == view.seat
    return 100 * won / deals


def breaks(_, laid, better, values):
    group = better[values["coin"] - 1]
    return kind_of(group) == values["kind"] and group not in laid


def clings(_, laid, better, values):
    group = laid[values["kept"] - 1]
    return kind_of(group) == values["kind"] and group not in better and values["kept"] < values["coin"]


def weaker_group(view, laid, better, values):
    ours, theirs = (strength(groups[values["coin"] - 1], view.options) for groups in (laid, better))
    return ours < theirs


CHECKS = {
    "sits_out": lambda _, laid, better, values: values["n"] == len(laid) < len(better),
    "breaks": breaks,
    "clings": clings,
    "weaker_group": weaker_group,
}


@pytest.mark.parametrize(("code", "holds"), CHECKS.items(), ids=list(CHECKS))
def test_a_reason_is_true_of_its_position(found, code, holds):
    words = json.loads((ROOT / "src/yazdah/games/chorvoli/web/lang/fa.json").read_text())[
        f"chorvoli.reason.{code}.you"
    ]
    assert found[code]
    for view, reviewed, values in found[code]:
        assert holds(view, reviewed.move.groups, reviewed.best.groups, values)
        assert set(re.findall(r"\{(\w+)\}", words)) == values.keys()


def test_a_reason_names_the_group_that_the_coin_lacked(found):
    for _, reviewed, values in (example for examples in found.values() for example in examples):
        (note,) = reviewed.reason.notes
        place = note.values["coin"] - 1
        assert note.values["coin"] == values.get("coin", place + 1)
        assert note.values["cards"] == list(map(str, reviewed.best.groups[place]))
        laid = [str(card) for group in reviewed.move.groups[place : place + 1] for card in group]
        assert note.values.get("instead", []) == laid != note.values["cards"]


@pytest.mark.parametrize("code", ["breaks", "clings", "weaker_group"])
def test_the_chances_in_a_reason_come_about(found, code):
    view, reviewed, values = found[code][0]
    assert percent_won(view, reviewed.move, values["coin"]) == pytest.approx(values["had"], abs=15)
    assert percent_won(view, reviewed.best, values["coin"]) == pytest.approx(values["could"], abs=15)


def test_the_chance_in_a_hint_comes_about():
    view = positions_of(played("chorvoli", seed=1), 1)[0].view(0)
    move, reason = hint(GAMES["chorvoli"], view, Random(0))
    name, coin = max(zip(reason.values, range(1, 5), strict=True), key=lambda pair: reason.values[pair[0]])
    assert percent_won(view, move, coin) == pytest.approx(reason.values[name], abs=15)
    (note,) = reason.notes
    assert note.values["cards"] == list(map(str, move.groups[note.values["coin"] - 1]))
