"""The `random` Chor Voli bot."""

from functools import cache
from random import Random

from yazdah.cards import bits_of
from yazdah.games.chorvoli.arranging import groups_in
from yazdah.games.chorvoli.consistency import check_view
from yazdah.games.chorvoli.groups import GROUP_SIZE, Group
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []


class RandomBot:
    """Lays any legal arrangement, each as likely as the next. It counts them and builds only one."""

    def choose(self, view: ChorVoliView, rng: Random) -> Arrangement:
        check_view(view)
        # Sets of cards are bit sets, and the groups are filed under their lowest card.
        starting: dict[int, dict[int, Group]] = {1 << card: {} for card in view.hand}
        for group in groups_in(view.hand):
            starting[1 << min(group)][bits_of(group)] = group

        def steps(free: int, size: int) -> list[tuple[int, int]]:
            """What remains once the lowest free card is discarded, or laid in each of its groups."""
            lowest = free & -free
            laid = [(free ^ cards, size - 1) for cards in starting[lowest] if cards & free == cards]
            return [(free ^ lowest, size), *laid]

        @cache
        def ways(free: int, size: int) -> int:
            if size == 0 or free.bit_count() < GROUP_SIZE * size:
                return int(size == 0)
            return sum(ways(*step) for step in steps(free, size))

        def draw(choices: list[tuple[int, int]]) -> tuple[int, int]:
            return rng.choices(choices, [ways(*choice) for choice in choices])[0]

        groups = []
        free, size = draw([(sum(starting), size) for size in view.group_counts])
        while size:
            rest, size = draw(steps(free, size))
            if group := starting[free & -free].get(free ^ rest, ()):
                groups.append(group)
            free = rest
        return Arrangement(tuple(groups))
