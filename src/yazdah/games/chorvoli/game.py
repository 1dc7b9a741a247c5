"""Chor Voli as the rest of the program sees it."""

from collections.abc import Sequence
from typing import Any, NoReturn

from yazdah.analysis import Analyst
from yazdah.cards import DECK, Card
from yazdah.core import PLAIN_LEVELS, Bot, Deck, Dice, shuffled
from yazdah.errors import DealError, YazdahError
from yazdah.games.chorvoli import rules, wire
from yazdah.games.chorvoli.bots.easy import EasyBot
from yazdah.games.chorvoli.bots.random_bot import RandomBot
from yazdah.games.chorvoli.narrator import ChorVoliNarrator
from yazdah.games.chorvoli.options import PRESETS, ChorVoliOptions

__all__: list[str] = []


class ChorVoli:
    name = "chorvoli"
    title = "Chor Voli"
    seat_counts: tuple[int, ...] = (rules.PLAYERS,)
    levels: tuple[str, ...] = ("random", "easy", "medium", "hard", "master")
    presets = PRESETS
    narrator = ChorVoliNarrator()

    deal = staticmethod(rules.deal)
    describe_round = staticmethod(wire.describe_round)
    describe_seat = staticmethod(wire.describe_seat)

    def sides(self, options: ChorVoliOptions, players: int) -> tuple[int, ...]:
        return tuple(range(players))

    def shuffle(self, options: ChorVoliOptions, players: int, dice: Dice) -> Deck:
        return tuple(shuffled(DECK, dice))

    def recover_deck(self, players: int, pool: Sequence[Card], moves: Sequence[str]) -> Deck:
        raise DealError("Chor Voli has no pool: give the deck")

    def solve(self, state: rules.ChorVoliRound) -> NoReturn:
        raise YazdahError("Chor Voli cannot be solved: only Pasur with two sides can")

    def bot(self, level: str) -> Bot:
        if level in PLAIN_LEVELS:
            return RandomBot() if level == "random" else EasyBot()
        # Only now, since it loads Numba.
        from yazdah.games.chorvoli.bots.levels import LEVELS

        return LEVELS[level]

    def analyst(self) -> Analyst:
        from yazdah.games.chorvoli.review.analyst import ChorVoliAnalyst

        return ChorVoliAnalyst()

    def codec(self) -> Any:
        from yazdah.games.chorvoli.learning.encoding import ChorVoliCodec

        return ChorVoliCodec()
