"""The responder's model of the full game: the bots' value network."""

from collections.abc import Sequence

import numpy as np

from yazdah.cards import bits_of
from yazdah.games.pasur.bots.heuristics import play_observed
from yazdah.games.pasur.bots.network import WORKSPACE, aligned_zeros, evaluate, trained
from yazdah.games.pasur.bots.opponent_model import model_move
from yazdah.games.pasur.bots.rollouts import roll_out
from yazdah.games.pasur.kernels.state import packed, state_of, unpacked
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import Cards
from yazdah.games.pasur.yardsticks.positions import Position
from yazdah.support.jit import Floats, Records

__all__: list[str] = []


class NetworkModel:
    """Serves one deal, since the workspace remembers values."""

    def __init__(self) -> None:
        self._network, self._work = trained("two"), aligned_zeros(WORKSPACE)
        self._work["caching"] = True
        self._states: dict[Position, Records] = {}

    def worth(self, position: Position, seat: int) -> float:
        return evaluate(self._state(position)[0], seat, self._network, self._work)

    def move(self, position: Position, hand: Cards) -> PasurMove:
        state = self._state(position)
        state["hands"][0, position.mover] = bits_of(hand)
        return unpacked(model_move(state[0], self._network, self._work))

    def roll_out(
        self, position: Position, hand: Cards, moves: Sequence[PasurMove], others: Sequence[Cards]
    ) -> Floats:
        worlds, values = self._state(position).repeat(len(others)), np.empty((len(moves), len(others)))
        worlds["hands"][:, position.mover] = bits_of(hand)
        worlds["hands"][:, 1 - position.mover] = [bits_of(other) for other in others]
        roll_out(worlds, np.array([packed(move) for move in moves]), values, False, self._network, self._work)
        return values

    def _state(self, position: Position) -> Records:
        """One kernel state, with any hands of the right size."""
        if (state := self._states.get(position)) is None:
            if position.before is None:
                state = np.array([state_of(position.state)])
            else:
                state = self._state(position.before).copy()
                play_observed(state[0], packed(position.move))
                state["hands"][0, :2] = [bits_of(hand) for hand in position.state.hands]
            self._states[position] = state
        return state
