"""Pasur's moves, valued for a review."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from yazdah.analysis import MoveValue, Weighing
from yazdah.games.pasur.bots.heuristics import margin
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import chance_in, near_target
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE
from yazdah.games.pasur.review import reasons, winning
from yazdah.games.pasur.review.outcomes import wins_match
from yazdah.games.pasur.review.playouts import Trial, played_to_the_end, whole_round
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.solver.solve import solve_round

__all__: list[str] = []

Values = tuple[MoveValue[PasurMove], ...]
_WORLDS = 1536


class PasurAnalyst:
    # Raise the number whenever verdicts change: with the networks, the search or the judging.
    engine = "pasur-4"
    unit = "points"
    least_mistake = 1.0

    why_worse = staticmethod(reasons.why_worse)
    why_good = staticmethod(reasons.why_good)
    win_chances = staticmethod(winning.chances_after)

    def weigh(self, view: PasurView, played: PasurMove, rng: Random) -> Weighing[PasurMove]:
        search = Search(whole_round(view), rng.getrandbits(64))
        winners = [move for move in view.legal_moves() if wins_match(view, move)]
        values, expected = _raced(search, view, played, winners)
        margins = {value.move: expected - value.loss for value in values}
        # A search samples nothing for a forced move, and so cannot value it for the match.
        if not (winners or (near_target(view) and (len(values) > 1 or search.exact))):
            chances = winning.chances_by_margin(view, search, list(margins.values()))
            return Weighing(values, expected, chances[0], _shortfalls(values, chances))

        stakes, most = _raced(Search(view, rng.getrandbits(64), for_match=True), view, played, winners)
        if search.exact:
            # An early finish cuts the margin short, and a sure win must not come out as 99%.
            trial = Trial([view], rng, for_match=True)
            margins = {move: margin(trial.batch(move)["end"][0], trial.side) for move in margins}
        chances = [
            1.0 if stake.move in winners else chance_in(most - stake.loss, margins[stake.move])
            for stake in stakes
        ]
        return Weighing(values, expected, chances[0], _shortfalls(stakes, chances), stakes)

    def luck(self, state: PasurRound) -> int | None:
        if len(state.scores) != 2 or not state.to_act or len(state.plays) % (HAND_SIZE * state.players):
            return None
        return _open_margin(state)

    def final_value(self, state: PasurRound, move: PasurMove) -> int | None:
        if len(state.scores) != 2:
            return None
        return _open_margin(replace(state, options=played_to_the_end(state.options)).play(move))


def _raced(
    search: Search, view: PasurView, played: PasurMove, winners: Sequence[PasurMove]
) -> tuple[Values, float]:
    """The moves, best first, and the value of the best. One that wins the match at once loses nothing."""
    moves = view.legal_moves()
    runners = search.weigh(list(map(packed, moves)), _WORLDS, packed(played))
    values = [
        MoveValue(move, *((0.0, 0.0) if move in winners else figures))
        for move, figures in zip(moves, runners[["loss", "error"]].tolist(), strict=True)
    ]
    values.sort(key=lambda value: (value.loss, value.error, value.move not in winners))
    return tuple(values), float(runners["value"][runners["running"]].max())


def _shortfalls(values: Values, chances: Sequence[float]) -> Values:
    """In the chance of winning. An error keeps its proportion to the loss."""
    losses = (max(0.0, chances[0] - chance) * bool(v.loss) for v, chance in zip(values, chances, strict=True))
    return tuple(
        MoveValue(value.move, loss, value.error * loss / value.loss if loss else 0.0)
        for value, loss in zip(values, losses, strict=True)
    )


def _open_margin(state: PasurRound) -> int:
    """Side 0's, with every card known and the best play."""
    if points := state.points:
        return points[0] - points[1]
    value = solve_round(state).value
    return -value if state.sides[state.to_act[0]] else value
