"""A round as the kernels hold it, and the ways there and back."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yazdah.cards import DECK, Card, bits_of
from yazdah.games.pasur.kernels.bitsets import CARD_SHIFT, MOST_MOVES
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.options import PasurOptions, sides_of
from yazdah.games.pasur.rules import PasurRound, PasurView

__all__: list[str] = []

TABLE = np.dtype(
    [
        ("pool", "i8"),
        ("hands", "i8", 4),  # by seat
        ("piles", "i8", 4),  # by side, as are `surs` and `scores`
        ("surs", "i8", 4),
        ("declined", "i8", 4),  # ranks that a seat has not captured with in this deal; the bots keep it
        ("hasty", "i8"),  # a bit for each seat that the bots take to look just one move ahead
        ("seat", "i8"),  # to act
        ("played", "i8"),  # moves made
        ("dealt", "i8"),  # cards that have left the deck
        ("last_taker", "i8"),  # a side, or -1
        ("over", "i8"),
        ("luck", "u8"),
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


def new_tables(options: PasurOptions, players: int, count: int = 1) -> NDArray[Any]:
    """Tables with their house rules set. Each still needs its `luck`, a deck, and `kernels.begin`."""
    tables = np.zeros(count, TABLE)
    tables["players"], tables["sides"] = players, len(set(sides_of(options, players)))
    for name in ("target", "ten_of_diamonds", "sur_points", "sur_limit", "surs_cancel", "early_finish"):
        tables[name] = getattr(options, name)
    tables["last_deal_sur"] = ("score", "cancel", "none").index(options.last_deal_sur)
    tables["clubs_to_third"] = options.clubs_tie == "third"
    tables["redeal"] = options.opening == "redeal"
    return tables


def table_before(seen: PasurRound | PasurView) -> NDArray[Any]:
    """One table with this round's house rules, leader and scores, and no cards yet."""
    tables = new_tables(seen.options, seen.players)
    tables["leader"] = seen.leader
    tables["scores"][0, : len(seen.scores)] = seen.scores
    return tables


def table_of(state: PasurRound) -> Any:
    """The same position. The part of its deck that was already dealt is left blank."""
    table = table_before(state)[0]
    table["pool"] = bits_of(state.pool)
    table["hands"][: state.players] = [bits_of(hand) for hand in state.hands]
    table["piles"][: len(state.piles)] = [bits_of(pile) for pile in state.piles]
    table["surs"][: len(state.surs)] = state.surs
    table["played"], table["dealt"] = len(state.plays), len(DECK) - len(state.stock)
    table["seat"] = (state.leader + len(state.plays)) % state.players
    table["last_taker"] = -1 if state.last_taker is None else state.last_taker
    table["over"] = not state.to_act
    table["deck"][table["dealt"] :] = state.stock
    return table


def move_buffer() -> NDArray[np.int64]:
    return np.empty(MOST_MOVES, np.int64)


def cards_of(bits: int) -> tuple[Card, ...]:
    return tuple(card for card in DECK if int(bits) >> card & 1)


def packed(move: PasurMove) -> int:
    return move.card << CARD_SHIFT | bits_of(move.taken)


def unpacked(move: int) -> PasurMove:
    return PasurMove(DECK[move >> CARD_SHIFT], cards_of(move))
