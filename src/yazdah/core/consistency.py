"""What holds of a position in any game. One that was built by hand may break it, and kernels trust it."""

from collections.abc import Sequence
from numbers import Integral

from yazdah.cards import DECK, Card, repeated
from yazdah.core.protocols import Seen, View
from yazdah.errors import IllegalMoveError, YazdahError
from yazdah.faults import coded
from yazdah.support.text import quoted

__all__: list[str] = []

_CARDS = frozenset(DECK)
_MOST_POINTS = 10**6


def impossible(cause: str) -> YazdahError:
    return coded(YazdahError, "impossible_position", text=cause)


def check_to_act(view: View) -> None:
    if view.seat not in view.to_act:
        raise coded(IllegalMoveError, "not_to_act")


def check_table(seen: Seen, players: int, sides: int) -> None:
    if seen.leader not in range(players):
        raise impossible(f"the leader is {quoted(seen.leader)}, and seats run from 0 to {players - 1}")
    check_by_side("scores", seen.scores, sides)


def check_by_side(name: str, numbers: Sequence[int], sides: int) -> None:
    if len(numbers) != sides:
        raise impossible(f"{sides} sides have {len(numbers)} {name}")
    for number in numbers:
        if not isinstance(number, int | Integral) or abs(number) > _MOST_POINTS:
            raise impossible(f"no side's {name} can come to {quoted(number)}")


def check_cards(cards: Sequence[Card]) -> None:
    """Each is a card, and none comes twice."""
    if {*map(type, cards)} <= {Card} and len(_CARDS.intersection(cards)) == len(cards):
        return
    for card in cards:
        if type(card) is not Card:
            raise impossible(f"{quoted(card)} is not a Card")
        if card not in _CARDS:
            raise impossible(f"no card has the number {int(card)}")
    if twice := repeated(cards):
        raise impossible(f"it has {twice.pretty} twice")
