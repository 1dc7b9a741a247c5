"""The rules of a round again, compiled. Each kernel works in place on one record of `tables.TABLE`."""

from typing import Any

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
    list_moves,
)
from yazdah.support.jit import inlined, leaf, popcount

__all__: list[str] = []

Table = Any
PLAYS = 48
# Without the 10♦ and surs.
POINTS_A_ROUND = 17
# The values of `last_deal_sur`.
SCORE, CANCEL, NONE = range(3)


@leaf
def roll(table: Table, stop: int) -> int:
    """A random number below `stop`: the high bits of Knuth's generator. Seed `luck` with 64 random bits."""
    table.luck, number = _rolled(table.luck, stop)
    return number


@inlined
def _rolled(luck: Any, stop: int) -> tuple[Any, int]:
    luck = luck * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return luck, int(np.int64(luck >> np.uint64(32))) * stop >> 32


@leaf
def side_of(table: Table, seat: int) -> int:
    return seat if seat < table.sides else seat - 2


@leaf
def seat_after(table: Table, seat: int) -> int:
    return seat + 1 if seat + 1 < table.players else 0


@leaf
def in_last_deal(table: Table) -> bool:
    return bool(table.dealt == 52)


@leaf
def packet(table: Table, start: int) -> int:
    """Four cards of the deck."""
    deck = table.deck
    return int(1 << deck[start] | 1 << deck[start + 1] | 1 << deck[start + 2] | 1 << deck[start + 3])


@leaf
def shuffle(table: Table) -> None:
    """Order the deck at random, with the same odds as the opening procedure gives."""
    deck, pool = table.deck, 4 * table.players
    while True:
        # In a local, or each write to the deck would make the compiler fetch it again.
        luck = table.luck
        for card in range(52):
            luck, other = _rolled(luck, card + 1)
            deck[card] = deck[other & 63]
            deck[other & 63] = card
        table.luck = luck
        if table.redeal and popcount(packet(table, pool) & JACKS) > 1:
            continue
        for place in range(pool, pool + 4):
            while deck[place] >> 2 == JACK:
                other = pool + 4 + roll(table, PLAYS - pool)
                deck[place], deck[other] = deck[other], deck[place]
                if table.redeal:
                    break
        cards = packet(table, pool)
        royals = max(popcount(cards & QUEENS), popcount(cards & KINGS))
        if not table.redeal or not (cards & JACKS or royals > 2):
            return


@leaf
def begin(table: Table) -> None:
    """Start a round from the table's deck, leader and scores."""
    for place in range(4):
        table.hands[place] = table.piles[place] = table.surs[place] = 0
    table.played = table.dealt = table.over = 0
    table.seat, table.last_taker = table.leader, -1
    _deal(table)
    table.pool = packet(table, table.dealt)
    table.dealt += 4


@inlined
def _deal(table: Table) -> None:
    seat = table.leader
    for _ in range(table.players):
        table.hands[seat & 3] = packet(table, table.dealt)
        table.declined[seat & 3] = 0
        table.dealt += 4
        seat = seat_after(table, seat)


@leaf
def legal_moves(table: Table, moves: Any) -> int:
    """Write the moves of the seat to act to `moves`, and return how many there are."""
    return 0 if table.over else list_moves(table.hands[table.seat], table.pool, moves)


@leaf
def sur_goes_to(table: Table, side: int) -> int:
    """Whose surs change if this side clears the pool: its own go up, another's down, or, with -1, none."""
    allowed = table.last_deal_sur if in_last_deal(table) else SCORE
    if allowed == NONE or 0 < table.sur_limit <= table.scores[side]:
        return -1
    if table.surs_cancel:
        for other in range(table.sides):
            if table.surs[other] and other != side:
                return other
    return -1 if allowed == CANCEL else side


@leaf
def sure_points(table: Table, side: int) -> int:
    """A side's count in mid-round."""
    pile = table.piles[side]
    clubs = 7 if popcount(pile & CLUBS) >= 7 else 0
    return int(card_points(pile, table.ten_of_diamonds) + table.surs[side] * table.sur_points + clubs)


@leaf
def points(table: Table, side: int) -> int:
    """A side's count: final once the round is over, and until then its `sure_points`."""
    clubs = popcount(table.piles[side] & CLUBS)
    if table.played < PLAYS or clubs >= 7:
        return sure_points(table, side)
    most = holders = 0
    for other in range(table.sides):
        held = popcount(table.piles[other] & CLUBS)
        holders = 1 if held > most else holders + (held == most)
        most = max(most, held)
    wins = clubs == most if holders == 1 else table.clubs_to_third and table.sides == 3 and clubs < most
    return sure_points(table, side) + (7 if wins else 0)


@inlined
def play(table: Table, move: int) -> None:
    """Make a move, which must be legal. It also deals, takes the leftovers and ends the round."""
    # Masking spares each index a test for being negative.
    seat, card, taken = table.seat & 3, 1 << (move >> CARD_SHIFT), move & EVERY_CARD
    side = side_of(table, seat) & 3
    holder = sur_goes_to(table, side) if clears(move, table.pool) else -1
    if holder >= 0:
        table.surs[holder] += 1 if holder == side else -1
    # Arithmetic in place of a branch that no processor can predict.
    captures = -int(taken != 0)
    table.hands[seat] ^= card
    table.pool ^= taken | card & ~captures
    table.piles[side] |= taken | card & captures
    table.last_taker ^= (table.last_taker ^ side) & captures
    table.played += 1
    table.seat = seat_after(table, seat)
    if table.played == PLAYS:
        table.over = 1
        if table.last_taker >= 0:
            table.piles[table.last_taker] |= table.pool
            table.pool = 0
    elif table.early_finish and _has_enough(table, side):
        table.over = 1
    elif table.played + 4 == table.dealt:
        _deal(table)


@inlined
def _has_enough(table: Table, side: int) -> bool:
    scores = table.scores
    short = table.target - scores[side] - table.surs[side] * table.sur_points
    # Mostly all the round's points would be too few, which spares counting the pile.
    if short > POINTS_A_ROUND + table.ten_of_diamonds:
        return False
    racing = max(scores[0], scores[1], scores[2], scores[3]) < table.target
    return bool(racing and scores[side] + sure_points(table, side) >= table.target)
