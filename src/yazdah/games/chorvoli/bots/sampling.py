"""How arrangements fare on the same sampled worlds, judged from one seat's view alone."""

from random import Random

import numpy as np

from yazdah.cards import bits_of
from yazdah.games.chorvoli.bots.styles import laid_levels, skilled, strongest_first
from yazdah.games.chorvoli.kernels.arrangements import Seats, dealt_worlds, showdown_winners
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView
from yazdah.support.jit import Floats, Ints

__all__: list[str] = []

# A third of the sampled worlds hold beginners. That gains five times what it gives up to skilled ones.
BEGINNERS_ONE_IN = 3


def sample_opponents(view: ChorVoliView, rng: Random, worlds: int) -> Ints:
    """The levels that the others lay, by world, seat after this one, and showdown."""
    options = view.options
    hands = dealt_worlds(bits_of(view.hand), worlds, rng.getrandbits(63))
    beginners = worlds // BEGINNERS_ONE_IN
    kinds = ((hands[:beginners], strongest_first(options)), (hands[beginners:], skilled(options)))
    return np.concatenate([laid_levels(dealt, style, options) for dealt, style in kinds])


def takers(view: ChorVoliView, mine: Ints, theirs: Ints) -> Seats:
    assert view.seat is not None
    return showdown_winners(mine, theirs, (view.leader - view.seat) % PLAYERS, view.options.ties == "later")


def shortfalls(values: Floats, best: int) -> tuple[Floats, Floats]:
    """From values by arrangement and world: how far each falls short of `best`, and the standard error."""
    gaps = values[best] - values
    return gaps.mean(axis=1), gaps.std(axis=1, ddof=1) / np.sqrt(gaps.shape[1])
