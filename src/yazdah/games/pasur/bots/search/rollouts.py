"""Sampled worlds, and the worth of a move in each: played out to the end of the deal."""

import numpy as np

from yazdah.games.pasur.bots.heuristics import between_deals, unseen_with
from yazdah.games.pasur.bots.last_deal import is_open, open_value
from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace
from yazdah.games.pasur.bots.opponent_model import model_move
from yazdah.games.pasur.bots.search.chain import draw_from_chain, start_chain
from yazdah.games.pasur.bots.search.ranges import draw_from_range, find_range
from yazdah.games.pasur.bots.search.reading import Reading, read_players
from yazdah.games.pasur.bots.stakes import stake
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import roll
from yazdah.support.jit import Floats, Records, folded, leaf, lowest_bit

__all__: list[str] = []

# For fewer worlds than this the chain is quicker.
_WORLDS_FOR_A_RANGE = 200


@leaf
def sample_worlds(reading: Reading, worlds: Records, in_all: int, network: Network, work: Workspace) -> None:
    """Fill `worlds` with the position, its hands, players' kinds and stock drawn. `in_all` may be wanted."""
    now = reading.before[reading.plays]
    if not (reading.forms or reading.unseen):
        read_players(reading, network, work)
        if now.players == 2 and in_all >= _WORLDS_FOR_A_RANGE:
            find_range(reading, network, work)
        else:
            start_chain(reading, network, work)
    for number in range(len(worlds)):
        worlds[number] = reading.before[reading.plays]
        if reading.forms:
            draw_from_range(reading, worlds[number])
        else:
            draw_from_chain(reading, worlds[number], network, work)
        now.rng = shuffle_stock(worlds[number], now.rng)


@leaf
def shuffle_stock(world: KernelState, rng: np.uint64) -> np.uint64:
    """Make the stock of the cards that nobody holds, and return the generator's next state."""
    world.rng, hands = rng, world.hands
    cards = unseen_with(world, hands[0] | hands[1] | hands[2] | hands[3])
    for place in range(world.dealt, 52):
        other = world.dealt + roll(world, place - world.dealt + 1)
        world.deck[place] = world.deck[other]
        world.deck[other] = lowest_bit(cards)
        cards &= cards - 1
    return world.rng  # type: ignore[no-any-return]


@folded
def finish_deal(state: KernelState, move: int, network: Network, work: Workspace) -> None:
    """After this move, every seat plays as the opponent model does, and sees only its own hand."""
    while True:
        play_observed(state, move, network, work)
        if state.over or between_deals(state):
            return
        move = model_move(state, network, work)


@folded
def roll_out(worlds: Records, move: int, values: Floats, network: Network, work: Workspace) -> None:
    """The move's worth in each world. A last deal of two players is solved: the network reckons it badly."""
    state = work.line[0]
    for number in range(len(worlds)):
        work.line[0] = worlds[number]
        seat = state.seat
        finish_deal(state, move, network, work)
        if is_open(state) and not state.over:
            values[number] = open_value(state, -1, seat, work)
        else:
            values[number] = stake(state, seat, network, work)
