"""Arranging a hand, on bit sets.

A hand has bit `card` set for each card. A *level* numbers the strengths from 1 up, with 0 for no group.
A *packed group* is its level, above one bit for each of its places in the sorted hand. A *layout* is four
packed groups, strongest first, with 0 for a group that is not laid.

Indices in the inner loops are unsigned, which spares Numba's test for a negative one.
"""

import numpy as np
from numpy.typing import NDArray

from yazdah.games.chorvoli.kernels.workspace import HAND, MOST_CANDIDATES, MOST_LEVELS, WORDS, Workspace
from yazdah.support.jit import Ints, Records, inlined, leaf, lowest_bit

__all__: list[str] = []

Levels = NDArray[np.int16]
Layout = tuple[int, int, int, int]

PLACES = (1 << HAND) - 1


@leaf
def _list_groups(hand: int, levels: Levels, level_count: int, work: Workspace) -> None:
    """Sort the hand's groups, strongest first, and make them all untried in the first showdown."""
    for place in range(HAND):
        work.cards[place] = lowest_bit(hand)
        hand &= hand - 1
    count = 0
    for a in range(HAND):
        for b in range(a + 1, HAND):
            for c in range(b + 1, HAND):
                level = int(levels[work.cards[a], work.cards[b], work.cards[c]])
                work.found[np.uint64(count)] = level << HAND | 1 << a | 1 << b | 1 << c
                count += level > 0
    for level in range(level_count):
        work.starts[level] = 0
    for index in range(count):
        work.starts[np.uint64(work.found[index] >> HAND)] += 1
    stronger = 0
    for level in range(level_count - 1, 0, -1):
        stronger, work.starts[level] = stronger + work.starts[level], stronger
    for word in range(WORDS):
        in_word = max(count - 64 * word, 0)
        work.untried[0, word] = (1 << in_word) - 1 if in_word < 64 else -1
        for place in range(HAND + 3):
            work.holding[place, word] = 0
    for index in range(count):
        group = work.found[index]
        rank = work.starts[np.uint64(group >> HAND)]
        work.starts[np.uint64(group >> HAND)] = rank + 1
        work.groups[rank] = group
        places = group & PLACES
        for _ in range(3):
            work.holding[np.uint64(lowest_bit(places)), rank >> 6] |= 1 << (rank & 63)
            places &= places - 1


@inlined
def _next_group(work: Workspace, showdown: int) -> int:
    """Take the strongest group that is untried in a showdown, or 0 if none is."""
    for word in range(WORDS):
        untried = work.untried[showdown, word]
        if untried:
            work.untried[showdown, word] = untried & untried - 1
            return int(work.groups[np.uint64(64 * word + lowest_bit(untried))])
    return 0


@inlined
def _lay(work: Workspace, showdown: int, group: int) -> None:
    """For the next showdown, leave the untried groups that share no card with this one."""
    # No group at all has the three places beyond the hand.
    places = group & PLACES | 7 << HAND
    a = np.uint64(lowest_bit(places))
    places &= places - 1
    b, c = np.uint64(lowest_bit(places)), np.uint64(lowest_bit(places & places - 1))
    for word in range(WORDS):
        clashing = work.holding[a, word] | work.holding[b, word] | work.holding[c, word]
        work.untried[showdown + 1, word] = work.untried[showdown, word] & ~clashing


@inlined
def _worth(style: Ints, layout: Layout) -> int:
    total = 0
    for showdown in range(4):
        total += style[showdown, np.uint64(layout[showdown] >> HAND)]
    return total


@leaf
def best_layout(hand: int, levels: Levels, style: Ints, workspace: Records) -> Layout:
    """The layout with the highest sum of `style[showdown, level]`.

    `style` must be 0 at level 0 and must not fall as the level rises. No later group is stronger, so
    repeating the last group then bounds what a layout can still become.
    """
    work = workspace[0]
    _list_groups(hand, levels, style.shape[1], work)
    best, most = (0, 0, 0, 0), 0
    while True:
        first = _next_group(work, 0)
        if _worth(style, (first, first, first, first)) <= most:
            return best
        _lay(work, 0, first)
        while True:
            second = _next_group(work, 1)
            if _worth(style, (first, second, second, second)) <= most:
                break
            _lay(work, 1, second)
            while True:
                third = _next_group(work, 2)
                if _worth(style, (first, second, third, third)) <= most:
                    break
                _lay(work, 2, third)
                layout = (first, second, third, _next_group(work, 3))
                worth = _worth(style, layout)
                if worth > most:
                    best, most = layout, worth


@leaf
def list_candidates(hand: int, levels: Levels, fewer_groups: bool, workspace: Records) -> int:
    """Put in `candidates` the legal layouts that no other betters in one showdown and equals in the rest.

    Each set of four levels comes once, and those with the stronger first groups come first. Gives the count.
    """
    work = workspace[0]
    _list_groups(hand, levels, MOST_LEVELS, work)
    count = 0
    while True:
        first = _next_group(work, 0)
        if _is_covered(work, count, (first, first, first, first)):
            break
        _lay(work, 0, first)
        while True:
            second = _next_group(work, 1)
            if _is_covered(work, count, (first, second, second, second)):
                break
            _lay(work, 1, second)
            while True:
                third = _next_group(work, 2)
                if _is_covered(work, count, (first, second, third, third)):
                    break
                _lay(work, 2, third)
                layout = (first, second, third, _next_group(work, 3))
                if not _is_covered(work, count, layout):
                    count = _admit(work, count, layout)
    if fewer_groups:
        return count
    # Only a layout with as many groups can better one, so none of the fullest is missing.
    for last in range(3, -1, -1):
        kept = 0
        for row in range(count):
            if work.candidates[row, last]:
                _store(work, kept, candidate(work, row))
                kept += 1
        if kept:
            return kept
    return count


@inlined
def candidate(work: Workspace, row: int) -> Layout:
    rows = work.candidates
    return rows[row, 0], rows[row, 1], rows[row, 2], rows[row, 3]


@inlined
def _store(work: Workspace, row: int, layout: Layout) -> None:
    for showdown in range(4):
        work.candidates[row, showdown] = layout[showdown]


@inlined
def _covers(one: Layout, other: Layout) -> bool:
    covers = True
    for showdown in range(4):
        covers &= one[showdown] >> HAND >= other[showdown] >> HAND
    return covers


@leaf
def _is_covered(work: Workspace, count: int, layout: Layout) -> bool:
    row = 0
    while row < count and not _covers(candidate(work, row), layout):
        row += 1
    return row < count


@leaf
def _admit(work: Workspace, count: int, layout: Layout) -> int:
    """Put a layout in its place among the candidates, without those that it covers. Gives the new count."""
    kept = 0
    for row in range(count):
        if not _covers(layout, candidate(work, row)):
            _store(work, kept, candidate(work, row))
            kept += 1
    # No hand is known to fill the array. One that did would lose its last candidate.
    kept = row = min(kept, MOST_CANDIDATES - 1)
    while row and _order(candidate(work, row - 1)) < _order(layout):
        _store(work, row, candidate(work, row - 1))
        row -= 1
    _store(work, row, layout)
    return kept + 1


@inlined
def _order(layout: Layout) -> int:
    order = 0
    for showdown in range(4):
        order = order * MOST_LEVELS + (layout[showdown] >> HAND)
    return order
