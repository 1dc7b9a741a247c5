"""From a seat's view to the worth of its moves. The bots and any analysis start here."""

from collections.abc import Sequence
from random import Random

import numpy as np

from yazdah.cards import bits_of
from yazdah.core.consistency import check_to_act, impossible
from yazdah.games.pasur.bots import inference, rollouts
from yazdah.games.pasur.bots.network import WORKSPACE, aligned_zeros, seating_name, trained
from yazdah.games.pasur.bots.opponent_model import list_choices
from yazdah.games.pasur.kernels.bitsets import MOST_MOVES
from yazdah.games.pasur.kernels.state import KERNEL_STATE, packed, state_before
from yazdah.games.pasur.kernels.turns import PLAYS, play
from yazdah.games.pasur.opening import HAND_SIZE, POOL_SIZE
from yazdah.games.pasur.rules import PasurView
from yazdah.support.jit import Floats, Records

__all__: list[str] = []


class Search:
    """One position, as the seat to act knows it. With `for_match`, values are of winning the match."""

    def __init__(self, view: PasurView, rng: Random, for_match: bool = False) -> None:
        check_to_act(view)
        self.exact = view.players == 2 and view.deal == view.deals
        self._view, self._for_match = view, for_match
        self.network = trained(seating_name(view.players, len(view.scores)))
        self.work, self._chain = aligned_zeros(WORKSPACE), aligned_zeros(inference.CHAIN)
        self.work["caching"] = True

        start, plays = state_before(view), len(view.plays)
        start["pool"], start["dealt"] = bits_of(view.opening), HAND_SIZE * view.players + POOL_SIZE
        start["seat"], start["last_taker"] = view.leader, -1
        # Any cards will do for later deals, so long as each hand gets four.
        start["deck"] = np.arange(52)
        self._chain["before"][:1] = start
        self._chain["moves"][:plays] = [packed(made.move) for made in view.plays]
        inference.replay(self._chain, plays)
        self.state = self._chain["before"][plays]
        if self.state["over"]:
            raise impossible("with these scores, early_finish would have ended the match")
        self.state["hands"][view.seat], self.state["rng"] = bits_of(view.hand), rng.getrandbits(64)

    def choices(self) -> list[int]:
        """The legal moves, but one only of those that differ in suits that no longer matter."""
        moves: list[int] = self.work["moves"][: list_choices(self.state, self.work)].tolist()
        return moves

    def wins_at_once(self, move: int) -> bool:
        """By `early_finish`."""
        after = self.state.copy()
        play(after, move)
        return bool(after["over"] and after["played"] < PLAYS)

    def priors(self, moves: Sequence[int]) -> Floats:
        """The margin that the network expects from each move, without search."""
        values = np.empty(len(moves))
        rollouts.rate_moves(self.state, np.array(moves), values, self.network, self.work)
        return values

    def sample_worlds(self, count: int, swaps: int) -> Records:
        """So many worlds. More `swaps` make each less like the one before."""
        if not self._chain["unseen"]:
            inference.start_chain(self._chain, self.state, self.network, self.work)
        worlds = np.empty(count, KERNEL_STATE)
        inference.sample_worlds(self._chain, self.state, worlds, swaps, self.network, self.work)
        return worlds

    def roll_out(self, moves: Sequence[int], worlds: Records) -> Floats:
        values = np.empty((len(moves), len(worlds)))
        rollouts.roll_out(worlds, np.array(moves), values, self._for_match, self.network, self.work)
        return values

    def solve(self, move: int) -> tuple[float, float]:
        """When `exact`: the value against the best replies, and against random ones."""
        seat, depth = self._view.to_act[0], rollouts.LAST_DEAL_PLAYS
        line, moves = np.empty(depth, KERNEL_STATE), np.empty((depth, MOST_MOVES), np.int64)
        line[0] = self.state
        line["hands"][0, 1 - seat] = bits_of(self._view.unseen)
        play(line[0], move)
        return rollouts.play_to_the_end(line, moves, 0, seat, self._for_match, self.network, self.work)
