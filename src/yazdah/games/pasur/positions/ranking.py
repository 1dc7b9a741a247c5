"""A position's moves, weighed in each of its completions."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from yazdah.analysis import MoveValue, Reason
from yazdah.core.positions import Advice, AdvisedMove, pooled
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import near_target
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.outcomes import wins_match
from yazdah.games.pasur.review.playouts import whole_round
from yazdah.games.pasur.review.reasons import reasons_for
from yazdah.games.pasur.review.winning import chance_in
from yazdah.games.pasur.rules import PasurView

__all__: list[str] = []

COMPLETIONS = 48
_WORLDS = 1536


def ranked(
    views: Sequence[PasurView], has_piles: bool, assumed: tuple[Reason, ...], rng: Random
) -> Advice[PasurMove]:
    moves = views[0].legal_moves()
    searches = [Search(whole_round(view), rng.getrandbits(64)) for view in views]
    weighed, margins = _weighed(searches, moves)
    values = pooled(weighed)
    exact = has_piles and searches[0].exact and not any(value.error for value in values)
    winning = _chances_of_winning(views, margins, rng)
    reasons = _reasons(views, values, winning, rng)
    advised = (
        AdvisedMove(value.move, value.loss, value.error, (), winning.get(value.move), reasons[value.move])
        for value in values
    )
    return Advice(tuple(advised), margins[values[0].move], exact, assumed)


def _chances_of_winning(
    views: Sequence[PasurView], margins: dict[PasurMove, float], rng: Random
) -> dict[PasurMove, float]:
    """Only near the match's end. A search samples nothing for a forced move, so that has none."""
    if not near_target(views[0]) or len(margins) == 1:
        return {}
    _, stakes = _weighed([Search(view, rng.getrandbits(64), for_match=True) for view in views], list(margins))
    return {
        move: 1.0 if all(wins_match(view, move) for view in views) else chance_in(stake, margins[move])
        for move, stake in stakes.items()
    }


def _reasons(
    views: Sequence[PasurView],
    values: list[MoveValue[PasurMove]],
    winning: dict[PasurMove, float],
    rng: Random,
) -> dict[PasurMove, Reason | None]:
    """Each against the move to play, which near the match's end is the likeliest to win it."""
    if winning:
        best = max(values, key=lambda value: round(winning[value.move], 2))
        values = [
            replace(value, win_loss=max(0.0, winning[best.move] - winning[value.move]))
            for value in sorted(values, key=lambda value: value is not best)
        ]
    return dict(zip((value.move for value in values), reasons_for(views, values, rng), strict=True))


def _weighed(
    searches: Sequence[Search], moves: Sequence[PasurMove]
) -> tuple[list[list[MoveValue[PasurMove]]], dict[PasurMove, float]]:
    """Each search's losses, and each move's mean worth."""
    weighed, tops = [], []
    for search in searches:
        runners = search.weigh(list(map(packed, moves)), _WORLDS // len(searches))
        figures = zip(moves, runners[["loss", "error"]].tolist(), strict=True)
        weighed.append([MoveValue(move, loss, error) for move, (loss, error) in figures])
        tops.append(float(runners["value"][runners["running"]].max()))
    losses = (fmean(value.loss for value in values) for values in zip(*weighed, strict=True))
    return weighed, {move: fmean(tops) - loss for move, loss in zip(moves, losses, strict=True)}
