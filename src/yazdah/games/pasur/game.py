"""Pasur as the rest of the program sees it."""

from typing import Any

from yazdah.analysis import Analyst
from yazdah.core import PLAIN_LEVELS, Bot, RandomBot
from yazdah.games.pasur import opening, rules, wire
from yazdah.games.pasur.bots.easy import EasyBot
from yazdah.games.pasur.narrator import PasurNarrator
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PRESETS, sides_of

__all__: list[str] = []


class Pasur:
    name = "pasur"
    title = "Pasur"
    seat_counts: tuple[int, ...] = (2, 3, 4)
    levels: tuple[str, ...] = ("random", "easy", "medium", "hard", "master")
    presets = PRESETS
    narrator = PasurNarrator()

    sides = staticmethod(sides_of)
    shuffle = staticmethod(opening.shuffle)
    deal = staticmethod(rules.deal)
    recover_deck = staticmethod(opening.recover_deck)
    describe_round = staticmethod(wire.describe_round)
    describe_seat = staticmethod(wire.describe_seat)

    def bot(self, level: str) -> Bot:
        if level in PLAIN_LEVELS:
            return RandomBot() if level == "random" else EasyBot()
        from yazdah.games.pasur.bots.levels import LEVELS

        return LEVELS[level]

    def solve(self, state: rules.PasurRound) -> tuple[int, PasurMove]:
        from yazdah.games.pasur.solver.rounds import solve_round

        return solve_round(state)[:2]

    def analyst(self) -> Analyst:
        from yazdah.games.pasur.review.analyst import PasurAnalyst

        return PasurAnalyst()

    def codec(self) -> Any:
        from yazdah.games.pasur.learning.encoding import PasurCodec

        return PasurCodec()
