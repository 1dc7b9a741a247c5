"""Reading the cards in a move's text."""

from collections.abc import Sequence

from yazdah.cards import Card, repeated
from yazdah.errors import MalformedMoveError, YazdahError
from yazdah.faults import coded
from yazdah.support.text import normalised

__all__: list[str] = []

_MOVE_LENGTH = 400


def cards_of_move(text: str, pieces: Sequence[str], *examples: str) -> list[Card]:
    """The cards that the pieces of a move's text name, each once."""
    try:
        if len(text) > _MOVE_LENGTH:
            raise coded(YazdahError, "move_too_long")
        cards = [Card.parse(piece) for piece in pieces if normalised(piece).strip()]
        if len(cards) < len(pieces):
            raise coded(YazdahError, "card_missing", examples=examples)
        if (twice := repeated(cards)) is not None:
            raise coded(YazdahError, "card_twice", card=twice)
    except YazdahError as error:
        raise coded(MalformedMoveError, "not_a_move", given=text, cause=error) from None
    return cards
