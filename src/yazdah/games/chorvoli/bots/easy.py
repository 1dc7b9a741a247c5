"""The `easy` Chor Voli bot."""

from random import Random

from yazdah.games.chorvoli.arranging import groups_in, splits
from yazdah.games.chorvoli.consistency import check_view
from yazdah.games.chorvoli.groups import Group, strength
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []


class EasyBot:
    """Lays its strongest group, then the strongest that is left, and so on, as far as the rules allow."""

    def choose(self, view: ChorVoliView, rng: Random) -> Arrangement:
        check_view(view)
        strengths = {group: strength(group, view.options) for group in groups_in(view.hand)}
        groups = sorted(strengths, key=strengths.__getitem__, reverse=True)
        best: tuple[Group, ...] = ()
        best_strengths = [0]
        for size in view.group_counts:
            for split in splits(groups, size):
                if strengths[split[0]] < best_strengths[0]:
                    break
                if (found := [strengths[group] for group in split]) > best_strengths:
                    best, best_strengths = split, found
        return Arrangement(best)
