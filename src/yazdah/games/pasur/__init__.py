"""Pasur."""

from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import PasurRound, PasurView, Play
from yazdah.games.pasur.scoring import Count

__all__ = ["Count", "PasurMove", "PasurOptions", "PasurRound", "PasurView", "Play"]
