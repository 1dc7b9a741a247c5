"""Rounds from a real table, of which only some cards are known, or none."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, NamedTuple, NoReturn

from yazdah.cards import Card
from yazdah.core.protocols import OptionsT, Seen
from yazdah.errors import DealError, IllegalMoveError
from yazdah.faults import coded

__all__: list[str] = []

Cards = tuple[Card, ...]


class Start(NamedTuple, Generic[OptionsT]):
    """All that a round begins with but its cards."""

    options: OptionsT
    players: int
    number: int
    leader: int
    scores: tuple[int, ...]


class Notes(NamedTuple):
    """What was written down in place of a deck. `shown` and `hands` go by seat, or are empty."""

    pool: Cards | None = None
    moves: Sequence[str] = ()
    shown: Sequence[str] = ()
    hands: Sequence[Cards] = ()


class PartlyKnown:
    """A round's state that lacks cards. It holds no stand-ins for them, and gives no view that needs one."""

    __slots__ = ()

    def held(self, seat: int) -> Cards:
        """The cards that the seat is known to hold."""
        raise NotImplementedError

    def knows_hand(self, seat: int) -> bool:
        """Whether those are all of them."""
        raise NotImplementedError


@dataclass(frozen=True, slots=True)
class PointsRound(PartlyKnown, Generic[OptionsT]):
    """A round of which only the points were kept. `leader` is the usual one, unless it was named."""

    options: OptionsT
    number: int
    leader: int
    scores: tuple[int, ...]
    points: tuple[int, ...]
    winners: tuple[int, ...]
    to_act: tuple[int, ...] = ()

    def held(self, seat: int) -> Cards:
        return ()

    def knows_hand(self, seat: int) -> bool:
        return False

    def view(self, seat: int | None) -> NoReturn:
        raise coded(DealError, "only_points", round=self.number)

    def read_move(self, move: object, seat: int | None = None) -> NoReturn:
        raise coded(IllegalMoveError, "round_over")

    play = read_move


def knows_hand(state: Seen, seat: int) -> bool:
    return not isinstance(state, PartlyKnown) or state.knows_hand(seat)


def unknown_hand(seat: int) -> DealError:
    return coded(DealError, "hand_unknown", seat=seat, key="hands")
