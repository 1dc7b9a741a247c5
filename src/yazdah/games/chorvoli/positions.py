"""A Chor Voli hand with no history, and the advice on it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from random import Random
from statistics import fmean

from yazdah.analysis import MoveValue, Reason, value_of
from yazdah.core.details import Detail, Details, malformed
from yazdah.core.positions import Advice, AdvisedMove, estimated, move_to_play, pooled, turned
from yazdah.errors import YazdahError
from yazdah.faults import coded
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import HAND_SIZE, PLAYERS, Cards, ChorVoliView, best_four_of_a_kind

__all__: list[str] = []

_TRIED = Detail("tried", "moves", "AS+AH+AD/KS+QS+JS", "An arrangement of your own, to rank with the others")
DETAILS = (
    Detail("leader", "number", "1", "The seat that shows first: 0 is you, 1 shows after you"),
    Detail("scores", "numbers", "2,-1,0,-1", "The scores as the round began, yours first"),
    Detail("round", "number", "8", "The round within the match, from 1"),
    _TRIED,
)
# Less than this is too little to explain.
_LEAST_EXPLAINED = 0.02


@dataclass(frozen=True, slots=True)
class ChorVoliPosition:
    """There is a view for each seat that may lead."""

    views: tuple[ChorVoliView, ...]
    tried: Arrangement | None
    assumed: tuple[Reason, ...]

    @property
    def held(self) -> Cards:
        return self.views[0].hand

    def advice(self, rng: Random) -> Advice[Arrangement]:
        """On the arrangements that no other betters in every showdown, and on the one that was tried."""
        # Only now, since they load Numba.
        from yazdah.games.chorvoli.kernels.layouts import candidates
        from yazdah.games.chorvoli.review.analyst import ChorVoliAnalyst
        from yazdah.games.chorvoli.review.reasons import why_good, why_worse

        analyst, first = ChorVoliAnalyst(), self.views[0]
        also = self.tried or candidates(first.hand, first.options)[0]
        weighings = [analyst.weigh(view, also, rng) for view in self.views]
        values = pooled([weighing.values for weighing in weighings])
        best, winning = values[0], {}
        if weighings[0].stakes:
            wins = pooled([weighing.wins for weighing in weighings])
            best = value_of(move_to_play(best.move, wins), values)
            winning = {
                move: estimated(fmean(each.win_chance - value_of(move, each.wins).loss for each in weighings))
                for move in (value.move for value in values)
            }

        def advised(value: MoveValue[Arrangement]) -> AdvisedMove[Arrangement]:
            reason = None
            if value is best:
                reason = why_good(first, best, values)
            elif abs(value.loss - best.loss) >= _LEAST_EXPLAINED:
                reason = why_worse(first, value, best, rng)
            chance = winning.get(value.move)
            return AdvisedMove(value.move, value.loss, value.error, value.chances, chance, reason)

        expected = fmean(weighing.expected - weighing.of(values[0].move).loss for weighing in weighings)
        return Advice(tuple(map(advised, values)), best.move, expected, exact=False, assumed=self.assumed)


def position(options: ChorVoliOptions, players: int, hand: Cards, given: Details) -> ChorVoliPosition:
    if len(hand) != HAND_SIZE:
        raise coded(YazdahError, "chorvoli.hand_size", count=len(hand))
    if four := best_four_of_a_kind([hand]):
        raise coded(
            YazdahError, "chorvoli.holds_four", cards=[card for card in hand if card.rank == four.rank]
        )
    leader, number = given.within("leader", 0, PLAYERS - 1), given.within("round", 1, options.rounds)
    scores = given.numbers.get("scores", (0,) * PLAYERS)
    if sum(scores):
        raise coded(YazdahError, "chorvoli.scores_sum", total=sum(scores))
    # Nobody loses more than a coin a round. A record's round of points may stand for any number of them.
    if min(scores) < (0 if number == 1 else -options.rounds):
        raise coded(YazdahError, "chorvoli.scores_too_soon", low=min(scores), round=number or options.rounds)
    earliest = min(1 - min(scores), options.rounds)
    view = ChorVoliView(
        options=options,
        number=number or earliest,
        leader=0,
        scores=scores,
        has_laid=(False,) * PLAYERS,
        four_of_a_kind=None,
        showdowns=(),
        seat=0,
        hand=hand,
        laid=None,
    )
    tried = given.moves.get("tried", ())
    if len(tried) > 1:
        raise malformed(_TRIED, tried)
    assumed = []
    if leader is None:
        assumed.append(Reason("leader", "any seat may show first", {"seats": list(range(PLAYERS))}))
    if "scores" in given.numbers and number is None:
        assumed.append(Reason("round", f"it is round {earliest}", {"n": earliest}))
    if "scores" not in given.numbers and (number or 1) > 1:
        assumed.append(Reason("scores", "the scores are 0"))
    return ChorVoliPosition(
        tuple(replace(view, leader=seat) for seat in range(PLAYERS) if leader in (None, seat)),
        view.sample(Random(0)).read_move(tried[0], 0)[1] if tried else None,
        tuple(assumed),
    )


def details_of(view: ChorVoliView) -> tuple[int, Mapping[str, object]]:
    seat = view.seat or 0
    return PLAYERS, {
        "leader": (view.leader - seat) % PLAYERS,
        "scores": turned(view.scores, seat),
        "round": view.number,
    }
