"""The best play with every card known."""

from typing import Generic, NamedTuple, cast

from yazdah.core.extras import HasSolver
from yazdah.core.notes import PartlyKnown
from yazdah.core.protocols import Game, Move_co, MoveT, Round, View
from yazdah.errors import YazdahError
from yazdah.faults import coded
from yazdah.games import GAMES
from yazdah.match import Match, seat_to_act
from yazdah.support.text import listed, printable

__all__ = ["Solution", "solve"]


class Solution(NamedTuple, Generic[Move_co]):
    """`value` is the whole round's points of the side of `seat`, which is to act, less the other side's."""

    seat: int
    value: int
    move: Move_co


def solve(match: Match[View, MoveT] | Round[View, MoveT]) -> Solution[MoveT]:
    """The exact value and a best move in two-sided Pasur, `early_finish` aside.

    That is where a match stands, or in a round with every card known, such as `view.sample(rng)`.
    """
    game, state = _position(match)
    if not isinstance(game, HasSolver):
        solvable = (other.solvable for other in GAMES.values() if isinstance(other, HasSolver))
        raise YazdahError(f"{game.title} cannot be solved: only {listed(solvable)} can")
    if isinstance(state, PartlyKnown):
        raise coded(YazdahError, "cards_unknown", key="deck")
    value, move = game.solve(state)
    return Solution(state.to_act[0], value, move)


def _position(given: object) -> tuple[Game, Round]:
    if isinstance(given, Match):
        seat_to_act(given)
        return GAMES[given.game], given.log[-1].state
    if hasattr(given, "sample"):
        raise YazdahError("a view hides cards, so it cannot be solved; solve view.sample(rng), or ask a bot")
    for game in GAMES.values():
        if type(getattr(given, "options", None)) is type(game.presets["basic"]) and hasattr(given, "play"):
            return game, cast(Round, given)
    raise YazdahError(f"solve takes a Match or a round, not {printable(type(given).__name__)}")
