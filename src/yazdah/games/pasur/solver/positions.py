"""The solver's positions and moves. A position is a few integers, so no move has to be undone.

A move is the index of a card in the mover's hand, above the seven bits of a capture.
Here and in the search, masking an index spares it a test for being negative.
"""

from typing import NamedTuple

from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, CLUBS
from yazdah.games.pasur.kernels.state import KernelState
from yazdah.games.pasur.kernels.turns import PLAYS, side_of
from yazdah.games.pasur.solver.layout import Turn, Workspace
from yazdah.games.pasur.solver.tallies import LAY, SCORING_TEN, captures_in, taken_by, tally_of, tally_points
from yazdah.support.jit import Record, inlined, lowest_bit, popcount

__all__: list[str] = []

# In place of both counts of clubs, once a side has seven.
DECIDED = 7


class Position(NamedTuple):
    """As the side to act sees it."""

    played: int
    pool: int  # a tally
    held: int  # the places of this deal that are still in a hand
    clubs: int
    their_clubs: int
    taker: int  # 1 if this side captured last, else -1
    surs: int  # this side's lead in them, if that can matter
    at_stake: int  # the points for cards that nobody has taken, and for clubs unless they are decided


@inlined
def position_of(work: Workspace, state: KernelState) -> Position:
    side, pool, held, points = side_of(state, state.seat), 0, 0, 0
    for card in range(52):
        tally = tally_of(card, work.ten)
        pool += tally * (state.pool >> card & 1)
        points += tally_points(tally, work.ten) * (~(state.piles[0] | state.piles[1]) >> card & 1)
    for ahead in range(min(state.players, work.turns[state.played].left_in_deal)):
        for card_held in work.turns[state.played + ahead].cards:
            held |= card_held.place
    clubs, theirs = popcount(state.piles[side] & CLUBS), popcount(state.piles[1 - side] & CLUBS)
    if max(clubs, theirs) >= 7:
        clubs = theirs = DECIDED
    else:
        points += 7
    # A lead of 32 outlasts any round.
    surs = max(-32, min(32, state.surs[side] - state.surs[1 - side])) * work.surs_matter
    taker = 1 if state.last_taker == side else -1
    return Position(state.played, pool, held, clubs, theirs, taker, surs, points)


@inlined
def play(work: Workspace, at: Position, move: int) -> tuple[int, Position]:
    """What the move gains, and the position after it."""
    turn = work.turns[at.played & 63]
    card, taken = turn.cards[move >> 7 & 3], taken_by(move, at.pool)
    # Arithmetic in place of branches that no processor can predict.
    captures = -int(taken != 0)
    won = taken + card.tally & captures
    pool, points = at.pool + card.tally - won, tally_points(won, work.ten)
    clubs = min(at.clubs + popcount(won & CLUBS), DECIDED)
    points += 7 * ((clubs == DECIDED) & (at.clubs != DECIDED))
    sur, surs = card.sur * (pool == 0), 0
    if work.surs_matter:
        sur *= at.surs < 0 or not turn.cancel_only
        surs = at.surs + (sur != 0)
    held = at.held ^ card.place
    return points + sur, Position(
        at.played + 1,
        pool,
        held if held else work.every_place,
        DECIDED if clubs == DECIDED else at.their_clubs,
        clubs,
        -at.taker | captures,
        -surs,
        at.at_stake - points,
    )


@inlined
def _ways(card: Record, allowed: int) -> int:
    """A card's captures among those `allowed`, or else `LAY`, which makes the set negative."""
    return int(card.captures & allowed or -1 << LAY)


@inlined
def list_moves(turn: Turn, at: Position) -> int:
    """Write the moves to `turn.moves` and count them, but for those of a card that another does as well."""
    first, second = captures_in(at.pool, 0), captures_in(at.pool, 1)
    count, hand = 0, at.held >> turn.first_place & 15
    while hand:
        card = turn.cards[lowest_bit(hand) & 3]
        ways = _ways(card, second if card.move & 64 else first)
        wanted = not at.held & (card.better if ways > 0 else card.alike)
        while ways:
            turn.moves[count & 255] = card.move | lowest_bit(ways)
            count += wanted
            ways &= ways - 1
        hand &= hand - 1
    return count


@inlined
def play_forced(work: Workspace, at: Position, gained: int) -> tuple[int, int, Position]:
    """After a move that `gained` so much, play the deal's last cards until one has a choice.

    The answer is what that move's side has gained in all, 1 or -1 as it is then to act or not, and where.
    """
    sign, turn = -1, work.turns[at.played & 63]
    while turn.last_card:
        card = turn.cards[lowest_bit(at.held >> turn.first_place) & 3]
        ways = _ways(card, captures_in(at.pool, card.move >> 6))
        if ways & ways - 1:
            break
        gain, at = play(work, at, card.move | lowest_bit(ways))
        gained, sign, turn = gained + sign * gain, -sign, work.turns[at.played & 63]
    return gained, sign, at


@inlined
def limits(work: Workspace, at: Position) -> tuple[int, int]:
    """The least and the most that the mover could gain, by what is left. They meet once the round is over."""
    if at.played == PLAYS:
        return at.taker * at.at_stake, at.taker * at.at_stake
    ours, theirs = work.turns[at.played & 63].surs_left, work.turns[at.played + 1 & 63].surs_left
    return -at.at_stake - theirs, at.at_stake + ours


@inlined
def kernel_move(work: Workspace, at: Position, move: int, pool: int) -> int:
    """The move as the other kernels write it, given the very cards of the pool."""
    cards, wanted = 0, taken_by(move, at.pool)
    for card in range(52):
        tally = tally_of(card, work.ten)
        # A rank's club comes first, and is always wanted.
        if pool >> card & 1 and wanted & (tally if tally == SCORING_TEN else 15 << (card & ~3)):
            cards, wanted = cards | 1 << card, wanted - tally
    return int(work.turns[at.played].cards[move >> 7].number << CARD_SHIFT | cards)
