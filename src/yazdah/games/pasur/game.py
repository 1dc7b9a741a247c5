"""Pasur as the rest of the program sees it."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from random import Random
from types import MappingProxyType

from yazdah.core import PLAIN_LEVELS, Bot, Game, RandomBot
from yazdah.core.codec import Batch, Codec, HasBatch, HasCodec
from yazdah.core.extras import (
    Analyst,
    Ask,
    HasAnalyst,
    HasBaselines,
    HasFortunes,
    HasLuck,
    HasPlays,
    HasPuzzles,
    HasRealTable,
    HasResponder,
    HasSolver,
)
from yazdah.core.positions import HasPositions
from yazdah.games.pasur import opening, rules, wire, written
from yazdah.games.pasur.bots.baseline import baseline
from yazdah.games.pasur.bots.easy import EasyBot
from yazdah.games.pasur.fortune import fortunes
from yazdah.games.pasur.narrator import PasurNarrator
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PRESETS, PasurOptions, sides_of
from yazdah.games.pasur.positions import known, position
from yazdah.games.pasur.puzzles.posing import posed
from yazdah.games.pasur.puzzles.themes import THEMES, themes_of
from yazdah.games.pasur.rules import PasurRound, PasurView

__all__: list[str] = []


class Pasur(
    Game[PasurOptions, PasurView, PasurMove, PasurRound],
    HasRealTable[PasurOptions, PasurRound],
    HasPlays[PasurView],
    HasBaselines[PasurView, PasurMove],
    HasSolver[PasurMove, PasurRound],
    HasAnalyst[PasurView, PasurMove, PasurRound],
    HasPositions[PasurOptions, PasurView, PasurMove],
    HasPuzzles[PasurView, PasurMove],
    HasFortunes[PasurRound],
    HasLuck[PasurView, PasurMove, PasurRound],
    HasResponder[PasurView, PasurMove],
    HasCodec[PasurOptions, PasurView, PasurMove, PasurRound],
    HasBatch[PasurOptions],
):
    name = "pasur"
    title = "Pasur"
    seat_counts = (2, 3, 4)
    levels = ("random", "easy", "medium", "hard", "master")
    other_names = MappingProxyType(
        {
            "pasur": ("پاسور", "چهاربرگ", "یازده"),
            "basic": ("ساده",),
            "traditional": ("سنتی",),
            "random": ("شانسی",),
            "easy": ("آسان",),
            "medium": ("متوسط",),
            "hard": ("سخت",),
            "master": ("استاد",),
        }
    )
    baselines = MappingProxyType({"baseline": baseline, "chaharbarg": baseline})
    presets = PRESETS
    suggestion_is_advice = True
    solvable = "Pasur with two sides"
    narrator = PasurNarrator()
    details = known.DETAILS
    themes = THEMES
    puzzle_file = Path(__file__).parent / "puzzles" / "library.tsv.gz"

    sides = staticmethod(sides_of)
    shuffle = staticmethod(opening.shuffle)
    deal = staticmethod(rules.deal)
    leader_after = staticmethod(rules.leader_after)
    dealt = staticmethod(rules.dealt)
    from_notes = staticmethod(written.from_notes)
    notes_of = staticmethod(written.notes_of)
    check_points = staticmethod(written.check_points)
    winners = staticmethod(written.winners)
    describe_round = describe_round_from = staticmethod(wire.describe_round)
    describe_seat = staticmethod(wire.describe_seat)
    details_of = staticmethod(known.details_of)
    position = staticmethod(position.position)
    themes_of = staticmethod(themes_of)
    posed = staticmethod(posed)

    def bot(self, level: str) -> Bot[PasurView, PasurMove]:
        if level in PLAIN_LEVELS:
            return RandomBot() if level == "random" else EasyBot()
        from yazdah.games.pasur.bots.levels import LEVELS

        return LEVELS[level]

    def solve(self, state: PasurRound) -> tuple[int, PasurMove]:
        from yazdah.games.pasur.solver.solve import solve_round

        return solve_round(state)[:2]

    def analyst(self) -> Analyst[PasurView, PasurMove, PasurRound]:
        from yazdah.games.pasur.review.analyst import PasurAnalyst

        return PasurAnalyst()

    def luck(
        self,
        first: PasurRound,
        moves: Sequence[PasurMove],
        rng: Random,
        chances: Sequence[Mapping[PasurMove, float] | None] = (),
        asks: Sequence[Ask[PasurView, PasurMove] | None] = (),
        imagine: int = 0,
    ) -> tuple[float, ...]:
        from yazdah.games.pasur.yardsticks.luck import luck_of

        return luck_of(first, moves, rng, chances, asks, imagine)

    fortunes = staticmethod(fortunes)

    def responder(self, faced: Bot[PasurView, PasurMove]) -> Bot[PasurView, PasurMove]:
        from yazdah.games.pasur.yardsticks.responder import Responder

        return Responder(faced)

    def codec(self) -> Codec[PasurOptions, PasurView, PasurMove, PasurRound]:
        from yazdah.games.pasur.learning.encoding import PasurCodec

        return PasurCodec()

    def batch(self, options: PasurOptions, players: int, size: int, whole_matches: bool) -> Batch:
        from yazdah.games.pasur.learning.batch import PasurBatch

        return PasurBatch(options, players, size, whole_matches)


GAME = Pasur()
