"""Pasur and Chor Voli: exact rules, records and bots."""

from yazdah.advising import Advice, AdvisedMove, Position, advise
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
from yazdah.puzzles import Puzzle, all_puzzles, find_puzzle
from yazdah.reviewing import ReviewedMove, ReviewedRound, review
from yazdah.solution import Solution, solve

__all__ = [
    "DECK",
    "Advice",
    "AdvisedMove",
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
    "Position",
    "Puzzle",
    "Reason",
    "RecordError",
    "ReviewedMove",
    "ReviewedRound",
    "SetupError",
    "Solution",
    "YazdahError",
    "advise",
    "all_puzzles",
    "bot",
    "find_puzzle",
    "review",
    "solve",
]

forward_old_names()
