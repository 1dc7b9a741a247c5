"""Whether a view or a round, which someone may have built by hand, is one that the rules can give."""

from collections.abc import Sequence
from functools import lru_cache

from yazdah.cards import DECK, JACK, Card, spoken
from yazdah.core.consistency import check_by_side, check_cards, check_table, check_to_act, impossible
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import PLAYS_A_ROUND, POOL_SIZE
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView
from yazdah.support.text import quoted

__all__: list[str] = []


def check_position(view: PasurView) -> None:
    """Enough for a bot that looks only at what lies before it."""
    _check_seating(view)
    check_to_act(view)
    check_cards([*view.hand, *view.pool])
    if not view.hand:
        raise impossible("the seat to act has no cards")


def check_view(view: PasurView) -> None:
    """For a bot that replays the round. That works out the piles anew, so they may be anything."""
    _check_seating(view)
    check_to_act(view)
    _check_history(view, view.hand)
    _check_hand(view, view.to_act[0], view.hand)


def check_round(state: PasurRound) -> None:
    """Of a round with a move to make."""
    _check_seating(state)
    unplayed = [card for cards in (*state.hands, state.stock) for card in cards]
    _check_history(state, unplayed)
    if len(state.hands) != state.players or len(state.piles) != len(state.scores):
        raise impossible(
            f"{state.players} players have {len(state.hands)} hands and {len(state.piles)} piles"
        )
    for seat, hand in enumerate(state.hands):
        _check_hand(state, seat, hand)
    check_cards(cards := [*unplayed, *state.pool, *(card for pile in state.piles for card in pile)])
    if len(cards) != len(DECK):
        raise impossible(f"it has {len(cards)} cards, not {len(DECK)}")


def _check_seating(seen: PasurView | PasurRound) -> None:
    if seen.players not in (2, 3, 4):
        raise impossible(f"Pasur is for 2, 3 or 4 players, not {quoted(seen.players)}")
    sides = len(set(seen.sides))
    check_table(seen, seen.players, sides)
    check_by_side("surs", seen.surs, sides)


def _check_hand(seen: PasurView | PasurRound, seat: int, hand: Cards) -> None:
    if len(hand) != (size := seen.hand_sizes[seat]):
        raise impossible(f"after {len(seen.plays)} plays seat {seat} holds {size} cards, not {len(hand)}")


def _check_history(seen: PasurView | PasurRound, unplayed: Sequence[Card]) -> None:
    if len(seen.plays) >= PLAYS_A_ROUND:
        raise impossible(f"a round is counted after {PLAYS_A_ROUND} plays")
    moves = [play.move for play in seen.plays]
    check_cards([*seen.opening, *[move.card for move in moves], *unplayed])
    check_cards(seen.pool)
    if len(seen.opening) != POOL_SIZE or JACK in [card.rank for card in seen.opening]:
        raise impossible(f"an opening pool is {POOL_SIZE} cards with no jack")
    pool = tuple(seen.opening)
    for move in moves:
        pool = _pool_after(pool, move.card, move.taken)
    if set(pool) != set(seen.pool):
        left, given = (spoken(cards) or "nothing" for cards in (pool, seen.pool))
        raise impossible(f"its opening and its plays leave {left} in the pool, not {given}")


# A bot is shown the same plays again at each of its turns.
@lru_cache(maxsize=1024)
def _pool_after(pool: Cards, card: Card, taken: Cards) -> Cards:
    if (move := PasurMove(card, taken)) not in moves_with(card, pool):
        raise impossible(f"the play {move} was illegal, with {spoken(pool) or 'nothing'} in the pool")
    return tuple(other for other in pool if other not in taken) if taken else (*pool, card)
