"""Moves played out on the same sampled worlds, with a log of what happened in each."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from random import Random

import numpy as np
from numpy.typing import NDArray

from yazdah.cards import JACK
from yazdah.games.pasur.bots.last_deal import is_open
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import model_move
from yazdah.games.pasur.bots.search.position import Search
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD
from yazdah.games.pasur.kernels.state import KERNEL_STATE, packed
from yazdah.games.pasur.kernels.turns import PLAYS
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, POOL_SIZE
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import PasurView
from yazdah.support.jit import Ints, Records, leaf

__all__: list[str] = []

Flags = NDArray[np.bool_]
PLAYOUT = np.dtype(
    [
        ("end", KERNEL_STATE),
        ("moves", "i8", PLAYS),  # by turn from now, as is `surs`; 0 after the last
        ("surs", "i1", PLAYS),  # whether the move made a sur that counted or cancelled
        ("turns", "i8"),
        ("in_deal", "i8"),  # so many turns were left of the deal in which it began
        ("leftovers", "i8"),
    ],
    align=True,
)
_BATCH = 128
# In deals, the present one included.
_NEAR = 3


def whole_round(view: PasurView) -> PasurView:
    """A margin that `early_finish` cut short would compare with nothing, so analysis sets it aside."""
    return replace(view, options=played_to_the_end(view.options))


@lru_cache(maxsize=16)
def played_to_the_end(options: PasurOptions) -> PasurOptions:
    return replace(options, early_finish=False)


class Trial:
    """One position, or several guesses at it that share a hand and a pool.

    A play-out runs to the end of the next deal, after which two moves differ in little but the piles. It
    runs to the round's end if that is near, or if a jack might lie in the pool until then.
    """

    def __init__(self, views: Sequence[PasurView], rng: Random, for_match: bool = False) -> None:
        self.views, self.view = views, views[0]
        self._searches = [Search(view, rng.getrandbits(64), for_match) for view in views]
        self._all_open = all(search.exact for search in self._searches)
        self.exact = self._all_open and len(views) == 1
        self._worlds: list[list[Records]] = []
        self._played: dict[tuple[PasurMove, int], Records] = {}
        self._deals = max(map(_deals_to_play, views))
        seat, sides = self.view.to_act[0], self.view.sides
        self.side = sides[seat]
        self.seats = [(seat + turn) % len(sides) for turn in range(PLAYS)]
        self.ours: Flags = np.array([sides[mover] == self.side for mover in self.seats])
        """By turn from now."""

    def batch(self, move: PasurMove, number: int = 0) -> Records:
        """`PLAYOUT`s. A batch has the same worlds for every move."""
        while len(self._worlds) <= number:
            each = 1 if self._all_open else -(-_BATCH // len(self._searches))
            self._worlds.append([search.sample_worlds(each) for search in self._searches])
        if (move, number) not in self._played:
            playouts = np.zeros((len(self._searches), len(self._worlds[number][0])), PLAYOUT)
            for search, worlds, row in zip(self._searches, self._worlds[number], playouts, strict=True):
                row["end"] = worlds
                play_out(row, packed(move), self._deals, search.network, search.work)
            self._played[move, number] = playouts.reshape(-1)
        return self._played[move, number]

    def has_batch(self, number: int) -> bool:
        return not (number and self._all_open)


def _deals_to_play(view: PasurView) -> int:
    left = view.deals - view.deal + 1
    in_sight, unseen = (
        sum(c.rank == JACK for c in cards) for cards in ((*view.hand, *view.pool), view.unseen)
    )
    return left if left <= _NEAR or (in_sight and unseen <= 1) else 2


def hauls(playouts: Records) -> Ints:
    """By play-out and turn, the cards that went to the mover's pile. Leftovers are not among them."""
    taken = playouts["moves"] & EVERY_CARD
    return np.where(taken, taken | 1 << (playouts["moves"] >> CARD_SHIFT), 0)


def turns_within(playouts: Records, deals: int) -> Flags:
    """By play-out and turn, whether it belongs to so many deals, the present one included."""
    turns = playouts["in_deal"] + (deals - 1) * HAND_SIZE * playouts["end"]["players"]
    return np.arange(PLAYS) < turns[:, None]  # type: ignore[no-any-return]


def turns_in_sight(playouts: Records) -> Flags:
    """Those of the present deal, and in any case the reply."""
    turns = turns_within(playouts, 1)
    turns[:, 1] = True
    return turns


@leaf
def play_out(playouts: Records, first: int, deals: int, network: Network, work: Workspace) -> None:
    for playout in playouts:
        state, move = playout.end, first
        playout.in_deal = state.dealt - POOL_SIZE - state.played
        turns = playout.in_deal + (deals - 1) * HAND_SIZE * state.players
        while True:
            surs = state.surs[0] + state.surs[1] + state.surs[2] + state.surs[3]
            left = state.pool ^ (move & EVERY_CARD or 1 << (move >> CARD_SHIFT))
            play_observed(state, move, network, work)
            playout.moves[playout.turns] = move
            playout.surs[playout.turns] = (
                surs != state.surs[0] + state.surs[1] + state.surs[2] + state.surs[3]
            )
            playout.turns += 1
            if state.over or playout.turns == turns:
                playout.leftovers = left ^ state.pool
                break
            # The search takes an open last deal to be played perfectly, whoever plays it.
            state.greedy *= not is_open(state)
            move = model_move(state, network, work)
