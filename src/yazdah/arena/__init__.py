"""Bot against bot, on the same deals from every seat."""

from yazdah.arena.contest import compete
from yazdah.arena.playing import BotError
from yazdah.arena.report import Estimate, Forfeit, Report, Standing

__all__ = ["BotError", "Estimate", "Forfeit", "Report", "Standing", "compete"]
