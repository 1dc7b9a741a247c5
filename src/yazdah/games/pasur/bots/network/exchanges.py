"""Inputs that look two moves ahead by rules of thumb: the next player's likely move, and the answer to it.

Subset sums are what a small network learns worst, so they are worked out here. A pool's *outline* is all
that a sur depends on: the sum of its numbers, with the jacks, queens and kings counted above it.
"""

import numpy as np

from yazdah.games.pasur.bots.heuristics import club_worth, find_hauls, sur_worth, ten_worth, worth
from yazdah.games.pasur.bots.network.beliefs import weight_of
from yazdah.games.pasur.bots.network.workspace import Workspace, add_input
from yazdah.games.pasur.kernels.bitsets import EVERY_CARD, JACK, JACKS, NUMBERS, add_moves, takers
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import NONE, seat_after, side_of
from yazdah.support.jit import Floats, inlined, leaf, lowest_bit, popcount

__all__: list[str] = []

EXCHANGE_INPUTS = 18
_JACK, _QUEEN, _KING = 1 << 8, 1 << 12, 1 << 16
_OUTLINES = np.array([*range(1, 11), _JACK, _QUEEN, _KING])
_NO_RANK = 15
# What a player gives up by spending a jack while they hold other cards.
_JACK_KEPT = 1.5
_F = np.float32


@leaf
def outline_of(pool: int) -> int:
    outline = 0
    while pool:
        outline += _OUTLINES[lowest_bit(pool) >> 2]
        pool &= pool - 1
    return outline


@inlined
def _clearing_rank(outline: int) -> int:
    if 0 < outline <= 10:
        return JACK - outline
    return JACK + 1 if outline == _QUEEN else JACK + 2 if outline == _KING else _NO_RANK


@inlined
def _after(outline: int, rank: int, captures: bool) -> int:
    if not captures:
        return int(outline + _OUTLINES[rank])
    return int(
        outline & -_QUEEN if rank == JACK else outline - (JACK - rank if rank < JACK else _OUTLINES[rank])
    )


@inlined
def _chance_of_none(wanted: np.float32, among: np.float32, cards: int) -> np.float32:
    """Times `_chance_of_none(0, among, cards)`, which spares a division."""
    chance = _F(1)
    for drawn in range(4):
        chance *= max(among - wanted - _F(drawn), _F(0)) if drawn < cards else _F(1)
    return chance


@leaf
def weigh_ranks(belief: int, cards: int, weights: Floats) -> None:
    """How many of `cards` each rank has, as a belief weighs them, scaled to add up to the cards."""
    total = _F(0)
    for rank in range(13):
        weights[rank] = _F(popcount(cards >> 4 * rank & 15)) * weight_of(belief, rank)
        total += weights[rank]
    scale = _F(popcount(cards)) / max(total, _F(1e-3))
    for rank in range(16):
        weights[rank] *= scale


@leaf
def _find_risks(state: KernelState, seat: int, held: int, cards: int, work: Workspace) -> None:
    """By rank, what a pool that it clears gives a seat with `held` of these cards, or with a new hand."""
    sur, belief = sur_worth(state, side_of(state, seat)), state.beliefs[seat]
    if not held:
        deals_left = (52 - state.dealt) // (4 * state.players)
        held, belief, sur = 4, 0, sur * (deals_left > (state.last_deal_sur == NONE))
    weigh_ranks(belief, cards, work.risks)
    among = _F(max(popcount(cards), 4))
    scale = _F(sur) / _chance_of_none(_F(0), among, held)
    for rank in range(16):
        work.risks[rank] = _F(sur) - scale * _chance_of_none(work.risks[rank], among, held)
    work.risks[_NO_RANK] = 0


@inlined
def _find_shares(among: np.float32, held: int, work: Workspace) -> None:
    """By rank, the chance that the next player holds it and none of more appeal."""
    shares, weights, appeal = work.shares, work.weights, work.appeal
    for rank in range(16):
        shares[rank] = 0
    for other in range(13):
        rival, weight = appeal[other], weights[other]
        for rank in range(16):
            shares[rank] += weight if rival > appeal[rank] else _F(0)
    scale = _F(1) / _chance_of_none(_F(0), among, held)
    for rank in range(16):
        none_better = _chance_of_none(shares[rank], among, held)
        shares[rank] = scale * (none_better - _chance_of_none(shares[rank] + weights[rank], among, held))


@leaf
def encode_exchanges(
    state: KernelState, seat: int, hand: int, unseen: int, start: int, work: Workspace
) -> None:
    """Add the inputs from row `start`, once the workspace has `hauls`, `gains` and `weights`."""
    able, outline = takers(state.pool), outline_of(state.pool)
    held, follower = popcount(state.hands[state.seat]), seat_after(state, state.seat)
    # As the next player would reckon it, who cannot see our hand.
    feared = unseen | hand if follower == seat else unseen
    _find_risks(state, follower, popcount(state.hands[follower]), feared, work)
    for rank in range(13):
        risk = work.risks[_clearing_rank(_after(outline, rank, able >> rank & 1 != 0))]
        # No two are equal.
        work.appeal[rank] = work.gains[rank] - risk - _JACK_KEPT * (rank == JACK and held > 1) + rank / 1024
    _find_shares(_F(popcount(unseen)), held, work)

    gain = appeal = captures = mean_gain = mean_appeal = _F(0)
    for rank in range(13):
        share, weight = work.shares[rank], work.weights[rank]
        gain, mean_gain = gain + share * work.gains[rank], mean_gain + weight * work.gains[rank]
        appeal, mean_appeal = appeal + share * work.appeal[rank], mean_appeal + weight * work.appeal[rank]
        captures += share * _F(able >> rank & 1)
    add_input(work, start, gain / 1.5)
    add_input(work, start + 1, 2 * (gain - appeal))
    add_input(work, start + 2, 2 * captures)
    add_input(work, start + 3, 3 * work.shares[JACK])
    add_input(work, start + 4, 2 * mean_gain / popcount(unseen))
    add_input(work, start + 5, 2 * (mean_gain - mean_appeal) / popcount(unseen))
    add_input(work, start + 6, work.risks[_clearing_rank(outline)] / 2)
    if state.players == 2 and hand:
        _find_risks(state, state.seat, held - 1, unseen, work)
        _encode_answers(state, seat, hand, unseen, start + 8, work)
    elif state.players > 2:
        _encode_others(state, seat, unseen, start + 8, work)


@inlined
def _encode_others(state: KernelState, seat: int, unseen: int, start: int, work: Workspace) -> None:
    """What the pool offers to the players after the next, and how likely each is to hold a jack."""
    other, among = state.seat, popcount(unseen)
    for step in range(state.players - 2):
        other = seat_after(state, other)
        held = popcount(state.hands[other]) if other != seat else 0
        weigh_ranks(state.beliefs[other], unseen, work.risks)
        gain = _F(0)
        for rank in range(13):
            gain += work.risks[rank] * max(work.gains[rank], _F(0))
        add_input(work, start + 2 * step, gain * held / among)
        add_input(work, start + 2 * step + 1, 2 * work.risks[JACK] * held / among)


@leaf
def _encode_answers(
    state: KernelState, seat: int, hand: int, unseen: int, start: int, work: Workspace
) -> None:
    """Our best answer to each rank: its means over their likely moves, and over all that they may hold."""
    pool, ten, club = state.pool, ten_worth(state), club_worth(state)
    able, outline, sur = takers(pool), outline_of(pool), sur_worth(state, side_of(state, seat))
    gains = risks = surs = captures = jacks = left_over = mean_gains = mean_risks = mean_surs = 0.0
    whole = worth(pool & (NUMBERS | JACKS), ten, club)
    for rank in range(13):
        theirs = unseen & 15 << 4 * rank
        if not theirs:
            continue
        if able >> rank & 1:
            left, laid, laid_worth = _left_by(rank, pool, ten, club, work), _NO_RANK, 0.0
            find_hauls(left, ten, club, work.later_hauls)
            hauls, lying = work.later_hauls, worth(left & (NUMBERS | JACKS), ten, club)
        else:
            left, laid, laid_worth = pool, rank, worth(theirs, ten, club) / popcount(theirs)
            hauls, lying = work.hauls, whole + laid_worth * (rank <= JACK)
        before = _after(outline, rank, able >> rank & 1 != 0)

        most, gain, risk, clears, jack, leaves, cards = -1e9, 0.0, 0.0, False, False, 0.0, hand
        while cards:
            mine = lowest_bit(cards) >> 2
            haul, own = _haul(hauls, left, laid, laid_worth, mine), worth(cards & -cards, ten, club)
            after = _after(before, mine, haul > 0)
            takes, fear = haul + own if haul > 0 else 0.0, work.risks[_clearing_rank(after)]
            is_sur = after == 0 and mine != JACK
            value = takes + sur * is_sur - fear - _JACK_KEPT * (mine == JACK) - 0.3 * own * (haul <= 0)
            if value > most:
                most, gain, risk, clears, jack = value, takes, fear, is_sur, mine == JACK
                leaves = lying - haul * (mine <= JACK) if haul > 0 else lying + own
            cards &= cards - 1

        share, weight = work.shares[rank], work.weights[rank]
        gains, risks, surs = gains + share * gain, risks + share * risk, surs + share * clears
        captures, jacks, left_over = (
            captures + share * (gain > 0),
            jacks + share * jack,
            left_over + share * leaves,
        )
        mean_gains, mean_risks = mean_gains + weight * gain, mean_risks + weight * risk
        mean_surs += weight * clears
    among = popcount(unseen)
    add_input(work, start, gains / 1.5)
    add_input(work, start + 1, 2 * risks)
    add_input(work, start + 2, sur * surs)
    add_input(work, start + 3, 1.5 * captures)
    add_input(work, start + 4, jacks)
    add_input(work, start + 5, left_over / 1.5)
    add_input(work, start + 6, mean_gains / among / 1.5)
    add_input(work, start + 7, 2 * mean_risks / among)
    add_input(work, start + 8, sur * mean_surs / among)


@inlined
def _left_by(rank: int, pool: int, ten: int, club: float, work: Workspace) -> int:
    """The pool after this rank's richest capture. Of equals the highest cards go, whatever their suits."""
    best, most = 0, -1.0
    for place in range(add_moves(4 * rank, pool, work.captures, 0)):
        taken = work.captures[place] & EVERY_CARD
        haul = worth(taken, ten, club)
        if haul > most:
            best, most = taken, haul
    return pool ^ best


@inlined
def _haul(hauls: Floats, pool: int, laid: int, laid_worth: float, rank: int) -> float:
    """The most that a rank takes from a pool with these `hauls` once a card is `laid` there, if over 0."""
    if rank > JACK:
        return float(laid_worth if laid == rank else hauls[rank] if pool >> 4 * rank & 15 else 0.0)
    if rank == JACK:
        return float(hauls[JACK] + laid_worth * (laid <= JACK))
    rest = rank + laid + 1
    return float(
        max(hauls[rank], laid_worth if rest == JACK else hauls[rest] + laid_worth if rest < JACK else 0.0)
    )
