"""A Chor Voli view as JSON values; docs/wire.md lists the keys."""

from collections.abc import Sequence
from typing import TypedDict

from yazdah.cards import RANKS
from yazdah.core.wire import SeatViewJson
from yazdah.games.chorvoli.groups import Kind, kind_of
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []


class FourOfAKindJson(TypedDict):
    seat: int
    rank: str


class ShownGroupJson(TypedDict):
    seat: int
    cards: Sequence[str]
    kind: Kind | None


class ShowdownJson(TypedDict):
    leader: int
    winner: int
    shown: Sequence[ShownGroupJson]


class ChorVoliRoundJson(TypedDict):
    has_laid: Sequence[bool]
    four_of_a_kind: FourOfAKindJson | None
    showdowns: Sequence[ShowdownJson]


class ChorVoliStateJson(SeatViewJson):
    laid: str | None
    min_groups: int
    max_groups: int


def describe_round(view: ChorVoliView) -> ChorVoliRoundJson:
    four = view.four_of_a_kind
    return {
        "has_laid": view.has_laid,
        "four_of_a_kind": {"seat": four.seat, "rank": RANKS[four.rank - 1]} if four else None,
        "showdowns": [
            {
                "leader": showdown.leader,
                "winner": showdown.winner,
                "shown": [
                    {"seat": seat, "cards": list(map(str, group)), "kind": kind_of(group)}
                    for seat, group in showdown.shown
                ],
            }
            for showdown in view.showdowns
        ],
    }


def describe_seat(view: ChorVoliView | None) -> ChorVoliStateJson:
    counts = view.group_counts if view else ()
    return {
        "hand": list(map(str, view.hand)) if view else [],
        "laid": str(view.laid) if view and view.laid else None,
        "min_groups": min(counts, default=0),
        "max_groups": max(counts, default=0),
    }
