"""Chor Voli as the rest of the program sees it."""

from pathlib import Path
from types import MappingProxyType

from yazdah.core import PLAIN_LEVELS, Bot, Game
from yazdah.core.codec import Codec, HasCodec
from yazdah.core.extras import Analyst, HasAnalyst, HasPuzzles, HasRealTable
from yazdah.core.positions import HasPositions
from yazdah.games.chorvoli import positions, rules, wire, written
from yazdah.games.chorvoli.bots.easy import EasyBot
from yazdah.games.chorvoli.bots.random_bot import RandomBot
from yazdah.games.chorvoli.narrator import ChorVoliNarrator
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.options import PRESETS, ChorVoliOptions
from yazdah.games.chorvoli.puzzles.posing import posed
from yazdah.games.chorvoli.puzzles.themes import THEMES, themes_of
from yazdah.games.chorvoli.rules import ChorVoliRound, ChorVoliView

__all__: list[str] = []


class ChorVoli(
    Game[ChorVoliOptions, ChorVoliView, Arrangement, ChorVoliRound],
    HasRealTable[ChorVoliOptions, ChorVoliRound],
    HasAnalyst[ChorVoliView, Arrangement, ChorVoliRound],
    HasPositions[ChorVoliOptions, ChorVoliView, Arrangement],
    HasPuzzles[ChorVoliView, Arrangement],
    HasCodec[ChorVoliOptions, ChorVoliView, Arrangement, ChorVoliRound],
):
    name = "chorvoli"
    title = "Chor Voli"
    seat_counts = (rules.PLAYERS,)
    levels = ("random", "easy", "medium", "hard", "master")
    other_names = MappingProxyType(
        {
            "chorvoli": ("چهار والی",),
            "basic": ("ساده",),
            "traditional": ("سنتی",),
            "random": ("شانسی",),
            "easy": ("آسان",),
            "medium": ("متوسط",),
            "hard": ("سخت",),
            "master": ("استاد",),
        }
    )
    presets = PRESETS
    suggestion_is_advice = False
    narrator = ChorVoliNarrator()
    details = positions.DETAILS
    themes = THEMES
    puzzle_file = Path(__file__).parent / "puzzles" / "library.tsv.gz"

    deal = staticmethod(rules.deal)
    leader_after = staticmethod(rules.leader_after)
    dealt = staticmethod(rules.dealt)
    from_notes = staticmethod(written.from_notes)
    notes_of = staticmethod(written.notes_of)
    check_points = staticmethod(written.check_points)
    winners = staticmethod(written.winners)
    describe_round = staticmethod(wire.describe_round)
    describe_seat = staticmethod(wire.describe_seat)
    details_of = staticmethod(positions.details_of)
    position = staticmethod(positions.position)
    themes_of = staticmethod(themes_of)
    posed = staticmethod(posed)

    def bot(self, level: str) -> Bot[ChorVoliView, Arrangement]:
        if level in PLAIN_LEVELS:
            return RandomBot() if level == "random" else EasyBot()
        # Only now, since it loads Numba.
        from yazdah.games.chorvoli.bots.levels import LEVELS

        return LEVELS[level]

    def analyst(self) -> Analyst[ChorVoliView, Arrangement, ChorVoliRound]:
        from yazdah.games.chorvoli.review.analyst import ChorVoliAnalyst

        return ChorVoliAnalyst()

    def codec(self) -> Codec[ChorVoliOptions, ChorVoliView, Arrangement, ChorVoliRound]:
        from yazdah.games.chorvoli.learning.encoding import ChorVoliCodec

        return ChorVoliCodec()


GAME = ChorVoli()
