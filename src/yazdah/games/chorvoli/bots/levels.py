"""`medium`, `hard` and `master`: one search, with more worlds and less prejudice at each level."""

from dataclasses import dataclass, replace
from random import Random

import numpy as np

from yazdah.cards import bits_of
from yazdah.core.protocols import checked_share
from yazdah.games.chorvoli.bots.sampling import turn_order
from yazdah.games.chorvoli.bots.stakes import stakes
from yazdah.games.chorvoli.bots.styles import opponent_styles
from yazdah.games.chorvoli.consistency import check_view
from yazdah.games.chorvoli.kernels.layouts import arrangement_of, level_lookup
from yazdah.games.chorvoli.kernels.search import search
from yazdah.games.chorvoli.kernels.workspace import BATCH, new_workspace
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.rules import PLAYERS, ChorVoliView
from yazdah.support.unpickling import restore, unpickled_by

__all__: list[str] = []


def _restore_bot(bot: "SamplingBot", state: tuple[int | tuple[int, ...], float]) -> None:
    # Older pickles list the worlds in batches.
    worlds, fondness = state
    restore(bot, (sum(worlds) if isinstance(worlds, tuple) else worlds, fondness))


@unpickled_by(_restore_bot)
@dataclass(frozen=True, slots=True)
class SamplingBot:
    """Tries its candidates on up to so many `worlds`, and drops each once that is expected to lose little.

    `fondness` is the human weakness: the coins that it would give up to keep its strongest group whole.
    """

    worlds: int
    fondness: float

    def choose(self, view: ChorVoliView, rng: Random) -> Arrangement:
        return self.searched(view, rng)[0]

    def searched(self, view: ChorVoliView, rng: Random) -> tuple[Arrangement, int]:
        """The move, and the number of worlds that it took."""
        check_view(view)
        options, layout = view.options, np.empty(MOST_GROUPS, np.int64)
        worlds = search(
            bits_of(view.hand),
            *turn_order(view),
            options.fewer_groups,
            level_lookup(options),
            opponent_styles(options),
            stakes(view),
            self.fondness,
            rng.getrandbits(63),
            new_workspace(),
            np.empty((self.worlds, PLAYERS - 1, MOST_GROUPS), np.int64),
            layout,
        )
        return arrangement_of(layout, view.hand), worlds

    def hurried(self, share: float) -> "SamplingBot":
        """With that share of its worlds, but not below one batch, where there is no time left to save."""
        return replace(self, worlds=max(round(checked_share(share) * self.worlds), min(self.worlds, BATCH)))


LEVELS = {
    "medium": SamplingBot(12, fondness=0.8),
    "hard": SamplingBot(32, fondness=0.3),
    "master": SamplingBot(9600, fondness=0.0),
}
