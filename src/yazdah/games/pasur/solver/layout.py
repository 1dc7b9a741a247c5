"""The solver's workspace. With every card known, who holds what at each turn is laid out before the search.

A deal's cards have places: four for each hand, the leader's first, and within a hand from low to high.
A set of places is a bit for each.
"""

import numpy as np

from yazdah.games.pasur.kernels.bitsets import CLUBS, JACK
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import CANCEL, NONE, PLAYS, packet, side_of
from yazdah.games.pasur.solver.tallies import SCORING_TEN, captures_of, tally_of
from yazdah.support.jit import Record, leaf, lowest_bit

__all__: list[str] = []

Workspace = Record
Turn = Record
# An ace has the most captures, 35. One more leaves room to write a move that is then not counted.
MOST_CHOICES = 4 * 35 + 1
_CARD = np.dtype(
    [
        ("number", "i8"),
        ("tally", "i8"),
        ("move", "i8"),  # what its moves share: its index, and which word has its captures
        ("captures", "i8"),  # their bits in that word
        ("place", "i8"),
        ("sur", "i8"),  # what clearing the pool with it is worth
        ("alike", "i8"),  # places of lower cards in the hand that are the same to lay
        ("better", "i8"),  # and of those that are at least as good to capture with
    ]
)
_TURN = np.dtype(
    [
        ("cards", _CARD, 4),  # the mover's in this deal
        ("first_place", "i8"),
        ("jacks", "i8"),  # the mover's places with one
        ("sure_takers", "i8"),  # while any of these places is held, a capture is still to come
        ("left_in_deal", "i8"),  # plays, this one included
        ("last_card", "?"),
        ("opens_deal", "?"),
        ("last_deal", "?"),
        ("cancel_only", "?"),
        ("recalls", "?"),  # whether a move is first sought among the lines that are already settled
        ("reached", "?"),  # whether the last search at this turn reached its goal
        ("best", "i8"),  # the move by which it did
        ("surs_left", "i8"),  # the worth of a sur at each of this side's turns from here on
        ("first_slot", "i8"),  # this turn's share of the transposition table
        ("slots", "i8"),
        ("history", "i2", 128),  # how well each card has done from each hand, laid and capturing
        ("moves", "i2", MOST_CHOICES),
        ("queue", "i4", MOST_CHOICES),  # children to search: the priority of each above its place in the tree
    ],
    align=True,
)
WORKSPACE = np.dtype(
    [
        ("ten", "i8"),
        ("surs_matter", "i8"),
        ("every_place", "i8"),
        ("nodes", "i8"),
        ("turns", _TURN, PLAYS + 2),
    ]
)


@leaf
def lay_out(work: Workspace, state: KernelState, slots: int) -> None:
    """Fill in the turns that are left, for a transposition table of this size. `work` starts as zeros."""
    players, turns, deal = state.players, work.turns, 4 * state.players
    work.ten, work.every_place = state.ten_of_diamonds, (1 << deal) - 1
    work.surs_matter = state.surs_cancel and state.last_deal_sur == CANCEL
    royals = ranks = 0
    for played in range(PLAYS - 1, state.played - 1, -1):
        turn, seat = turns[played], (state.leader + played) % players
        turn.first_place, turn.left_in_deal = 4 * (played % players), deal - played % deal
        turn.last_card, turn.opens_deal = turn.left_in_deal <= players, turn.left_in_deal == deal
        turn.last_deal, turn.reached = played >= PLAYS - deal, True
        turn.cancel_only = turn.last_deal and state.last_deal_sur == CANCEL
        void = turn.last_deal and (state.last_deal_sur == NONE or (turn.cancel_only and not work.surs_matter))
        sur = 0 if void or 0 < state.sur_limit <= state.scores[side_of(state, seat)] else state.sur_points
        turn.surs_left = sur + turns[played + 2].surs_left

        start = played - played % deal + 4
        hand = state.hands[seat] if start < state.dealt else packet(state, start + turn.first_place)
        _lay_out_hand(turn, hand, sur, work.ten)
        for index in range(4):
            card = turn.cards[index]
            if card.place and turn.last_deal:
                ranks |= 1 << (card.number >> 2)
                royals |= card.place * (card.number >> 2 > JACK)
        # Queens and kings go in pairs, so the last of them captures.
        turn.sure_takers = royals if turn.last_deal else -_must_capture(ranks)

        # Recalling costs a second search, which pays only in a deal that is small beside those that follow.
        turn.recalls = players == 4 and players <= played < deal
        # Positions between deals cost the most and recur the most, so they have slots to themselves.
        share = slots // 16
        turn.first_slot, turn.slots = (0, share) if turn.opens_deal else (share, slots - share)


@leaf
def _lay_out_hand(turn: Turn, hand: int, sur: int, ten_of_diamonds: int) -> None:
    for index in range(4):
        if not hand:
            break
        card, number = turn.cards[index], lowest_bit(hand)
        hand &= hand - 1
        card.number, card.tally = number, tally_of(number, ten_of_diamonds)
        word, card.captures = captures_of(number >> 2)
        card.move = index << 7 | word << 6
        card.place, card.sur = 1 << turn.first_place + index, sur * (number >> 2 != JACK)
        turn.jacks |= card.place * (number >> 2 == JACK)
        for below in range(index):
            lower = turn.cards[below]
            if lower.number >> 2 == number >> 2 and not card.tally & (CLUBS | SCORING_TEN):
                card.alike |= lower.place * (lower.tally == card.tally)
                # A jack's capture may take nothing, and then it is laid.
                card.better |= card.alike if number >> 2 == JACK else lower.place


@leaf
def _must_capture(ranks: int) -> int:
    """1 if a last deal with these ranks is sure of a capture: it has a queen, a king, or two that make 11."""
    sure = ranks >> JACK + 1
    for rank in range(5):
        sure |= ranks >> rank & ranks >> 9 - rank & 1
    return int(sure != 0)
