"""The best responder for two-player Pasur."""

from dataclasses import dataclass
from math import comb
from random import Random

from yazdah.core import Bot
from yazdah.core.consistency import check_to_act
from yazdah.errors import IllegalMoveError, SetupError
from yazdah.games.pasur.consistency import check_view
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.yardsticks.planning import Model, Plan
from yazdah.games.pasur.yardsticks.policy import Policy
from yazdah.games.pasur.yardsticks.positions import Kinds, Position, deal_start
from yazdah.games.pasur.yardsticks.ranges import dealt_range, read_moves, thinned
from yazdah.games.pasur.yardsticks.small import SmallOptions
from yazdah.games.pasur.yardsticks.small_model import SmallModel
from yazdah.support.text import quoted

__all__ = ["Responder"]


@dataclass(frozen=True)
class _Deal:
    """What has been worked out in one deal. Gains are judged under other seeds than chose the moves."""

    start: Position
    model: Model
    policy: Policy
    judge: Policy

    def holds(self, view: PasurView) -> bool:
        first = self.start.state
        same = ("options", "number", "leader", "scores", "opening", "deal")
        return view.plays[: len(first.plays)] == first.plays and all(
            getattr(view, name) == getattr(first, name) for name in same
        )


class Responder:
    """A bot that plays for the round's margin against `faced`, whose policy it knows but never its hand.

    It asks `faced` about imagined views: for its `chances(view)`, a dict of moves, if it has that method, and
    otherwise to `choose` under so many `seeds`. Planning a move takes about `questions` of these. Reading the
    range takes one for each form of hand, or with `hands` for a sample of that many.
    """

    def __init__(
        self,
        faced: Bot[PasurView, PasurMove],
        *,
        questions: int = 600,
        hands: int | None = None,
        seeds: int = 2,
    ) -> None:
        if not callable(getattr(faced, "choose", None)):
            raise SetupError(f"a responder faces a bot, which has choose(view, rng), not {quoted(faced)}")
        counts = {"questions": questions, "hands": 1 if hands is None else hands, "seeds": seeds}
        for name, count in counts.items():
            if not isinstance(count, int) or count < 1:
                raise SetupError(f"{name} must be a whole number from 1, not {quoted(count)}")
        self._faced, self._questions, self._hands, self._seeds = faced, questions, hands, seeds
        self._deal: _Deal | None = None

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        deal, position, kinds = self._locate(view)
        moves = kinds.choices(position, tuple(sorted(view.hand)))
        if len(moves) == 1:
            return moves[0]
        plan, exact = self._plan(view, position, deal.policy, deal.model, kinds, len(moves), rng)
        return max(moves, key=plan.exact) if exact else plan.sampled_best(moves, self._questions, rng)

    def gain(self, view: PasurView, move: PasurMove, rng: Random) -> float:
        """The points by which a move beats what `faced` would play here, if `faced` then played both seats.

        Summed over any player's moves in a round, this estimates that player's margin over `faced`.
        """
        deal, position, kinds = self._locate(view)
        if move not in view.legal_moves():
            raise IllegalMoveError(f"{quoted(move)} is not one of this view's legal moves")
        hand = tuple(sorted(view.hand))
        move, own = kinds.standard(move, hand, view.pool), deal.judge.merged(position, hand, kinds)
        if list(own) == [move]:
            return 0.0
        plan, exact = self._plan(view, position, deal.judge, deal.model, kinds, len({move, *own}), rng)
        if not exact:
            return plan.sampled_gain(move, own, self._questions, rng)
        values = {each: plan.exact(each, as_policy=True) for each in {move, *own}}
        return sum(chance * (values[move] - values[other]) for other, chance in own.items())

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_deal": None}

    def _locate(self, view: PasurView) -> tuple[_Deal, Position, Kinds]:
        if view.players != 2:
            raise SetupError(f"the responder plays Pasur for two players, not {quoted(view.players)}")
        (check_to_act if isinstance(view.options, SmallOptions) else check_view)(view)
        deal = self._deal
        if deal is None or not deal.holds(view):
            policy = Policy(self._faced, range(self._seeds))
            judge = policy if policy.exact else Policy(self._faced, range(self._seeds, 2 * self._seeds))
            deal = self._deal = _Deal(deal_start(view), _model_for(view), policy, judge)
        position = deal.start
        for play in view.plays[len(position.state.plays) :]:
            position = position.after(play.move)
        # Suits are told apart when there are few hands, so that what a bot shows by them is read too.
        merged = comb(len(view.unseen), position.left // 2) > max(self._questions // 4, 1)
        return deal, position, Kinds(deal.start.public, merged)

    def _plan(
        self,
        view: PasurView,
        position: Position,
        policy: Policy,
        model: Model,
        kinds: Kinds,
        moves: int,
        rng: Random,
    ) -> tuple[Plan, bool]:
        """The decision, and whether to plan it exactly."""
        dealt = dealt_range(view, kinds)
        leading = position.before is None
        sample = dealt if leading or self._hands is None else thinned(dealt, self._hands, rng)
        others = read_moves(sample, view, position, policy, kinds) if len(dealt) > 1 else dealt
        plan = Plan(position, tuple(sorted(view.hand)), others, policy, model, kinds)
        return plan, len(dealt) == 1 or (sample is dealt and plan.exact_cost(moves) <= self._questions)


def _model_for(view: PasurView) -> Model:
    if isinstance(view.options, SmallOptions):
        return SmallModel()
    from yazdah.games.pasur.yardsticks.network_model import NetworkModel

    return NetworkModel()
