"""A position's moves, weighed in each of its completions."""

from collections.abc import Sequence
from random import Random
from statistics import fmean

from yazdah.analysis import MoveValue, Reason
from yazdah.core.positions import Advice, AdvisedMove, pooled
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.forecasts import whole_round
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
    advised = tuple(AdvisedMove(value.move, value.loss, value.error) for value in values)
    return Advice(advised, margins[values[0].move], exact, assumed)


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
