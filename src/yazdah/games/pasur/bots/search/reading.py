"""How well a hand fits the moves that were made with it, by the opponent model."""

from math import sqrt

import numpy as np

from yazdah.games.pasur.bots.network.beliefs import play_observed
from yazdah.games.pasur.bots.network.weights import Network
from yazdah.games.pasur.bots.network.workspace import Workspace, hashed, slot_of
from yazdah.games.pasur.bots.opponent_model import (
    chance_of,
    is_late,
    like_cards,
    special_cards,
    value_choices,
)
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, likeness
from yazdah.games.pasur.kernels.state import KERNEL_STATE, KernelState
from yazdah.games.pasur.kernels.turns import PLAYS
from yazdah.support.jit import Record, folded, inlined, leaf, popcount

__all__: list[str] = []

Reading = Record
# By kind, how carelessly a player may pick among its moves, and the chance of each before it has played.
_TEMPERATURES = np.array([[0.28, 0.6, 1.2], [0.06, 0.2, 0.6]])
_PRIORS = np.array([[0.45, 0.12, 0.08], [0.1, 0.17, 0.08]])
# With more than two players, many of the others are bots of the same level, so the odds on greed are cut.
_AT_LARGER_TABLES = 0.4
# Four cards of 27 kinds: each rank's club and its other cards, and the 10♦.
MOST_FORMS = 27_405
READING = np.dtype(
    [
        ("before", KERNEL_STATE, PLAYS + 1),  # the state before each move; only the mover's hand is ever read
        ("moves", "i8", PLAYS),
        ("plays", "i8"),
        ("key", "u8"),  # a hash of this deal so far
        ("greed", "f8", 4),  # by seat, the chance that the player is greedy, from the earlier deals
        ("temperatures", "f8", (4, 2)),  # by seat and kind, likewise
        ("evidence", "f8", _TEMPERATURES.shape),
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
# Anyone may play anything.
_RANDOM_SHARE = 0.02
# In the last deal with hidden cards, a strong player differs from the network by about so many points more.
_LATE_DOUBT = 0.6
# A kind of player that is less likely is ruled out, which saves reading the hands twice.
_SURE = 0.01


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
    now = reading.before[reading.plays]
    for seat in range(now.players):
        _read_player(reading, seat, deal_start(reading) if seat != now.seat else 0, network, work)
    key = hashed(hashed(np.uint64(0), now.leader), reading.before[0].pool)
    for turn in range(reading.plays):
        key = hashed(key, reading.moves[turn])
    reading.key = key


@folded
def _read_player(reading: Reading, seat: int, end: int, network: Network, work: Workspace) -> None:
    """By its moves before `end`: the chance that a seat is greedy, and each kind's likeliest temperature."""
    evidence, totals, crowded = reading.evidence, (0.0, 0.0), reading.before[0].players > 2
    for greedy in range(2):
        for care in range(evidence.shape[1]):
            evidence[greedy, care] = _PRIORS[greedy, care] * (_AT_LARGER_TABLES if greedy and crowded else 1)
        hand = 0
        for turn in range(end - 1, -1, -1):
            state, move = reading.before[turn], reading.moves[turn]
            if state.seat == seat:
                hand = hand * (popcount(hand) < 4) | 1 << (move >> CARD_SHIFT)
                state.hands[seat], state.greedy = hand, greedy << seat
                count = value_choices(state, network, work)
                for care in range(evidence.shape[1]):
                    evidence[greedy, care] *= _likelihood(
                        move, state, count, _TEMPERATURES[greedy, care], work
                    )
        likeliest, total = 0, 0.0
        for care in range(evidence.shape[1]):
            likeliest = care if evidence[greedy, care] > evidence[greedy, likeliest] else likeliest
            total += evidence[greedy, care]
        reading.temperatures[seat, greedy], totals = _TEMPERATURES[greedy, likeliest], (totals[1], total)
    greed = totals[1] / (totals[0] + totals[1])
    reading.greed[seat] = greed if _SURE < greed < 1 - _SURE else greed > _SURE


@leaf
def fit(reading: Reading, seat: int, hand: int, greedy: int, network: Network, work: Workspace) -> float:
    """The chance that the seat is this kind of player, and made this deal's moves if it now holds `hand`."""
    prior, start = reading.greed[seat] if greedy else 1 - reading.greed[seat], deal_start(reading)
    if prior == 0 or popcount(reading.before[reading.plays].hands[seat]) == 4:
        return float(prior)
    key = hashed(reading.key, likeness(hand, special_cards(reading.before[start])) << 3 | seat << 1 | greedy)
    slot = slot_of(work.fits_cache, key, work)
    if slot.key != key:
        slot.key, slot.value = key, _chance_of_deal(reading, seat, hand, greedy, network, work)
    return float(prior * slot.value)


@folded
def _chance_of_deal(
    reading: Reading, seat: int, hand: int, greedy: int, network: Network, work: Workspace
) -> float:
    """That a seat which is left with `hand` made its moves of this deal."""
    chance = 1.0
    for turn in range(reading.plays - 1, deal_start(reading) - 1, -1):
        state, move = reading.before[turn], reading.moves[turn]
        if state.seat == seat:
            hand |= 1 << (move >> CARD_SHIFT)
            state.hands[seat], state.greedy = hand, greedy << seat
            temperature = reading.temperatures[seat, greedy]
            if is_late(state) and not greedy:
                temperature = sqrt(temperature**2 + _LATE_DOUBT**2)
            chance *= _likelihood(move, state, value_choices(state, network, work), temperature, work)
            # Any like card might have been played in its place.
            chance /= popcount(like_cards(state, move >> CARD_SHIFT))
    return chance


@inlined
def _likelihood(move: int, state: KernelState, count: int, temperature: float, work: Workspace) -> float:
    return (1 - _RANDOM_SHARE) * chance_of(move, state, count, temperature, work) + _RANDOM_SHARE / count
