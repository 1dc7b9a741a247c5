"""Bots for Tricks."""

from dataclasses import dataclass
from random import Random

from yazdah.games.tricks.rules import TricksView

from yazdah.cards import Card
from yazdah.core import Bot, RandomBot

__all__: list[str] = []


@dataclass(frozen=True)
class RankBot:
    highest: bool

    def choose(self, view: TricksView, rng: Random) -> Card:
        return max(view.legal_moves()) if self.highest else min(view.legal_moves())


LEVELS: dict[str, Bot[TricksView, Card]] = {
    "random": RandomBot(),
    "easy": RankBot(highest=False),
    "bold": RankBot(highest=True),
}
