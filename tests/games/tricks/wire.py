"""A view of Tricks as JSON values."""

from collections.abc import Sequence
from typing import TypedDict

from yazdah.games.tricks.rules import TricksView

from yazdah.core.wire import SeatViewJson

__all__: list[str] = []


class TricksPlayJson(TypedDict):
    seat: int
    move: str


class TricksRoundJson(TypedDict):
    plays: Sequence[TricksPlayJson]
    trick: Sequence[TricksPlayJson]
    takers: Sequence[int]
    hand_sizes: Sequence[int]


class TricksStateJson(SeatViewJson):
    legal_moves: Sequence[str]


def describe_round(view: TricksView) -> TricksRoundJson:
    plays = [TricksPlayJson(seat=seat, move=str(card)) for seat, card in view.plays]
    trick = plays[len(plays) - len(view.trick) :]
    return {"plays": plays, "trick": trick, "takers": view.takers, "hand_sizes": view.hand_sizes}


def describe_seat(view: TricksView | None) -> TricksStateJson:
    hand, moves = (view.hand, view.legal_moves()) if view else ((), ())
    return {"hand": list(map(str, hand)), "legal_moves": list(map(str, moves))}
