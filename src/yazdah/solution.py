"""The best play with every card known."""

from typing import Any, NamedTuple

from yazdah.games import find_game
from yazdah.match import Match, seat_to_act

__all__ = ["Solution", "solve"]


class Solution(NamedTuple):
    """`value` is the whole round's points of the side of `seat`, which is to act, less the other side's."""

    seat: int
    value: int
    move: Any


def solve(match: Match[Any, Any]) -> Solution:
    """The exact value and a best move where a match of two-sided Pasur stands, `early_finish` aside."""
    return Solution(seat_to_act(match), *find_game(match.game).solve(match.log[-1].state))
