"""How arrangements fare on the same sampled worlds, judged from one seat's view alone."""

from random import Random

import numpy as np

from yazdah.cards import bits_of
from yazdah.games.chorvoli.bots.styles import opponent_styles
from yazdah.games.chorvoli.kernels.layouts import level_lookup
from yazdah.games.chorvoli.kernels.workspace import new_workspace
from yazdah.games.chorvoli.kernels.worlds import Seats, play_showdowns, sample_worlds
from yazdah.games.chorvoli.notation import MOST_GROUPS
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView
from yazdah.support.jit import Floats, Ints

__all__: list[str] = []


def sample_opponents(view: ChorVoliView, rng: Random, worlds: int, style: Ints | None = None) -> Ints:
    """The levels that the others lay, by world, seat after this one, and showdown. Any `style` is for all."""
    lookup = level_lookup(view.options)
    styles = opponent_styles(view.options) if style is None else np.stack([style, style])
    hands = np.empty((worlds, PLAYERS - 1), np.int64)
    theirs = np.empty((*hands.shape, MOST_GROUPS), np.int64)
    sample_worlds(bits_of(view.hand), lookup, styles, rng.getrandbits(63), new_workspace(), hands, theirs)
    return theirs


def turn_order(view: ChorVoliView) -> tuple[int, bool]:
    """The leader, counted from this seat, and whether the later of two equal groups wins."""
    assert view.seat is not None
    return (view.leader - view.seat) % PLAYERS, view.options.ties == "later"


def takers(view: ChorVoliView, mine: Ints, theirs: Ints) -> Seats:
    """By arrangement, world and showdown, who takes the coin, counted from this seat."""
    found = np.empty((len(mine), len(theirs), MOST_GROUPS), np.int8)
    play_showdowns(mine, theirs, *turn_order(view), found)
    return found


def shortfalls(values: Floats, best: int) -> tuple[Floats, Floats]:
    """From values by arrangement and world: how far each falls short of `best`, and the standard error."""
    gaps = values[best] - values
    return gaps.mean(axis=1), gaps.std(axis=1, ddof=1) / np.sqrt(gaps.shape[1])
