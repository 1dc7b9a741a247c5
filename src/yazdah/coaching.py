"""One judge for reviews, second tries and hints, so that they agree."""

from dataclasses import dataclass, replace
from math import hypot
from random import Random

from yazdah.analysis import MoveValue, Reason, Weighing, percent_of, value_of, with_notes
from yazdah.core import STAND_IN
from yazdah.core.extras import Analyst, HasAnalyst
from yazdah.core.protocols import Bot, Game, View

__all__: list[str] = []

_STANDARD_ERRORS = 3
# A smaller change in the chance of winning is no ground for a verdict.
_LEAST_WIN_LOSS = 0.01
# As shares of the least mistake: what a move must lose near the end to be a mistake for its points alone,
# and by how much another must trail to be worth setting beside a good move.
_LEAST_STAKE, _LEAST_LEAD = 0.25, 0.5
# The plain player breaks ties at random, so it is asked this often.
_PLAIN_DRAWS = 12


@dataclass(frozen=True, slots=True)
class Verdict:
    """On one move. `ranking` has every move with its cost, from the advised one down.

    A cost is a loss of margin, or near a match's end a stake: see `Weighing`.
    """

    weighing: Weighing
    move: object
    ranking: tuple[MoveValue, ...]
    is_mistake: bool
    for_match: bool

    @property
    def advised(self) -> object:
        return self.ranking[0].move

    def value(self, move: object) -> MoveValue:
        """Its margin, and its `win_loss` if that is what counts."""
        value = self.weighing.of(move)
        return replace(value, win_loss=value_of(move, self.weighing.wins).loss) if self.for_match else value

    def percent(self, move: object) -> int:
        """Its chance of winning the match, rounded so that the fall is the loss shown beside it."""
        return percent_of(self.weighing.win_chance) - percent_of(value_of(move, self.weighing.wins).loss)


def judge(analyst: Analyst, view: View, move: object, rng: Random) -> Verdict:
    weighing, least = analyst.weigh(view, move, rng), analyst.least_mistake
    ranking = best_first(weighing.stakes or weighing.values, move)
    cost = value_of(move, ranking)
    if not weighing.stakes:
        return Verdict(weighing, move, ranking, _is_clear(cost.loss, cost.error, least), for_match=False)

    # Where the match is as good as decided, the points are all that is left to judge by.
    played, advised = weighing.of(move), weighing.of(ranking[0].move)
    loses_chance = value_of(move, weighing.wins).loss >= _LEAST_WIN_LOSS
    loses_points = _is_clear(played.loss - advised.loss, hypot(played.error, advised.error), least)
    is_mistake = (loses_chance and _is_clear(cost.loss, cost.error, least)) or (
        loses_points and _is_clear(cost.loss, cost.error, _LEAST_STAKE * least)
    )
    is_at_stake = max(value.loss for value in weighing.wins) >= _LEAST_WIN_LOSS
    return Verdict(weighing, move, ranking, is_mistake, loses_chance if is_mistake else is_at_stake)


def best_first(values: tuple[MoveValue, ...], move: object) -> tuple[MoveValue, ...]:
    """With this move at their head, if it is as good as any."""
    played = value_of(move, values)
    return values if played.loss else (played, *(value for value in values if value is not played))


def _is_clear(loss: float, error: float, least: float) -> bool:
    return loss >= least and loss > _STANDARD_ERRORS * error


def why_mistaken(analyst: Analyst, view: View, verdict: Verdict, rng: Random) -> Reason:
    reason = analyst.why_worse(view, verdict.value(verdict.move), verdict.value(verdict.advised), rng)
    if not verdict.for_match:
        return reason
    figures = {"could": verdict.percent(verdict.advised), "had": verdict.percent(verdict.move)}
    text = "what counts now is the chance of winning the match, which falls from {could}% to {had}%"
    return with_notes(reason, Reason("risks_match", text.format(**figures), figures))


def praise(game: Game, analyst: Analyst, view: View, verdict: Verdict, rng: Random) -> Reason | None:
    """For a hard move found: the best, clearly ahead of the next, and one that a plain player misses."""
    lead, ranking = _LEAST_LEAD * analyst.least_mistake, verdict.ranking
    equals = {value.move for value in ranking if value.loss + value.error < 1e-9}
    next_best = next((value for value in ranking if value.move not in equals), None)
    if verdict.advised != verdict.move or not next_best or next_best.loss < lead:
        return None
    plain = game.bot(STAND_IN)
    tempting = plain.choose(view, rng)
    if tempting in equals or not judge(analyst, view, tempting, rng).is_mistake:
        return None
    if any(plain.choose(view, rng) in equals for _ in range(_PLAIN_DRAWS)):
        return None
    # The first weighing spent its care on the move that was played.
    cost = value_of(next_best.move, judge(analyst, view, next_best.move, rng).ranking)
    return why_good(analyst, view, verdict, tempting, rng) if _is_clear(cost.loss, cost.error, lead) else None


def hint(game: Game, view: View, rng: Random, bot: Bot | None = None) -> tuple[object, Reason | None]:
    """The move of `bot`, or of the strongest, and why, if the game has an analyst."""
    move = (bot or game.bot(game.levels[-1])).choose(view, rng)
    if not isinstance(game, HasAnalyst):
        return move, None
    analyst = game.analyst()
    verdict = vetted(analyst, view, move, rng)
    return verdict.move, why_good(analyst, view, verdict, game.bot(STAND_IN).choose(view, rng), rng)


def vetted(analyst: Analyst, view: View, move: object, rng: Random) -> Verdict:
    """On this move; or if it is a mistake, as a hurried bot's may be, on the advised one."""
    verdict = judge(analyst, view, move, rng)
    return replace(verdict, move=verdict.advised, is_mistake=False) if verdict.is_mistake else verdict


def why_good(analyst: Analyst, view: View, verdict: Verdict, tempting: object, rng: Random) -> Reason:
    """Against the move that wins most points, the tempting one, or the next best that is clearly worse."""
    move, weighing, lead = verdict.move, verdict.weighing, _LEAST_LEAD * analyst.least_mistake
    own, richest = value_of(move, verdict.ranking).loss, weighing.best.move
    gives_up_points = (
        verdict.for_match
        and weighing.of(move).loss >= lead
        and verdict.percent(move) > verdict.percent(richest)
    )

    def order(rival: MoveValue) -> tuple[bool, bool, bool, float]:
        is_close = rival.loss - own < lead
        is_first = gives_up_points and rival.move == richest
        return (
            not is_first,
            is_close,
            is_close or rival.move != tempting,
            -rival.loss if is_close else rival.loss,
        )

    rivals = sorted((rival for rival in verdict.ranking if rival.loss > own), key=order)
    reason = analyst.why_good(view, verdict.value(move), rng, [verdict.value(rival.move) for rival in rivals])
    if gives_up_points:
        figures = {"could": verdict.percent(move), "had": verdict.percent(richest)}
        text = (
            f"it gives up {analyst.unit} to raise the chance of winning the match from {{had}}% to {{could}}%"
        )
        return with_notes(reason, Reason("plays_for_match", text.format(**figures), figures))
    return reason
