"""The bots' search: candidates race on the same sampled worlds until one is left."""

import math

from yazdah.games.chorvoli.kernels.arrangements import Levels, list_candidates
from yazdah.games.chorvoli.kernels.workspace import BATCH, HAND, Workspace
from yazdah.games.chorvoli.kernels.worlds import play_showdowns, sample_worlds
from yazdah.support.jit import Floats, Ints, Records, inlined, leaf

__all__: list[str] = []

# A world's price in coins is this over the budget squared, so a larger budget also buys more care.
# A candidate is dropped once that is expected to lose less than as many worlds again would cost.
_PRICE = 5.0
# So that the order of adding cannot settle a tie.
_TIE = 1e-9


@leaf
def search(
    hand: int,
    leader: int,
    later_wins: bool,
    fewer_groups: bool,
    levels: Levels,
    styles: Ints,
    stakes: Floats,
    fondness: float,
    seed: int,
    workspace: Records,
    theirs: Ints,
    chosen: Ints,
) -> int:
    """Put the best layout in `chosen`, and give the number of worlds that it took.

    `stakes` go by the takers of the four coins. They and `leader` count seats from the hand's.
    `theirs` has room for the levels of each world that may be sampled, so its length is the budget.
    """
    work, budget = workspace[0], len(theirs)
    count = list_candidates(hand, levels, fewer_groups, workspace)
    for row in range(count):
        work.running[row], work.sums[row], work.squares[row] = row, 0, 0
        for showdown in range(4):
            work.mine[row, showdown] = work.candidates[row, showdown] >> HAND
    best = worlds = 0
    while count > 1 and worlds < budget:
        measured, worlds = worlds, min(worlds + BATCH, budget)
        batch, mine = theirs[measured:worlds], work.mine[:count]
        seed = sample_worlds(hand, levels, styles, seed, workspace, work.hands[: len(batch)], batch)
        play_showdowns(mine, batch, leader, later_wins, work.takers[:count])
        was_best, best = best, _add_values(work, count, len(batch), stakes, fondness)
        if best != was_best:
            # All gaps are now to another candidate.
            measured = 0
            for row in range(count):
                work.squares[row] = 0
        for start in range(measured, worlds, BATCH):
            batch = theirs[start : start + BATCH]
            play_showdowns(mine, batch, leader, later_wins, work.takers[:count])
            _add_gaps(work, count, best, len(batch), stakes, fondness)
        count, best = _drop_laggards(work, count, best, worlds, _PRICE / budget / budget * worlds)
    for showdown in range(4):
        chosen[showdown] = work.candidates[work.running[best], showdown]
    return worlds


@inlined
def _value(work: Workspace, row: int, world: int, stakes: Floats, fondness: float) -> float:
    coins = work.takers[row, world]
    keeps_strongest = work.mine[row, 0] == work.candidates[0, 0] >> HAND
    return float(stakes[coins[0], coins[1], coins[2], coins[3]] + fondness * keeps_strongest)


@leaf
def _add_values(work: Workspace, count: int, worlds: int, stakes: Floats, fondness: float) -> int:
    """Gives the row that is best after these worlds."""
    best = 0
    for row in range(count):
        for world in range(worlds):
            work.sums[row] += _value(work, row, world, stakes, fondness)
        if work.sums[row] > work.sums[best] + _TIE:
            best = row
    return best


@leaf
def _add_gaps(work: Workspace, count: int, best: int, worlds: int, stakes: Floats, fondness: float) -> None:
    for world in range(worlds):
        top = _value(work, best, world, stakes, fondness)
        for row in range(count):
            gap = top - _value(work, row, world, stakes, fondness)
            work.squares[row] += gap * gap


@leaf
def _drop_laggards(work: Workspace, count: int, best: int, worlds: int, price: float) -> tuple[int, int]:
    """Keep `best`, and those whose dropping is expected to lose more than `price`.

    Gives their count, and the row that `best` has moved to.
    """
    top, kept, moved = work.sums[best], 0, 0
    for row in range(count):
        behind = (top - work.sums[row]) / worlds
        # One world in which a coin goes otherwise must not be ruled out by not having come up yet.
        error = math.sqrt(work.squares[row] - worlds * behind * behind + 1) / worlds
        if row == best:
            moved = kept
        elif expected_loss(behind, error) <= price:
            continue
        work.running[kept] = work.running[row]
        work.sums[kept], work.squares[kept] = work.sums[row], work.squares[row]
        for showdown in range(4):
            work.mine[kept, showdown] = work.mine[row, showdown]
        kept += 1
    return kept, moved


@leaf
def expected_loss(behind: float, error: float) -> float:
    """The mean gain that is lost with a candidate that seems so far behind, or up to half as much again.

    It is the normal distribution's loss function, with Gordon's bound for the tail.
    """
    squared = behind * behind / (error * error)
    return error * math.exp(-squared / 2) / math.sqrt(2 * math.pi) / (1 + squared)
