"""From a seat's view to the worth of its moves. The bots and any analysis start here."""

from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yazdah.cards import bits_of
from yazdah.errors import YazdahError
from yazdah.games.pasur.bots import inference, rollouts
from yazdah.games.pasur.bots import opponent_model as habits
from yazdah.games.pasur.bots.network import MIND, blank, shape_name, trained
from yazdah.games.pasur.kernels import turns as kernels
from yazdah.games.pasur.kernels.bitsets import MOST_MOVES
from yazdah.games.pasur.kernels.state import TABLE, packed, table_before
from yazdah.games.pasur.opening import HAND_SIZE, POOL_SIZE
from yazdah.games.pasur.rules import PasurView

__all__: list[str] = []

Values = NDArray[np.float64]
_STAND_IN_DECK = np.arange(52)


class Study:
    """One position, as the seat to act knows it. With `for_match`, values are of winning the match."""

    def __init__(self, view: PasurView, rng: Random, for_match: bool = False) -> None:
        if view.seat not in view.to_act:
            raise YazdahError("this view's seat is not to act, so it has no move")
        self.exact = view.players == 2 and view.deal == view.deals
        self._view, self._for_match = view, for_match
        self.network = trained(shape_name(view.players, len(view.scores)))
        self.mind, self._memory = blank(MIND), blank(inference.MEMORY)
        self.mind["remembers"] = True

        start, plays = table_before(view), len(view.plays)
        start["pool"], start["dealt"] = bits_of(view.opening), HAND_SIZE * view.players + POOL_SIZE
        start["seat"], start["last_taker"] = view.leader, -1
        # Any cards will do for later deals, so long as each hand gets four.
        start["deck"] = _STAND_IN_DECK
        self._memory["before"][:1] = start
        self._memory["moves"][:plays] = [packed(play.move) for play in view.plays]
        inference.recall(self._memory, plays)
        self.table = self._memory["before"][plays]
        self.table["hands"][view.seat], self.table["luck"] = bits_of(view.hand), rng.getrandbits(64)

    def choices(self) -> list[int]:
        """The legal moves, but one only of those that differ in suits that no longer matter."""
        moves: list[int] = self.mind["moves"][: habits.list_choices(self.table, self.mind)].tolist()
        return moves

    def wins_at_once(self, move: int) -> bool:
        """By `early_finish`."""
        after = self.table.copy()
        kernels.play(after, move)
        return bool(after["over"] and after["played"] < kernels.PLAYS)

    def glance(self, moves: Sequence[int]) -> Values:
        """The margin that the network expects from each move, without search."""
        values = np.empty(len(moves))
        rollouts.glance(self.table, np.array(moves), values, self.network, self.mind)
        return values

    def imagine(self, count: int, swaps: int) -> NDArray[Any]:
        """So many worlds. More `swaps` make each less like the one before."""
        if not self._memory["unseen"]:
            inference.start_chain(self._memory, self.table, self.network, self.mind)
        worlds = np.empty(count, TABLE)
        inference.imagine(self._memory, self.table, worlds, swaps, self.network, self.mind)
        return worlds

    def roll_out(self, moves: Sequence[int], worlds: NDArray[Any]) -> Values:
        values = np.empty((len(moves), len(worlds)))
        rollouts.roll_out(worlds, np.array(moves), values, self._for_match, self.network, self.mind)
        return values

    def solve(self, move: int) -> tuple[float, float]:
        """When `exact`: the value against the best replies, and against random ones."""
        seat, depth = self._view.to_act[0], rollouts.LAST_DEAL_PLAYS
        line, moves = np.empty(depth, TABLE), np.empty((depth, MOST_MOVES), np.int64)
        line[0] = self.table
        line["hands"][0, 1 - seat] = bits_of(self._view.unseen)
        kernels.play(line[0], move)
        return rollouts.play_to_the_end(line, moves, 0, seat, self._for_match, self.network, self.mind)
