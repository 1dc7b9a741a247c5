"""How well a hand fits the moves that were made with it, by the opponent model."""

from math import exp, log

import numpy as np

from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace, hashed, slot_of
from yazdah.games.pasur.bots.opponent_model import (
    form_of,
    like_cards,
    list_choices,
    special_cards,
    weigh_choices,
)
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, likeness
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState
from yazdah.games.pasur.kernels.turns import PLAYS
from yazdah.support.jit import Record, folded, inlined, leaf, popcount

__all__: list[str] = []

Reading = Record
# Four cards of 27 kinds: each rank's club and its other cards, and the 10♦.
MOST_FORMS = 27_405
READING = np.dtype(
    [
        ("before", KERNEL_STATE, PLAYS + 1),  # the state before each move; only the mover's hand is ever read
        ("moves", "i8", PLAYS),
        ("plays", "i8"),
        ("key", "u8"),  # a hash of this deal so far
        ("greed", "f8", 4),  # by seat, the chance that the player is greedy, from the earlier deals
        # The exact range of two players: see ranges.py.
        ("forms", "i8"),
        ("place", "f8"),
        ("form_hands", "i8", MOST_FORMS),
        ("form_bounds", "f8", 2 * MOST_FORMS),
        # Or the chain: see chain.py.
        ("hands", "i8", 4),
        ("fits", "f8", (4, 2)),
        ("unseen", "i8"),
        ("held", "i8"),
        ("cards", "i8", 52),  # so many are `unseen`, and the first of them are `held` in hands
        ("holders", "i8", 52),
    ],
    align=True,
)
# How surely each kind of player picks its best move; and anyone may play anything.
_TEMPERATURE = 0.3
_GREEDY_TEMPERATURE = 0.35
_RANDOM_SHARE = 0.03
# Past these odds the other kind of player is ruled out, which saves reading the hands twice.
_SURE_LOG_ODDS = 5.0


@leaf
def replay(reading: Reading, network: Network, work: Workspace) -> None:
    """Replay the moves from `before[0]`. The hands are stand-ins of the right size, made of any cards."""
    for turn in range(reading.plays + 1):
        state = reading.before[turn]
        if turn:
            reading.before[turn] = reading.before[turn - 1]
            play_observed(state, reading.moves[turn - 1], network, work)
        made = turn % (4 * state.players)
        for place in range(state.players):
            held = 4 - (made + state.players - 1 - place) // state.players
            state.hands[(state.leader + place) % state.players] = (1 << held) - 1


@inlined
def deal_start(reading: Reading) -> int:
    return int(reading.plays - reading.plays % (4 * reading.before[0].players))


@folded
def read_players(reading: Reading, network: Network, work: Workspace) -> None:
    """Before any `fit`. The hands of the finished deals are known, and so is how each player chose."""
    now, start = reading.before[reading.plays], deal_start(reading)
    length = 4 * now.players
    for seat in range(now.players):
        evidence = 0.0
        for first in range(0, start if seat != now.seat else 0, length):
            for greedy in range(2):
                chance = _chance_of_deal(reading, first, first + length, seat, 0, greedy, network, work)
                evidence += (2 * greedy - 1) * log(chance)
        reading.greed[seat] = 1 / (1 + exp(-evidence)) if abs(evidence) < _SURE_LOG_ODDS else evidence > 0
    key = hashed(hashed(np.uint64(0), now.leader), reading.before[0].pool)
    for turn in range(reading.plays):
        key = hashed(key, reading.moves[turn])
    reading.key = key


@leaf
def fit(reading: Reading, seat: int, hand: int, greedy: int, network: Network, work: Workspace) -> float:
    """The chance that the seat is this kind of player, and made this deal's moves if it now holds `hand`."""
    prior, start = reading.greed[seat] if greedy else 1 - reading.greed[seat], deal_start(reading)
    if prior == 0 or popcount(reading.before[reading.plays].hands[seat]) == 4:
        return float(prior)
    key = hashed(reading.key, likeness(hand, special_cards(reading.before[start])) << 3 | seat << 1 | greedy)
    slot = slot_of(work.fits_cache, key, work)
    if slot.key != key:
        slot.key, slot.value = (
            key,
            _chance_of_deal(reading, start, reading.plays, seat, hand, greedy, network, work),
        )
    return float(prior * slot.value)


@leaf
def _chance_of_deal(
    reading: Reading,
    start: int,
    end: int,
    seat: int,
    hand: int,
    greedy: int,
    network: Network,
    work: Workspace,
) -> float:
    """That a seat which is left with `hand` made its moves from `start` to `end`."""
    chance = 1.0
    for turn in range(end - 1, start - 1, -1):
        state = reading.before[turn]
        if state.seat == seat:
            hand |= 1 << (reading.moves[turn] >> CARD_SHIFT)
            state.hands[seat], state.greedy = hand, greedy << seat
            chance *= _chance_of_move(state, reading.moves[turn], network, work)
            # Any like card might have been played in its place.
            chance /= popcount(like_cards(state, reading.moves[turn] >> CARD_SHIFT))
    return chance


@folded
def _chance_of_move(state: KernelState, move: int, network: Network, work: Workspace) -> float:
    count, special = list_choices(state, work), special_cards(state)
    if count == 1:
        return 1.0
    weigh_choices(state, count, _GREEDY_TEMPERATURE if state.greedy else _TEMPERATURE, network, work)
    made = 0
    for place in range(count):
        if form_of(work.moves[place], special) == form_of(move, special):
            made = place
    return float((1 - _RANDOM_SHARE) * work.values[made] + _RANDOM_SHARE / count)
