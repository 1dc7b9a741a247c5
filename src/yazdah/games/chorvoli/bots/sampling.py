"""How arrangements fare on the same sampled worlds, judged from one seat's view alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

import numpy as np
from numpy.typing import NDArray

from yazdah.cards import bits_of
from yazdah.games.chorvoli.bots.styles import laid_levels, skilled, strongest_first
from yazdah.games.chorvoli.kernels.arrangements import Ints, Seats, dealt_worlds, showdown_winners
from yazdah.games.chorvoli.kernels.layouts import candidates, levels_of
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView

__all__: list[str] = []

Floats = NDArray[np.float64]

# A third of the imagined tables are beginners'. That gains five times what it gives up to skilled ones.
BEGINNERS_ONE_IN = 3


@dataclass(frozen=True, slots=True, eq=False)
class Appraisal:
    """`takers` goes by arrangement, world and showdown. Seats count on from the appraiser's, which is 0."""

    arrangements: tuple[Arrangement, ...]
    takers: Seats

    @property
    def coins(self) -> Floats:
        """Coins taken, by arrangement and world."""
        coins: Floats = (self.takers == 0).sum(axis=2, dtype=np.float64)
        return coins

    @property
    def chances(self) -> Floats:
        """The chance of taking the coin, by arrangement and showdown."""
        chances: Floats = (self.takers == 0).mean(axis=1)
        return chances


def appraise(view: ChorVoliView, rng: Random, worlds: int, also: Sequence[Arrangement] = ()) -> Appraisal:
    """The hand's candidates, then any other legal arrangements in `also`, all on the same worlds."""
    arrangements = tuple(dict.fromkeys([*candidates(view.hand, view.options), *also]))
    theirs = imagined_opponents(view, rng, worlds)
    return Appraisal(arrangements, takers(view, levels_of(arrangements, view.options), theirs))


def imagined_opponents(view: ChorVoliView, rng: Random, worlds: int) -> Ints:
    """The levels that the others lay, by world, seat after this one, and showdown."""
    options = view.options
    hands = dealt_worlds(bits_of(view.hand), worlds, rng.getrandbits(63))
    beginners = worlds // BEGINNERS_ONE_IN
    tables = ((hands[:beginners], strongest_first(options)), (hands[beginners:], skilled(options)))
    return np.concatenate([laid_levels(dealt, style, options) for dealt, style in tables])


def takers(view: ChorVoliView, mine: Ints, theirs: Ints) -> Seats:
    assert view.seat is not None
    return showdown_winners(mine, theirs, (view.leader - view.seat) % PLAYERS, view.options.ties == "later")


def shortfalls(values: Floats, best: int) -> tuple[Floats, Floats]:
    """From values by arrangement and world: how far each falls short of `best`, and the standard error."""
    gaps = values[best] - values
    return gaps.mean(axis=1), gaps.std(axis=1, ddof=1) / np.sqrt(gaps.shape[1])
