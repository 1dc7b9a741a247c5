"""Chor Voli on bit sets.

A hand has bit `card` set for each card. A *level* numbers the strengths from 1 up, with 0 for no group.
A *packed group* is its level, above one bit for each of its places in the sorted hand. A *layout* is four
packed groups, strongest first, with 0 for a group that is not laid.
"""

import numpy as np
from numpy.typing import NDArray

from yazdah.support.jit import Ints, kernel, lowest_bit

__all__: list[str] = []

Levels = NDArray[np.int16]
Seats = NDArray[np.int8]

HAND = 13
PLACES = (1 << HAND) - 1
_TRIPLES = 286
_MOST_LEVELS = 586
_ONE_SUIT = 0x1111111111111


@kernel(inline="always")
def has_four_of_a_kind(hand: int) -> bool:
    pairs = hand & hand >> 1
    return pairs & pairs >> 2 & _ONE_SUIT != 0


@kernel
def dealt_worlds(hand: int, count: int, seed: int) -> Ints:
    """By world, the three other hands: an even draw among the deals in which none has four of a kind."""
    unseen = np.empty(3 * HAND, np.int64)
    left = ~hand
    for place in range(3 * HAND):
        unseen[place] = left & -left
        left &= left - 1
    worlds = np.empty((count, 3), np.int64)
    state = np.uint64(seed)
    world = 0
    while world < count:
        playable = True
        for other in range(3):
            dealt = 0
            for place in range(other * HAND, (other + 1) * HAND):
                if other < 2:
                    # SplitMix64, so that a seed means the same with every version of NumPy.
                    state += np.uint64(0x9E3779B97F4A7C15)
                    mixed = (state ^ state >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
                    mixed = (mixed ^ mixed >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
                    drawn = place + (np.int64(mixed >> np.uint64(32)) * (3 * HAND - place) >> 32)
                    unseen[place], unseen[drawn] = unseen[drawn], unseen[place]
                dealt |= unseen[place]
            worlds[world, other] = dealt
            playable &= not has_four_of_a_kind(dealt)
        world += playable
    return worlds


@kernel
def _list_groups(hand: int, levels: Levels, lists: Ints, starts: Ints) -> int:
    """Put the hand's packed groups in `lists[0]`, strongest first, and count them. The rest is scratch."""
    cards, found = lists[2], lists[1]
    for place in range(HAND):
        cards[place] = lowest_bit(hand)
        hand &= hand - 1
    count = 0
    for a in range(HAND):
        for b in range(a + 1, HAND):
            for c in range(b + 1, HAND):
                level = int(levels[cards[a], cards[b], cards[c]])
                found[count] = level << HAND | 1 << a | 1 << b | 1 << c
                count += level > 0
    for level in range(len(starts)):
        starts[level] = 0
    for place in range(count):
        starts[found[place] >> HAND] += 1
    stronger = 0
    for level in range(len(starts) - 1, 0, -1):
        stronger, starts[level] = stronger + starts[level], stronger
    for place in range(count):
        level = found[place] >> HAND
        lists[0, starts[level]] = found[place]
        starts[level] += 1
    return count


@kernel(inline="always")
def _list_apart(lists: Ints, depth: int, place: int, count: int) -> int:
    """Fill the next list with the groups after `place` that share no card with it, then a 0."""
    taken = lists[depth, place] & PLACES
    kept = 0
    for later in range(place + 1, count):
        lists[depth + 1, kept] = lists[depth, later]
        kept += lists[depth, later] & taken == 0
    lists[depth + 1, kept] = 0
    return kept


@kernel
def best_layouts(hands: Ints, levels: Levels, worth: Ints) -> Ints:
    """For each hand, the layout with the highest sum of `worth[showdown, level]`.

    `worth` must be 0 at level 0 and must not fall as the level rises: the bounds rest on that.
    """
    layouts = np.zeros((len(hands), 4), np.int64)
    lists = np.empty((4, _TRIPLES + 1), np.int64)
    starts = np.empty(worth.shape[1], np.int64)
    # No later group is stronger, so this is the most that the showdowns from here on can bring.
    ceiling = np.empty((4, worth.shape[1]), np.int64)
    for level in range(worth.shape[1]):
        total = 0
        for showdown in range(3, -1, -1):
            total += worth[showdown, level]
            ceiling[showdown, level] = total
    for row in range(len(hands)):
        best = -1
        firsts = _list_groups(hands[row], levels, lists, starts)
        for a in range(firsts):
            first = lists[0, a]
            if ceiling[0, first >> HAND] <= best:
                break
            one = worth[0, first >> HAND]
            seconds = _list_apart(lists, 0, a, firsts)
            for b in range(max(seconds, 1)):
                second = lists[1, b]
                if one + ceiling[1, second >> HAND] <= best:
                    break
                two = one + worth[1, second >> HAND]
                thirds = _list_apart(lists, 1, b, seconds)
                for c in range(max(thirds, 1)):
                    third = lists[2, c]
                    if two + ceiling[2, third >> HAND] <= best:
                        break
                    _list_apart(lists, 2, c, thirds)
                    total = two + worth[2, third >> HAND] + worth[3, lists[3, 0] >> HAND]
                    if total > best:
                        best = total
                        layouts[row, 0], layouts[row, 1] = first, second
                        layouts[row, 2], layouts[row, 3] = third, lists[3, 0]
    return layouts


@kernel
def frontier(hand: int, levels: Levels) -> Ints:
    """The layouts that no other betters in one showdown and equals in the rest.

    Each set of four levels comes once.
    """
    lists = np.empty((4, _TRIPLES + 1), np.int64)
    firsts = _list_groups(hand, levels, lists, np.empty(_MOST_LEVELS, np.int64))
    kept = [(0, 0, 0, 0)]
    for a in range(firsts):
        seconds = _list_apart(lists, 0, a, firsts)
        for b in range(max(seconds, 1)):
            thirds = _list_apart(lists, 1, b, seconds)
            for c in range(max(thirds, 1)):
                _list_apart(lists, 2, c, thirds)
                new = (lists[0, a], lists[1, b], lists[2, c], lists[3, 0])
                for old in kept:
                    if _covers(old, new):
                        break
                else:
                    kept = [old for old in kept if not _covers(new, old)]
                    kept.append(new)
    layouts = np.empty((len(kept), 4), np.int64)
    for row in range(len(kept)):
        for showdown in range(4):
            layouts[row, showdown] = kept[row][showdown]
    return layouts


@kernel
def _covers(one: tuple[int, int, int, int], other: tuple[int, int, int, int]) -> bool:
    covers = True
    for showdown in range(4):
        covers &= one[showdown] >> HAND >= other[showdown] >> HAND
    return covers


@kernel
def showdown_winners(mine: Ints, theirs: Ints, leader: int, later_wins: bool) -> Seats:
    """By candidate, world and showdown, who takes the coin. Seats count on from the candidate's, which is 0.

    `mine` holds levels by candidate and showdown; `theirs` by world, other seat and showdown.
    """
    # By leader and set of seats that hold the best group; with no group at all, the leader.
    taker = np.empty((4, 16), np.int8)
    for first in range(4):
        for tied in range(16):
            taker[first, tied] = first
            for step in range(4):
                seat = (first + (step if later_wins else 3 - step)) & 3
                if tied >> seat & 1:
                    taker[first, tied] = seat
    winners = np.empty((len(mine), len(theirs), 4), np.int8)
    for world in range(len(theirs)):
        for showdown in range(4):
            top, holders = 1, 0
            for other in range(3):
                top = max(top, theirs[world, other, showdown])
            for other in range(3):
                holders |= (theirs[world, other, showdown] == top) << other + 1
            for row in range(len(mine)):
                level = mine[row, showdown]
                tied = (level >= top) | holders * (level <= top)
                leads = winners[row, world, showdown - 1] if showdown else leader
                winners[row, world, showdown] = taker[leads, tied]
    return winners
