"""Sampled worlds: dealing the other hands, laying them, and the showdowns that follow."""

import numpy as np
from numpy.typing import NDArray

from yazdah.games.chorvoli.kernels.arrangements import Levels, best_layout
from yazdah.games.chorvoli.kernels.workspace import HAND
from yazdah.support.jit import Ints, Records, highest_bit, inlined, leaf, lowest_bit

__all__: list[str] = []

Seats = NDArray[np.int8]

# A third of the sampled worlds hold beginners. That gains five times what it gives up to skilled ones.
BEGINNERS_ONE_IN = 3
_ONE_SUIT = 0x1111111111111


@inlined
def has_four_of_a_kind(hand: int) -> bool:
    pairs = hand & hand >> 1
    return pairs & pairs >> 2 & _ONE_SUIT != 0


@leaf
def deal_worlds(hand: int, seed: int, workspace: Records, worlds: Ints) -> int:
    """Fill `worlds` with the three other hands, and give the seed that goes on from there.

    Each is an even draw among the deals in which none has four of a kind.
    """
    unseen = workspace[0].unseen
    left = ~hand
    for place in range(3 * HAND):
        unseen[place] = left & -left
        left &= left - 1
    state = np.uint64(seed)
    world = 0
    while world < len(worlds):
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
    return int(np.int64(state))


@leaf
def sample_worlds(
    hand: int, levels: Levels, styles: Ints, seed: int, workspace: Records, hands: Ints, theirs: Ints
) -> int:
    """Deal `hands`, and fill `theirs` with their levels by world, other seat and showdown.

    `styles` holds the beginners' and then the skilled one. Gives the next seed.
    """
    seed = deal_worlds(hand, seed, workspace, hands)
    for world in range(len(hands)):
        style = styles[int(world >= len(hands) // BEGINNERS_ONE_IN)]
        for other in range(3):
            layout = best_layout(hands[world, other], levels, style, workspace)
            for showdown in range(4):
                theirs[world, other, showdown] = layout[showdown] >> HAND
    return seed


@leaf
def play_showdowns(mine: Ints, theirs: Ints, leader: int, later_wins: bool, takers: Seats) -> None:
    """Fill in who takes the coin, by candidate, world and showdown. Seats count on from the candidate's, 0.

    `mine` holds levels by candidate and showdown; `theirs` by world, other seat and showdown.
    """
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
                leads = takers[row, world, showdown - 1] if showdown else leader
                # The seats that hold the best group, in the order of showing. With none, the leader.
                in_turn = (tied | tied << 4) >> leads & 15 or 1
                turn = highest_bit(in_turn) if later_wins else lowest_bit(in_turn)
                takers[row, world, showdown] = leads + turn & 3
