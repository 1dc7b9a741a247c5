"""Pasur and Chor Voli: exact rules, records and bots."""

from yazdah.analysis import MoveValue, Reason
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
from yazdah.moved import forward_old_names
from yazdah.reviewing import ReviewedMove, ReviewedRound, review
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
    "MoveValue",
    "Reason",
    "RecordError",
    "ReviewedMove",
    "ReviewedRound",
    "SetupError",
    "Solution",
    "YazdahError",
    "bot",
    "review",
    "solve",
]

forward_old_names()
