"""A Pasur view as JSON values; docs/wire.md lists the keys."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from functools import lru_cache
from typing import NotRequired, TypedDict

from yazdah.cards import Card, names_of
from yazdah.core.wire import SeatViewJson
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import PasurView, Play
from yazdah.games.pasur.scoring import Sur, clubs_in, count_pile

__all__: list[str] = []


class PasurPlayJson(TypedDict):
    seat: int
    move: str
    sur: NotRequired[Sur]


class PasurPileJson(TypedDict):
    cards: int
    clubs: int
    surs: int
    points: int


class PasurCountJson(TypedDict):
    clubs: int
    surs: int
    points: Mapping[str, int]
    total: int


class PasurLeftoversJson(TypedDict):
    side: int
    cards: Sequence[str]


class PasurRoundJson(TypedDict):
    opening: Sequence[str]
    pool: Sequence[str]
    plays: Sequence[PasurPlayJson]
    deal: int
    deals: int
    hand_sizes: Sequence[int]
    piles: Sequence[PasurPileJson]
    leftovers: PasurLeftoversJson | None
    count: Sequence[PasurCountJson] | None
    early: bool


class PasurStateJson(SeatViewJson):
    legal_moves: Sequence[str]


def describe_round(view: PasurView, first_play: int = 0) -> PasurRoundJson:
    piles = [_describe_pile(view.options, *held) for held in zip(view.piles, view.surs, strict=True)]
    count = [
        PasurCountJson(clubs=pile["clubs"], surs=pile["surs"], points=asdict(items), total=items.total)
        for pile, items in zip(piles, view.count or (), strict=False)
    ]
    leftovers = None
    if view.count and not view.early and view.last_taker is not None:
        leftovers = PasurLeftoversJson(side=view.last_taker, cards=names_of(view.leftovers))
    return {
        "opening": names_of(view.opening),
        "pool": names_of(view.pool),
        "plays": list(map(_describe_play, view.plays[first_play:])),
        "deal": view.deal,
        "deals": view.deals,
        "hand_sizes": view.hand_sizes,
        "piles": piles,
        "leftovers": leftovers,
        "count": count or None,
        "early": view.early,
    }


@lru_cache(maxsize=1 << 12)
def _describe_pile(options: PasurOptions, pile: tuple[Card, ...], surs: int) -> PasurPileJson:
    points = count_pile(options, pile).total
    return PasurPileJson(cards=len(pile), clubs=clubs_in(pile), surs=surs, points=points)


def _describe_play(play: Play) -> PasurPlayJson:
    described = PasurPlayJson(seat=play.seat, move=str(play.move))
    return {**described, "sur": play.sur} if play.sur else described


def describe_seat(view: PasurView | None) -> PasurStateJson:
    if view is None:
        return {"hand": [], "legal_moves": []}
    return {"hand": names_of(view.hand), "legal_moves": sorted(map(str, view.legal_moves()))}
