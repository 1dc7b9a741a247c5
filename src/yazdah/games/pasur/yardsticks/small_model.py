"""The responder's model of the cut-down game, where minimax on open cards stands in for the network."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations
from statistics import fmean

import numpy as np

from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import Cards
from yazdah.games.pasur.yardsticks.planning import Values, play_out
from yazdah.games.pasur.yardsticks.positions import Position, without

__all__: list[str] = []


@lru_cache(maxsize=4)
def _solved(options: PasurOptions) -> dict[object, float]:
    """A game's leads between deals. Many histories end alike."""
    return {}


class SmallModel:
    """Like the network, it values a deal's end as if both played well from there, whoever it faces."""

    def __init__(self) -> None:
        self._leads: dict[Position, float] = {}
        self._moves: dict[tuple[Position, Cards], PasurMove] = {}

    def worth(self, position: Position, seat: int) -> float:
        if position not in self._leads:
            self._leads[position] = self._lead(position)
        return -self._leads[position] if seat else self._leads[position]

    def move(self, position: Position, hand: Cards) -> PasurMove:
        if (position, hand) not in self._moves:
            view = position.view(hand)
            others = list(combinations(view.unseen, position.left // 2))
            self._moves[position, hand] = max(
                view.legal_moves(),
                key=lambda move: sum(self._open(position, hand, other, move) for other in others),
            )
        return self._moves[position, hand]

    def roll_out(
        self, position: Position, hand: Cards, moves: Sequence[PasurMove], others: Sequence[Cards]
    ) -> Values:
        seat, values = position.mover, np.empty((len(moves), len(others)))
        players, rolls = [lambda here, held, _: self.move(here, held)] * 2, [0.0] * position.left
        for place, move in enumerate(moves):
            for world, other in enumerate(others):
                hands = (without(hand, move.card), other)[:: -1 if seat else 1]
                values[place, world] = self.worth(play_out(position.after(move), hands, players, rolls), seat)
        return values

    def _lead(self, end: Position) -> float:
        """Seat 0's, over every way to deal the next hands."""
        if points := end.state.points:
            return points[0] - points[1]
        state, solved = end.state, _solved(end.state.options)
        key = (*map(frozenset, (state.pool, *state.piles)), state.surs, state.last_taker, state.leader)
        if key not in solved:
            solved[key] = self._mean_lead(Position(state))
        return solved[key]

    def _mean_lead(self, start: Position) -> float:
        unseen, size = start.public.unseen, start.left // 2
        lead = fmean(
            self._best(start, hand, other)
            for hand in combinations(unseen, size)
            for other in combinations([card for card in unseen if card not in hand], size)
        )
        return -lead if start.mover else lead

    def _best(self, position: Position, hand: Cards, other: Cards) -> float:
        if position.ended:
            return self.worth(position, position.mover)
        return max(self._open(position, hand, other, move) for move in position.view(hand).legal_moves())

    def _open(self, position: Position, hand: Cards, other: Cards, move: PasurMove) -> float:
        return -self._best(position.after(move), other, without(hand, move.card))
