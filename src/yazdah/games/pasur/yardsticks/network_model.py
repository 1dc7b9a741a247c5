"""The responder's model of the full game: the bots' value network, and the last deal solved."""

from collections.abc import Sequence

import numpy as np

from yazdah.cards import bits_of
from yazdah.games.pasur.bots.heuristics import unseen_with
from yazdah.games.pasur.bots.last_deal import is_open, open_value
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.values import evaluate
from yazdah.games.pasur.bots.network.weights import Network, trained
from yazdah.games.pasur.bots.network.workspace import (
    WORKSPACE,
    Workspace,
    aligned_zeros,
    hashed,
    public_key,
    slot_of,
)
from yazdah.games.pasur.bots.opponent_model import model_move
from yazdah.games.pasur.bots.search.rollouts import finish_deal
from yazdah.games.pasur.kernels.state import KernelState, packed, state_of, unpacked
from yazdah.games.pasur.kernels.turns import points
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import Cards
from yazdah.games.pasur.yardsticks.positions import Position
from yazdah.support.jit import Floats, Records, leaf, popcount

__all__: list[str] = []


class NetworkModel:
    """Serves one deal, since the workspace remembers values."""

    def __init__(self) -> None:
        self._network, self._work = trained("two"), aligned_zeros(WORKSPACE)
        self._work["caching"] = True
        self._states: dict[Position, Records] = {}

    def worth(self, position: Position, seat: int) -> float:
        return _worth(self._state(position)[0], seat, self._network, self._work)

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
        for move, row in zip(moves, values, strict=True):
            _roll_out(worlds, packed(move), row, self._network, self._work)
        return values

    def _state(self, position: Position) -> Records:
        """One kernel state, with any hands of the right size."""
        if (state := self._states.get(position)) is None:
            if position.before is None:
                state = np.array([state_of(position.state)])
            else:
                state = self._state(position.before).copy()
                play_observed(state[0], packed(position.move), self._network, self._work)
                state["hands"][0, :2] = [bits_of(hand) for hand in position.state.hands]
            self._states[position] = state
        return state


@leaf
def _roll_out(worlds: Records, move: int, values: Floats, network: Network, work: Workspace) -> None:
    for number in range(len(worlds)):
        work.line[0] = worlds[number]
        finish_deal(work.line[0], move, network, work)
        values[number] = _worth(work.line[0], worlds[number].seat, network, work)


@leaf
def _worth(state: KernelState, seat: int, network: Network, work: Workspace) -> float:
    """At the end of a deal. Before the last one it is exact: the mean over the 70 ways to deal it."""
    if state.over or not is_open(state):
        return evaluate(state, seat, network, work)
    key = hashed(hashed(public_key(state, seat, 0), points(state, 0)), points(state, 1))
    slot = slot_of(work.fits_cache, key, work)
    if slot.key != key:
        slot.key, slot.value, cards = key, 0.0, unseen_with(state, 0)
        work.trial[0], hand = state, cards
        while hand:
            if popcount(hand) == 4:
                work.trial[0].hands[state.seat] = hand
                slot.value += open_value(work.trial[0], -1, seat, work) / 70
            hand = hand - 1 & cards
    return float(slot.value)
