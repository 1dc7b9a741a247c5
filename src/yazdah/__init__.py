"""Pasur and Chor Voli: exact rules, records and bots."""

from yazdah.cards import DECK, Card
from yazdah.core import Bot
from yazdah.errors import (
    AmbiguousMoveError,
    DealError,
    IllegalMoveError,
    MalformedMoveError,
    MoveError,
    RecordError,
    SetupError,
    YazdahError,
)
from yazdah.games import bot
from yazdah.match import LoggedRound, Match
from yazdah.solution import Solution, solve

__all__ = [
    "DECK",
    "AmbiguousMoveError",
    "Bot",
    "Card",
    "DealError",
    "IllegalMoveError",
    "LoggedRound",
    "MalformedMoveError",
    "Match",
    "MoveError",
    "RecordError",
    "SetupError",
    "Solution",
    "YazdahError",
    "bot",
    "solve",
]
