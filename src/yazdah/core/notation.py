"""Reading the cards in a move's text."""

from collections.abc import Sequence

from yazdah.cards import Card, repeated
from yazdah.errors import MalformedMoveError, YazdahError
from yazdah.support.text import quoted

__all__: list[str] = []

_MOVE_LENGTH = 400


def cards_of_move(text: str, pieces: Sequence[str], example: str) -> list[Card]:
    """The cards that the pieces of a move's text name, each once."""
    try:
        if len(text) > _MOVE_LENGTH:
            raise YazdahError("it is too long")
        cards = [Card.parse(piece) for piece in pieces if piece.strip()]
        if len(cards) < len(pieces):
            raise YazdahError(f"a card is missing (write moves like {example})")
        if (twice := repeated(cards)) is not None:
            raise YazdahError(f"it names {twice.pretty} twice")
    except YazdahError as error:
        raise MalformedMoveError(f"{quoted(text)} is not a move: {error}") from None
    return cards
