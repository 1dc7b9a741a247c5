"""What a side's cards were worth, whoever played them: a part of the luck that costs nothing to take out."""

from yazdah.cards import ACE, JACK, Card
from yazdah.games.pasur.rules import PasurRound
from yazdah.games.pasur.scoring import TEN_OF_DIAMONDS, TWO_OF_CLUBS

__all__: list[str] = []

# In points of margin, by least squares over 5,879 rounds between two bots.
_JACK, _ACE, _ROYAL, _CLUB, _TWO_OF_CLUBS, _TEN_OF_DIAMONDS = 2.3, 0.65, 0.45, 0.4, 1.25, 0.5


def fortunes(counted: PasurRound) -> tuple[float, ...]:
    """By side."""

    def worth(card: Card) -> float:
        by_rank = _ROYAL if card.rank > JACK else {JACK: _JACK, ACE: _ACE}.get(card.rank, 0)
        ten = _TEN_OF_DIAMONDS * bool(counted.options.ten_of_diamonds)
        return (
            by_rank
            + _CLUB * (card.suit == "C")
            + {TWO_OF_CLUBS: _TWO_OF_CLUBS, TEN_OF_DIAMONDS: ten}.get(card, 0)
        )

    found = [0.0] * len(counted.scores)
    for seat, move, _ in counted.plays:
        found[counted.sides[seat]] += worth(move.card)
    return tuple(found)
