"""Mistakes from bots' games, with the review's own reasons."""

from random import Random
from statistics import mode

import pytest

from yazdah import MoveValue, Position, Reason
from yazdah.games import GAMES
from yazdah.games.pasur import PasurMove

GAME = GAMES["pasur"]
# The hand, the pool, both piles, the better move and the worse.
MISTAKES = {
    "point_cards": ("2C 3S 6D TC", "9D QD AD 9H", "/", "TCxAD", "2Cx9H"),
    "set_up_sur": ("3C 6H QC QS", "2S 3D 4C QD", "/", "6Hx2S+3D", "QCxQD"),
    "hold_jack set_up_sur": ("8H 9D JH QC", "7S 2H 2C QS", "/", "9Dx2C", "JHx2C+2H+7S"),
    "take_sur hold_jack": ("4H 9D JH QC", "2S AH 3D AS", "/", "4HxAH+AS+2S+3D", "JHxAH+AS+2S+3D"),
    "deny_sur hold_jack": ("5H 8H TC JC", "6H 7H KS 9D", "/", "5Hx6H", "JCx6H+7H+9D"),
    "clubs": (
        "AH 2C 4D TC",
        "9C QH AC 6C",
        "2S 5D 5S 6D 6H 8S 9H JD JH KH KS/AD 3S 5H TD JC",
        "4DxAC+6C",
        "AHxAC+9C",
    ),
    # All four tens are gone, so the ace alone on the table is safe.
    "count_cards deny_sur": (
        "AH 4C 8H JC",
        "",
        "AD AS 2C 2S 4H 5D 6H 8D 9C 9H TS JD QC QS/AC 2D 5S 6C 7H 8C TC TD TH JH JS QD QH KD KS",
        "AH",
        "8H",
    ),
    "last_capture clubs count_cards": (
        "5D 8S KC",
        "KS 5C 3D",
        "AD AH AS 3S 4C 4S 6D 7C 8C 9H 9S TD TH TS JD QC QD QH QS KD KH"
        "/AC 2C 2D 2H 2S 3C 4D 4H 5H 5S 6C 6H 6S 7D 7H 7S 8D 8H 9C JC JH JS",
        "8Sx3D",
        "KCxKS",
    ),
}


def read(hand, pool, piles, best, worse):
    position = Position("pasur", hand, pool=pool, piles=piles, rules="traditional")
    return position._own.found, PasurMove.parse(best), PasurMove.parse(worse)


@pytest.mark.parametrize("expected", MISTAKES)
def test_a_mistake_gets_its_themes_in_order(expected):
    view, best, worse = read(*MISTAKES[expected])
    values = MoveValue(worse, 2, 0), MoveValue(best, 0, 0)
    # A move may both make a sur likelier and prevent one, and then the sample decides which is told.
    reasons = [GAME.analyst().why_worse(view, *values, Random(seed)) for seed in range(3)]
    assert mode(GAME.themes_of(view, best, worse, reason) for reason in reasons) == tuple(expected.split())


def test_the_examples_cover_every_theme():
    assert {theme for themes in MISTAKES for theme in themes.split()} == {*GAME.themes}


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("point_cards", "point_cards"),
        ("deny_sur hold_jack", "deny_sur"),
        ("last_capture clubs count_cards", "clubs"),
    ],
)
def test_a_reason_with_no_cause_leaves_it_to_what_the_moves_do(example, expected):
    assert GAME.themes_of(*read(*MISTAKES[example]), Reason("worth_keeping", ""))[0] == expected
