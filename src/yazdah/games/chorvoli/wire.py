"""A Chor Voli view as JSON values; docs/wire.md lists the keys."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from yazdah.cards import RANKS
from yazdah.core.wire import SeatViewJson
from yazdah.games.chorvoli.grounds import Rule, grounds_of
from yazdah.games.chorvoli.groups import Kind, kind_of
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import ChorVoliView
from yazdah.games.chorvoli.showdowns import Showdown

__all__: list[str] = []


class FourOfAKindJson(TypedDict):
    seat: int
    rank: str


class ShownGroupJson(TypedDict):
    seat: int
    cards: Sequence[str]
    kind: Kind | None


class GroundsJson(TypedDict):
    rule: Rule
    rival: int | None


class ShowdownJson(TypedDict):
    leader: int
    winner: int
    shown: Sequence[ShownGroupJson]
    # A review that an older release stored has none.
    grounds: NotRequired[GroundsJson]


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
        "showdowns": [_describe_showdown(showdown, view.options) for showdown in view.showdowns],
    }


def _describe_showdown(showdown: Showdown, options: ChorVoliOptions) -> ShowdownJson:
    rule, rival = grounds_of(showdown, options)
    return {
        "leader": showdown.leader,
        "winner": showdown.winner,
        "shown": [
            {"seat": seat, "cards": list(map(str, group)), "kind": kind_of(group)}
            for seat, group in showdown.shown
        ],
        "grounds": {"rule": rule, "rival": rival},
    }


def describe_seat(view: ChorVoliView | None) -> ChorVoliStateJson:
    counts = view.group_counts if view else ()
    return {
        "hand": list(map(str, view.hand)) if view else [],
        "laid": str(view.laid) if view and view.laid else None,
        "min_groups": min(counts, default=0),
        "max_groups": max(counts, default=0),
    }
