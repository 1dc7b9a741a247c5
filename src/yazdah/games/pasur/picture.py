"""Pasur in a notebook."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Protocol

from yazdah.cards import Card
from yazdah.core.narration import counted
from yazdah.core.pictures import Fan, Row, drawn, seat_label
from yazdah.core.protocols import Seen
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.scoring import Sur, clubs_in
from yazdah.support.text import listed

__all__: list[str] = []

_Cards = Sequence[Card]
_SURS = {None: "", "scored": ", a sur", "cancelled": ", cancelling a sur", "void": ", a void sur"}


class _Public(Seen, Protocol):
    """What a view and a round share. The rules import this module, so it cannot name their classes."""

    @property
    def deal(self) -> int: ...
    @property
    def deals(self) -> int: ...
    @property
    def sides(self) -> Sequence[int]: ...
    @property
    def hand_sizes(self) -> Sequence[int]: ...
    @property
    def plays(self) -> Sequence[tuple[int, PasurMove, Sur | None]]: ...
    @property
    def pool(self) -> _Cards: ...
    @property
    def piles(self) -> Sequence[_Cards]: ...
    @property
    def surs(self) -> Sequence[int]: ...


def view_picture(seen: _Public, seat: int | None, hand: _Cards) -> str:
    return drawn(_title(seen), _rows(seen, {} if seat is None else {seat: hand}, seat))


def round_picture(seen: _Public, hands: Sequence[_Cards], stock: _Cards) -> str:
    rows = list(_rows(seen, dict(enumerate(hands)), None))
    return drawn(_title(seen), [*rows, Row("Stock", "next card first", [Fan(stock)])] if stock else rows)


def _title(seen: _Public) -> str:
    stage = f"deal {seen.deal} of {seen.deals}" if seen.to_act else "counted"
    return f"Pasur, round {seen.number}, {stage}"


def _rows(seen: _Public, hands: Mapping[int, _Cards], viewer: int | None) -> Iterator[Row]:
    yield Row("Pool", fans=[_fan(seen.pool)])
    for seat, size in enumerate(seen.hand_sizes):
        fan = Fan(face_down=size) if size and seat not in hands else _fan(hands.get(seat, ()))
        yield Row(seat_label(seat, viewer), "to play" if seat in seen.to_act else "", [fan])
    if seen.plays:
        seat, move, sur = seen.plays[-1]
        taken = [Fan(move.taken, f"taken{_SURS[sur]}")] if move.taken else []
        yield Row("Last play", f"by seat {seat}", [Fan([move.card], "played"), *taken])
    for side, pile in enumerate(seen.piles):
        seats = [seat for seat, own in enumerate(seen.sides) if own == side]
        score = f"score {seen.scores[side]}" + (f" + {seen.points[side]}" if seen.points else "")
        note = f"{score}, {counted(clubs_in(pile), 'club')}, {counted(seen.surs[side], 'sur')}"
        yield Row(f"Pile of seat{'s' * (len(seats) > 1)} {listed(seats)}", note, [_fan(sorted(pile))])


def _fan(cards: _Cards) -> Fan:
    return Fan(cards, "" if cards else "empty")
