"""A position's moves, weighed in each of its completions."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean

from yazdah.analysis import MoveValue, Reason
from yazdah.core.positions import Advice, AdvisedMove, estimated, move_to_play, pooled
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.bots.stakes import chance_in, near_target
from yazdah.games.pasur.kernels.state import packed
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.review.outcomes import wins_match
from yazdah.games.pasur.review.playouts import whole_round
from yazdah.games.pasur.review.reasons import reasons_for
from yazdah.games.pasur.rules import PasurView

__all__: list[str] = []

Value = MoveValue[PasurMove]
COMPLETIONS = 48
_WORLDS, _FEWEST_WORLDS = 1536, 4
# Moves times worlds. Completions disagree by more than their worlds do, so few worlds in each lose little.
_PLAYOUTS = 3 * _WORLDS


def ranked(
    views: Sequence[PasurView], has_piles: bool, assumed: tuple[Reason, ...], rng: Random
) -> Advice[PasurMove]:
    moves = views[0].legal_moves()
    # A search samples nothing for a forced move, so that has no chance to give.
    is_for_match = near_target(views[0]) and len(moves) > 1
    # With the piles given, a search saves time by dropping bad moves early.
    in_all = _WORLDS if has_piles else min(_WORLDS, _PLAYOUTS // (len(moves) * (1 + is_for_match)))
    worlds = max(_FEWEST_WORLDS, in_all // len(views))
    searches = [Search(whole_round(view), rng.getrandbits(64)) for view in views]
    weighed, margins = _weighed(searches, moves, worlds)
    values = pooled(weighed)
    exact = has_piles and searches[0].exact and not any(value.error for value in values)
    best, winning = _for_match(views, values, margins, worlds, rng) if is_for_match else (values[0].move, {})
    reasons = _reasons(views, values, best, winning, rng)
    advised = (
        AdvisedMove(value.move, value.loss, value.error, (), winning.get(value.move), reasons[value.move])
        for value in values
    )
    return Advice(tuple(advised), best, margins[values[0].move], exact, assumed)


def _for_match(
    views: Sequence[PasurView],
    values: Sequence[Value],
    margins: dict[PasurMove, float],
    worlds: int,
    rng: Random,
) -> tuple[PasurMove, dict[PasurMove, float]]:
    """The move to play, and each move's chance of winning the match."""
    moves = [value.move for value in values]
    searches = [Search(view, rng.getrandbits(64), for_match=True) for view in views]
    weighed, stakes = _weighed(searches, moves, worlds)
    winning = {move: estimated(chance_in(stakes[move], margins[move])) for move in moves}
    if at_once := [move for move in moves if all(wins_match(view, move) for view in views)]:
        return at_once[0], winning | dict.fromkeys(at_once, 1.0)
    top, errors = max(winning.values()), {value.move: chance_in(value.error, 0) for value in pooled(weighed)}
    wins = [MoveValue(move, top - winning[move], errors[move]) for move in moves]
    return move_to_play(moves[0], sorted(wins, key=lambda value: value.loss)), winning


def _reasons(
    views: Sequence[PasurView],
    values: list[Value],
    best: PasurMove,
    winning: dict[PasurMove, float],
    rng: Random,
) -> dict[PasurMove, Reason | None]:
    """Each against the move to play."""
    if winning:
        values = [
            replace(value, win_loss=max(0.0, winning[best] - winning[value.move]))
            for value in sorted(values, key=lambda value: value.move != best)
        ]
    return dict(zip((value.move for value in values), reasons_for(views, values, rng), strict=True))


def _weighed(
    searches: Sequence[Search], moves: Sequence[PasurMove], worlds: int
) -> tuple[list[list[Value]], dict[PasurMove, float]]:
    """Each search's losses, and each move's mean worth."""
    weighed, tops = [], []
    for search in searches:
        runners = search.weigh(list(map(packed, moves)), worlds)
        figures = zip(moves, runners[["loss", "error"]].tolist(), strict=True)
        weighed.append([MoveValue(move, loss, error) for move, (loss, error) in figures])
        tops.append(float(runners["value"][runners["running"]].max()))
    losses = (fmean(value.loss for value in values) for values in zip(*weighed, strict=True))
    return weighed, {move: fmean(tops) - loss for move, loss in zip(moves, losses, strict=True)}
