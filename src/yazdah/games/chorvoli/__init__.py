"""Chor Voli."""

from yazdah.games.chorvoli.groups import Kind, kind_of, strength
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import ChorVoliRound, ChorVoliView, FourOfAKind
from yazdah.games.chorvoli.showdowns import Showdown

__all__ = [
    "Arrangement",
    "ChorVoliOptions",
    "ChorVoliRound",
    "ChorVoliView",
    "FourOfAKind",
    "Kind",
    "Showdown",
    "kind_of",
    "strength",
]
