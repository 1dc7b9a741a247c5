"""A kernel that plays a round of Pasur and marks the few positions that are worth a real search.

One round in thirty has a puzzle before its last deal, which is too rare to look for from Python.
"""

from math import sqrt

import numpy as np

from yazdah.games.pasur.bots.heuristics import easy_gain
from yazdah.games.pasur.bots.last_deal import is_open
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import list_choices, model_move, value_of
from yazdah.games.pasur.bots.search.rollouts import roll_out, shuffle_stock
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, EVERY_CARD, JACKS, clears
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState
from yazdah.games.pasur.kernels.turns import PLAYS, begin, roll, shuffle
from yazdah.support.jit import Record, folded, leaf, popcount

# Between two moves a guess is right half of the time.
FEWEST_CHOICES = 3
_MOST_CHOICES, _BATCH, _BATCHES = 12, 16, 12
SCAN = np.dtype(
    [
        ("moves", "i8", PLAYS),
        ("answers", "i8", PLAYS),  # by turn, a move that looks far ahead of the rest; else -1
        ("with_jacks", "?"),  # whether to mark positions in which `easy` wastes a jack
        ("with_last_deal", "?"),
        ("position", KERNEL_STATE, 1),
        ("worlds", KERNEL_STATE, _BATCH),
        ("choices", "i8", _MOST_CHOICES),
        ("guesses", "f8", _MOST_CHOICES),
        ("means", "f8", _MOST_CHOICES),
        ("values", "f8", (_MOST_CHOICES, _BATCH * _BATCHES)),
    ],
    align=True,
)
# In points: what `easy` must lose by the network's guess, and how far the answer must seem to lead.
_GUESSED_LOSS, _LEAD = 0.8, 2.3
# `medium` never passes up a sur that the network puts further ahead than this.
_OBVIOUS = 3.0


@leaf
def scan_round(state: KernelState, scan: Record, network: Network, work: Workspace) -> None:
    """Each seat is at random the network or the greedy player of the opponent model."""
    shuffle(state)
    begin(state)
    state.greedy = roll(state, 4)
    while not state.over:
        position = scan.position[0]
        scan.position[0] = state
        position.greedy = position.beliefs[0] = position.beliefs[1] = 0
        scan.answers[state.played] = _answer(position, scan, network, work)
        scan.moves[state.played] = move = model_move(state, network, work)
        play_observed(state, move, network, work)


@folded
def _answer(position: KernelState, scan: Record, network: Network, work: Workspace) -> int:
    count, exact = list_choices(position, work), is_open(position)
    if not FEWEST_CHOICES <= count <= _MOST_CHOICES or (exact and not scan.with_last_deal):
        return -1
    for place in range(count):
        scan.choices[place] = work.moves[place]
    usual, most = 0, (-1e9, 0, 0.0)
    for place in range(count):
        move = scan.choices[place]
        scan.guesses[place] = scan.means[place] = value_of(position, move, network, work)
        # Among `easy`'s ties, the best.
        gain = (easy_gain(position, move), popcount(move & EVERY_CARD), scan.guesses[place])
        if gain > most:
            usual, most = place, gain
    best, second = _first_two(scan, count)
    lead, plain = scan.guesses[best] - scan.guesses[second], scan.choices[usual]
    if JACKS >> (plain >> CARD_SHIFT) & 1 and not scan.with_jacks:
        return -1
    if exact:
        return scan.choices[best] if lead and best != usual else -1
    may_miss_sur = best == usual and lead < _OBVIOUS and clears(plain, position.pool)
    if scan.guesses[best] - scan.guesses[usual] < _GUESSED_LOSS and not may_miss_sur:
        return -1
    best = _far_ahead(position, scan, count, network, work)
    return scan.choices[best] if best >= 0 and (best != usual or may_miss_sur) else -1


@leaf
def _first_two(scan: Record, count: int) -> tuple[int, int]:
    best, second = (0, 1) if scan.means[0] >= scan.means[1] else (1, 0)
    for place in range(2, count):
        if scan.means[place] > scan.means[best]:
            best, second = place, best
        elif scan.means[place] > scan.means[second]:
            second = place
    return best, second


@folded
def _far_ahead(position: KernelState, scan: Record, count: int, network: Network, work: Workspace) -> int:
    """The place of the best choice, or -1 as soon as its lead looks too small."""
    for done in range(_BATCH, _BATCH * _BATCHES + 1, _BATCH):
        _draw_worlds(position, scan)
        for place in range(count):
            row = scan.values[place]
            roll_out(scan.worlds, scan.choices[place], row[done - _BATCH : done], network, work)
            scan.means[place] = row[:done].sum() / done
        best, second = _first_two(scan, count)
        lead, squares = scan.means[best] - scan.means[second], 0.0
        for world in range(done):
            squares += (scan.values[best, world] - scan.values[second, world] - lead) ** 2
        error = sqrt(squares) / done
        if lead + 0.75 * error < _LEAD:
            return -1
        if done >= 4 * _BATCH and lead - error > _LEAD:
            break
    return best if lead >= _LEAD else -1


@leaf
def _draw_worlds(position: KernelState, scan: Record) -> None:
    """With no reading of the earlier moves: any hand is as likely as any other, and so is either player."""
    other = 1 - position.seat
    for number in range(_BATCH):
        scan.worlds[number] = position
        world = scan.worlds[number]
        world.dealt -= popcount(world.hands[other])
        world.hands[other], world.greedy = 0, (number & 1) << other
        position.rng = shuffle_stock(world, position.rng)
        while world.dealt < position.dealt:
            world.hands[other] |= 1 << np.int64(world.deck[world.dealt])
            world.dealt += 1
