"""A round as the kernels hold it, and the ways there and back."""

import numpy as np

from yazdah.cards import DECK, Card, bits_of
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, MOST_MOVES
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PasurOptions, sides_of
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.support.jit import Ints, Record, Records

__all__: list[str] = []

KernelState = Record
KERNEL_STATE = np.dtype(
    [
        ("pool", "i8"),
        ("hands", "i8", 4),  # by seat
        ("piles", "i8", 4),  # by side, as are `surs` and `scores`
        ("surs", "i8", 4),
        ("beliefs", "i8", 4),  # by seat, what its moves in this deal tell of its hand; the bots keep it
        ("greedy", "i8"),  # a bit for each seat that the opponent model takes to look just one move ahead
        ("seat", "i8"),  # to act
        ("played", "i8"),  # moves made
        ("dealt", "i8"),  # cards that have left the deck
        ("last_taker", "i8"),  # a side, or -1
        ("over", "i8"),
        ("rng", "u8"),  # the generator behind `turns.roll`
        ("leader", "i8"),
        ("scores", "i8", 4),
        ("players", "i8"),
        ("sides", "i8"),
        ("target", "i8"),
        ("ten_of_diamonds", "i8"),
        ("sur_points", "i8"),
        ("sur_limit", "i8"),
        ("last_deal_sur", "i1"),
        ("surs_cancel", "?"),
        ("clubs_to_third", "?"),
        ("early_finish", "?"),
        ("redeal", "?"),
        ("deck", "i1", 52),
    ],
    align=True,
)


def new_states(options: PasurOptions, players: int, count: int = 1) -> Records:
    """Kernel states with their house rules set. Each still needs its `rng`, a deck, and `turns.begin`."""
    states = np.zeros(count, KERNEL_STATE)
    states["players"], states["sides"] = players, len(set(sides_of(options, players)))
    for name in ("target", "ten_of_diamonds", "sur_points", "sur_limit", "surs_cancel", "early_finish"):
        states[name] = getattr(options, name)
    states["last_deal_sur"] = ("score", "cancel", "none").index(options.last_deal_sur)
    states["clubs_to_third"] = options.clubs_tie == "third"
    states["redeal"] = options.opening == "redeal"
    return states


def state_before(seen: PasurRound | PasurView) -> Records:
    """One state with this round's house rules, leader and scores, and no cards yet."""
    states = new_states(seen.options, seen.players)
    states["leader"] = seen.leader
    states["scores"][0, : len(seen.scores)] = seen.scores
    return states


def state_of(position: PasurRound) -> KernelState:
    """The same position. The part of its deck that was already dealt is left blank."""
    state = state_before(position)[0]
    state["pool"] = bits_of(position.pool)
    state["hands"][: position.players] = [bits_of(hand) for hand in position.hands]
    state["piles"][: len(position.piles)] = [bits_of(pile) for pile in position.piles]
    state["surs"][: len(position.surs)] = position.surs
    state["played"], state["dealt"] = len(position.plays), len(DECK) - len(position.stock)
    state["seat"] = (position.leader + len(position.plays)) % position.players
    state["last_taker"] = -1 if position.last_taker is None else position.last_taker
    state["over"] = not position.to_act
    state["deck"][state["dealt"] :] = position.stock
    return state


def move_buffer() -> Ints:
    return np.empty(MOST_MOVES, np.int64)


def cards_of(bits: int) -> tuple[Card, ...]:
    return tuple(card for card in DECK if int(bits) >> card & 1)


def packed(move: PasurMove) -> int:
    return move.card << CARD_SHIFT | bits_of(move.taken)


def unpacked(move: int) -> PasurMove:
    return PasurMove(DECK[move >> CARD_SHIFT], cards_of(move))
