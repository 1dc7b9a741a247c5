"""Chor Voli in a notebook."""

from collections.abc import Mapping, Sequence
from typing import Protocol

from yazdah.cards import DECK, Card
from yazdah.core.pictures import Fan, Row, drawn, seat_label
from yazdah.core.protocols import Seen
from yazdah.games.chorvoli.groups import Group, kind_of
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.showdowns import Showdown

__all__: list[str] = []

# A seat's hand, and its move once it is made.
_Holding = tuple[Sequence[Card], Arrangement | None]


class _Public(Seen, Protocol):
    """What a view and a round share. The rules import this module, so it cannot name their classes."""

    @property
    def four_of_a_kind(self) -> tuple[int, int] | None: ...
    @property
    def showdowns(self) -> Sequence[Showdown]: ...


def view_picture(seen: _Public, seat: int | None, hand: Sequence[Card], laid: Arrangement | None) -> str:
    return _picture(seen, {} if seat is None else {seat: (hand, laid)}, seat)


def round_picture(seen: _Public, hands: Sequence[Sequence[Card]], moves: Sequence[Arrangement | None]) -> str:
    return _picture(seen, dict(enumerate(zip(hands, moves, strict=True))), None)


def _picture(seen: _Public, known: Mapping[int, _Holding], viewer: int | None) -> str:
    rows = (
        Row(seat_label(seat, viewer), _standing(seen, seat), _fans(seen, seat, known.get(seat)))
        for seat in range(len(seen.scores))
    )
    return drawn(f"Chor Voli, round {seen.number}, seat {seen.leader} leads", rows)


def _standing(seen: _Public, seat: int) -> str:
    score = f"score {seen.scores[seat]}"
    if seen.points:
        return f"{score} {'−' if seen.points[seat] < 0 else '+'} {abs(seen.points[seat])}"
    return f"{score}, {'to lay' if seat in seen.to_act else 'has laid'}"


def _fans(seen: _Public, seat: int, holding: _Holding | None) -> list[Fan]:
    hand, laid = holding or ((), None)
    fans = _shown(seen, seat) or [Fan(group, _kind(group)) for group in (laid.groups if laid else ())]
    out = {card for fan in fans for card in fan.cards}
    caption = "discarded" if fans and not seen.four_of_a_kind else ""
    if holding is None:
        return [*fans, Fan(caption=caption, face_down=len(DECK) // len(seen.scores) - len(out))]
    return [*fans, Fan([card for card in hand if card not in out], caption)]


def _shown(seen: _Public, seat: int) -> list[Fan]:
    """What the seat has turned up for everyone."""
    if seen.four_of_a_kind and seen.four_of_a_kind[0] == seat:
        return [Fan([card for card in DECK if card.rank == seen.four_of_a_kind[1]], "four of a kind")]
    return [
        Fan(group, "takes the coin" if showdown.winner == seat else _kind(group))
        for showdown in seen.showdowns
        for holder, group in showdown.shown
        if holder == seat
    ]


def _kind(group: Group) -> str:
    return str(kind_of(group)).replace("_", " ")
