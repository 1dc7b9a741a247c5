"""Mistakes from bots' games, with the review's own reasons."""

from random import Random

import pytest

from yazdah import Position
from yazdah.games import GAMES
from yazdah.games.chorvoli import Arrangement

GAME = GAMES["chorvoli"]


@pytest.mark.parametrize(
    ("expected", "best", "worse", "spare"),
    [
        ("break_group", "JC+TD+9D/9S+8C+7S/6S+5H+4C/KC+QC+5C", "KC+QC+JC/TD+9D+8C/7S+6S+5C/9S+5H+4C", "2S"),
        # A-K-Q seldom takes the first coin, and no more often than 3-2-A.
        ("give_up_coin", "AH+3S+2D/6C+5S+4D/KS+QS+2S/KH+5H+3H", "AH+KH+QS/6C+5H+4D/KS+5S+3S/6D+3H+2S", ""),
        ("keep_group", "2S+2H+2D/TH+9D+8H/7S+6C+5S/AD+8D+5D", "TH+9D+8D/7S+6C+5S/QH+8H+2H/AD+5D+2D", ""),
        # Only a kicker of the third group is traded.
        ("balance_groups", "AD+KD+QH/9C+8D+7S/KS+JS+2S/9H+7H+4H", "AD+KD+QH/9C+8D+7H/KS+JS+7S/9H+4C+2S", ""),
        ("balance_groups", "TC+9D+8C/QS+JS+8S/QD+JD+6D/9H+4H+2H", "QS+JS+TC/QD+JD+9D/9H+4H+2H", "3C"),
    ],
)
def test_a_mistake_gets_its_theme(expected, best, worse, spare):
    best, worse = Arrangement.parse(best), Arrangement.parse(worse)
    hand = [*{*best.cards, *worse.cards}, *spare.split()]
    (view,) = Position("chorvoli", hand, rules="traditional", leader=0)._own.views
    weighing = GAME.analyst().weigh(view, worse, Random(0))
    reason = GAME.analyst().why_worse(view, weighing.of(worse), weighing.best, Random(0))
    assert GAME.themes_of(view, weighing.best.move, worse, reason)[0] == expected
