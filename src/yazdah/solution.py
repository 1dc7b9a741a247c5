"""The best play with every card known."""

from typing import Generic, NamedTuple

from yazdah.core.extras import HasSolver
from yazdah.core.protocols import Move_co, MoveT, View
from yazdah.errors import YazdahError
from yazdah.games import GAMES
from yazdah.match import Match, seat_to_act
from yazdah.support.text import listed

__all__ = ["Solution", "solve"]


class Solution(NamedTuple, Generic[Move_co]):
    """`value` is the whole round's points of the side of `seat`, which is to act, less the other side's."""

    seat: int
    value: int
    move: Move_co


def solve(match: Match[View, MoveT]) -> Solution[MoveT]:
    """The exact value and a best move where a match of two-sided Pasur stands, `early_finish` aside."""
    seat, game = seat_to_act(match), GAMES[match.game]
    if not isinstance(game, HasSolver):
        solvable = (other.solvable for other in GAMES.values() if isinstance(other, HasSolver))
        raise YazdahError(f"{game.title} cannot be solved: only {listed(solvable)} can")
    return Solution(seat, *game.solve(match.log[-1].state))
