"""The rules of a round again, compiled. Each kernel works in place on one `KernelState`."""

import numpy as np

from yazdah.games.pasur.kernels.bitsets import (
    CARD_SHIFT,
    CLUBS,
    EVERY_CARD,
    JACK,
    JACKS,
    KINGS,
    QUEENS,
    card_points,
    clears,
)
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.support.jit import inlined, leaf, popcount

__all__: list[str] = []

PLAYS = 48
# Without the 10♦ and surs.
POINTS_A_ROUND = 17
# The values of `last_deal_sur`.
SCORE, CANCEL, NONE = range(3)


@leaf
def roll(state: KernelState, stop: int) -> int:
    """A random number below `stop`: the high bits of Knuth's generator. Seed `rng` with 64 random bits."""
    state.rng, number = _rolled(state.rng, stop)
    return number


@leaf
def uniform(state: KernelState) -> float:
    """From 0 up to 1."""
    return roll(state, 1 << 30) / (1 << 30)


@inlined
def _rolled(rng: np.uint64, stop: int) -> tuple[np.uint64, int]:
    rng = rng * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return rng, int(np.int64(rng >> np.uint64(32))) * stop >> 32


@leaf
def side_of(state: KernelState, seat: int) -> int:
    return seat if seat < state.sides else seat - 2


@leaf
def seat_after(state: KernelState, seat: int) -> int:
    return seat + 1 if seat + 1 < state.players else 0


@leaf
def packet(state: KernelState, start: int) -> int:
    """Four cards of the deck."""
    deck = state.deck
    return int(1 << deck[start] | 1 << deck[start + 1] | 1 << deck[start + 2] | 1 << deck[start + 3])


@leaf
def shuffle(state: KernelState) -> None:
    """Order the deck at random, with the same odds as the opening procedure gives."""
    deck, pool = state.deck, 4 * state.players
    while True:
        # In a local, or each write to the deck would make the compiler fetch it again.
        rng = state.rng
        for card in range(52):
            rng, other = _rolled(rng, card + 1)
            deck[card] = deck[other & 63]
            deck[other & 63] = card
        state.rng = rng
        if state.redeal and popcount(packet(state, pool) & JACKS) > 1:
            continue
        for place in range(pool, pool + 4):
            while deck[place] >> 2 == JACK:
                other = pool + 4 + roll(state, PLAYS - pool)
                deck[place], deck[other] = deck[other], deck[place]
                if state.redeal:
                    break
        cards = packet(state, pool)
        royals = max(popcount(cards & QUEENS), popcount(cards & KINGS))
        if not state.redeal or not (cards & JACKS or royals > 2):
            return


@leaf
def begin(state: KernelState) -> None:
    """Start a round from the state's deck, leader and scores."""
    for place in range(4):
        state.hands[place] = state.piles[place] = state.surs[place] = 0
    state.played = state.dealt = state.over = 0
    state.seat, state.last_taker = state.leader, -1
    _deal(state)
    state.pool = packet(state, state.dealt)
    state.dealt += 4


@inlined
def _deal(state: KernelState) -> None:
    seat = state.leader
    for _ in range(state.players):
        state.hands[seat & 3] = packet(state, state.dealt)
        state.beliefs[seat & 3] = 0
        state.dealt += 4
        seat = seat_after(state, seat)


@leaf
def sur_goes_to(state: KernelState, side: int) -> int:
    """Whose surs change if this side clears the pool: its own go up, another's down, or, with -1, none."""
    allowed = state.last_deal_sur if state.dealt == 52 else SCORE
    if allowed == NONE or 0 < state.sur_limit <= state.scores[side]:
        return -1
    if state.surs_cancel:
        for other in range(state.sides):
            if state.surs[other] and other != side:
                return other
    return -1 if allowed == CANCEL else side


@leaf
def sure_points(state: KernelState, side: int) -> int:
    """A side's count in mid-round."""
    pile = state.piles[side]
    clubs = 7 if popcount(pile & CLUBS) >= 7 else 0
    return int(card_points(pile, state.ten_of_diamonds) + state.surs[side] * state.sur_points + clubs)


@leaf
def points(state: KernelState, side: int) -> int:
    """A side's count: final once the round is over, and until then its `sure_points`."""
    clubs = popcount(state.piles[side] & CLUBS)
    if state.played < PLAYS or clubs >= 7:
        return sure_points(state, side)
    most = holders = 0
    for other in range(state.sides):
        held = popcount(state.piles[other] & CLUBS)
        holders = 1 if held > most else holders + (held == most)
        most = max(most, held)
    wins = clubs == most if holders == 1 else state.clubs_to_third and state.sides == 3 and clubs < most
    return sure_points(state, side) + (7 if wins else 0)


@inlined
def play(state: KernelState, move: int) -> None:
    """Make a move, which must be legal. It also deals, takes the leftovers and ends the round."""
    # Masking spares each index a test for being negative.
    seat, card, taken = state.seat & 3, 1 << (move >> CARD_SHIFT), move & EVERY_CARD
    side = side_of(state, seat) & 3
    holder = sur_goes_to(state, side) if clears(move, state.pool) else -1
    if holder >= 0:
        state.surs[holder] += 1 if holder == side else -1
    # Arithmetic in place of a branch that no processor can predict.
    captures = -int(taken != 0)
    state.hands[seat] ^= card
    state.pool ^= taken | card & ~captures
    state.piles[side] |= taken | card & captures
    state.last_taker ^= (state.last_taker ^ side) & captures
    state.played += 1
    state.seat = seat_after(state, seat)
    if state.played == PLAYS:
        state.over = 1
        if state.last_taker >= 0:
            state.piles[state.last_taker] |= state.pool
            state.pool = 0
    elif state.early_finish and _has_enough(state, side):
        state.over = 1
    elif state.played + 4 == state.dealt:
        _deal(state)


@inlined
def _has_enough(state: KernelState, side: int) -> bool:
    scores = state.scores
    short = state.target - scores[side] - state.surs[side] * state.sur_points
    # Mostly all the round's points would be too few, which spares counting the pile.
    if short > POINTS_A_ROUND + state.ten_of_diamonds:
        return False
    racing = max(scores[0], scores[1], scores[2], scores[3]) < state.target
    return bool(racing and scores[side] + sure_points(state, side) >= state.target)
