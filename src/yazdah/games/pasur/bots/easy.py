"""The `easy` Pasur bot."""

from random import Random

from yazdah.cards import JACK
from yazdah.games.pasur.consistency import check_position
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import CLUBS_POINTS, after_sur, clubs_in, count_pile

__all__: list[str] = []

_CLUB_WORTH = CLUBS_POINTS / 13


class EasyBot:
    """Takes the most that it can now; with nothing to take, lays its least valuable card."""

    def choose(self, view: PasurView, rng: Random) -> PasurMove:
        check_position(view)
        gains = {move: _gain(view, move) for move in view.legal_moves()}
        most = max(gains.values())
        return rng.choice([move for move, gain in gains.items() if gain == most])


def _gain(view: PasurView, move: PasurMove) -> tuple[float, int]:
    cards = (move.card, *move.taken)
    worth = count_pile(view.options, cards).total + _CLUB_WORTH * clubs_in(cards)
    if not move.taken:
        return -worth, 0
    if len(move.taken) == len(view.pool) and move.card.rank != JACK:
        side = view.sides[view.to_act[0]]
        _, sur = after_sur(view.options, view.surs, side, view.scores[side], view.deal == view.deals)
        worth += 0 if sur == "void" else view.options.sur_points
    return worth, len(cards)
