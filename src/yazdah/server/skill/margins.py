"""How well a seat did in each counted round."""

from collections.abc import Iterator, Sequence
from operator import sub
from statistics import fmean
from typing import NamedTuple

from yazdah.core import Round
from yazdah.core.extras import HasFortunes
from yazdah.games import GAMES
from yazdah.match import Match, steps_of
from yazdah.server.skill.estimates import Ending

__all__: list[str] = []


def ending_of(match: Match, side: int) -> Ending:
    """With more than two sides, only the last has lost."""
    if not match.over or side in match.winners:
        return "won" if match.over else "neither"
    return "lost" if len(match.scores) == 2 or match.scores[side] == min(match.scores) else "neither"


def margins_over(match: Match, side: int, rivals: Sequence[int]) -> list[float]:
    """A side's points less the mean of its rivals', each without what its cards were worth."""
    game, earned = GAMES[match.game], list[Sequence[float]](match.rounds)
    if isinstance(game, HasFortunes):
        fortunes = (game.fortunes(logged.state) for logged in match.log)
        earned = [list(map(sub, points, luck)) for points, luck in zip(earned, fortunes, strict=False)]
    return [points[side] - fmean(points[rival] for rival in rivals) for points in earned]


class Replay(NamedTuple):
    """A round in which every seat makes one move at once, with only this seat's still to come."""

    number: int
    state: Round
    seat: int
    points: int
    """What the seat really took."""

    def margin_over(self, par: object) -> float:
        """The cards and the others' moves are the same, so little of the luck is left."""
        return self.points - (self.state.play(par, self.seat).points or ())[self.seat]


def replays(match: Match, seat: int) -> Iterator[Replay]:
    """Rounds that the deal alone decided are left out."""
    for again, mover in steps_of(match):
        logged, state = match.log[len(again.log) - 1], again.log[-1].state
        if mover is None and logged.moves and (points := logged.state.points):
            first = state
            for move in logged.moves:
                if (other := first.read_move(move)[0]) != seat:
                    state = state.play(move, other)
            yield Replay(state.number, state, seat, points[seat])
