"""The ways to split a hand into groups."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from yazdah.cards import Card, bits_of
from yazdah.games.chorvoli.groups import GROUP_SIZE, Group, kind_of
from yazdah.games.chorvoli.notation import MOST_GROUPS

__all__: list[str] = []

_kind_of_triple = cache(kind_of)


def groups_in(hand: Sequence[Card]) -> list[Group]:
    return [triple for triple in combinations(hand, GROUP_SIZE) if _kind_of_triple(triple)]


def splits(groups: Sequence[Group], size: int) -> Iterator[tuple[Group, ...]]:
    """Every choice of `size` of these groups that share no card, in the order of the list."""
    return _splits([(bits_of(group), group) for group in groups], size)


def _splits(groups: list[tuple[int, Group]], size: int) -> Iterator[tuple[Group, ...]]:
    for place, (cards, group) in enumerate(groups):
        if size == 1:
            yield (group,)
            continue
        apart = [other for other in groups[place + 1 :] if not other[0] & cards]
        for rest in _splits(apart, size - 1):
            yield (group, *rest)


def most_groups(hand: Sequence[Card]) -> int:
    """How many groups the hand allows."""
    groups = groups_in(hand)
    return next((size for size in range(MOST_GROUPS, 0, -1) if any(splits(groups, size))), 0)
