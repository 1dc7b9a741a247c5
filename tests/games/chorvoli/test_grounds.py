import json
from typing import get_args

import pytest

from tests.commands import ROOT
from yazdah.games.chorvoli.grounds import Rule, grounds_of
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.showdowns import showdowns_of

KICKERS, EARLIER, THREES = {"kickers": True}, {"ties": "earlier"}, {"threes_high": True}
# Each seat's groups, the options, which showdown, and then its winner, rule and rival.
CASES = [
    ("AS+9H+4D QD+8D+3D KC+7H+2S", {}, 0, (1, "kind", 0)),
    ("AS+9S+4S 4H+3D+2C", {}, 0, (1, "kind", 0)),
    ("KS+9S+4S AD+8D+3D QH+JH+2H", {}, 0, (1, "rank", 0)),
    ("AS+9S+4S AD+8D+3D", {}, 0, (1, "later", 0)),
    ("AS+8S+4S AD+9D+3D", EARLIER, 0, (0, "earlier", 1)),
    ("AS+9S+4S AD+8D+3D AH+7H+2H", {}, 0, (2, "later", 1)),
    ("AS+9S+4S AD+8D+3D AH+7H+2H", EARLIER, 0, (0, "earlier", 1)),
    ("AS+9S+4S AD+8D+3D", KICKERS, 0, (0, "second", 1)),
    ("AS+9H+4D AD+9C+3H", KICKERS, 0, (0, "third", 1)),
    ("AS+9S+4S AD+9D+4D", KICKERS, 0, (1, "later", 0)),
    ("3S+3H+3D AS+AH+AD", {}, 0, (1, "rank", 0)),
    ("3S+3H+3D AS+AH+AD", THREES, 0, (0, "threes", 1)),
    ("3S+3H+3D AS+KS+QS", THREES, 0, (0, "kind", 1)),
    ("3S+2H+AD KS+QH+JD", {}, 0, (0, "ace_straight", 1)),
    ("3S+2S+AS AH+KH+QH", KICKERS, 0, (1, "ace_straight", 0)),
    ("AS+KH+QD KS+QH+JD", {}, 0, (0, "rank", 1)),
    ("AS+3S+2S AD+KD+9D", KICKERS, 0, (0, "kind", 1)),
    ("AS+AH+AD KS+KH+KD/9C+5C+2C", {}, 1, (1, "alone", None)),
    ("AS+AH+AD KS+KH+KD/9C+5C+2C", {}, 2, (1, "nobody", None)),
]


@pytest.mark.parametrize(("laid", "options", "place", "expected"), CASES)
def test_the_rule_that_decided_a_coin(laid, options, place, expected):
    options = ChorVoliOptions(**options)
    showdown = showdowns_of(options, 0, list(map(Arrangement.parse, laid.split())))[place]
    assert (showdown.winner, *grounds_of(showdown, options)) == expected


def test_every_rule_has_a_case_and_a_text():
    texts = json.loads((ROOT / "src/yazdah/games/chorvoli/web/lang/en.json").read_text("utf-8"))
    told = {key.split(".")[2] for key in texts if key.startswith("chorvoli.grounds.")}
    assert set(get_args(Rule)) == {rule for *_, (_, rule, _) in CASES} == told
