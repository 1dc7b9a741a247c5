"""Tricks as the rest of the program sees it."""

from yazdah.games.tricks import rules, wire
from yazdah.games.tricks.bots import LEVELS
from yazdah.games.tricks.narrator import TricksNarrator
from yazdah.games.tricks.options import PRESETS, TricksOptions
from yazdah.games.tricks.rules import TricksRound, TricksView

from yazdah.cards import Card
from yazdah.core import Bot, Game

__all__: list[str] = []


class Tricks(Game[TricksOptions, TricksView, Card, TricksRound]):
    name = "tricks"
    title = "Tricks"
    seat_counts = (2, 3)
    levels = tuple(LEVELS)
    presets = PRESETS
    suggestion_is_advice = True
    narrator = TricksNarrator()

    deal = staticmethod(rules.deal)
    describe_round = staticmethod(wire.describe_round)
    describe_seat = staticmethod(wire.describe_seat)

    def bot(self, level: str) -> Bot[TricksView, Card]:
        return LEVELS[level]


GAME = Tricks()
