"""A Pasur view as JSON values; docs/wire.md lists the keys."""

from dataclasses import asdict
from functools import lru_cache
from typing import Any

from yazdah.games.pasur.rules import PasurView, Play
from yazdah.games.pasur.scoring import clubs_in, count_pile

__all__: list[str] = []


def describe_round(view: PasurView) -> dict[str, Any]:
    piles = [
        {
            "cards": len(pile),
            "clubs": clubs_in(pile),
            "surs": surs,
            "points": count_pile(view.options, pile).total,
        }
        for pile, surs in zip(view.piles, view.surs, strict=True)
    ]
    count = view.count and [
        {"clubs": pile["clubs"], "surs": pile["surs"], "points": asdict(items), "total": items.total}
        for pile, items in zip(piles, view.count, strict=True)
    ]
    last_card_played = view.count and not view.early
    leftovers = {"side": view.last_taker, "cards": list(map(str, view.leftovers))}
    return {
        "opening": list(map(str, view.opening)),
        "pool": list(map(str, view.pool)),
        "plays": list(map(_describe_play, view.plays)),
        "deal": view.deal,
        "deals": view.deals,
        "hand_sizes": view.hand_sizes,
        "piles": piles,
        "leftovers": leftovers if last_card_played else None,
        "count": count,
        "early": view.early,
    }


# Every state repeats the round's plays, so all but the newest have been described before.
@lru_cache(maxsize=1 << 14)
def _describe_play(play: Play) -> dict[str, Any]:
    return {"seat": play.seat, "move": str(play.move), **({"sur": play.sur} if play.sur else {})}


def describe_seat(view: PasurView | None) -> dict[str, Any]:
    if view is None:
        return {"hand": [], "legal_moves": []}
    return {"hand": list(map(str, view.hand)), "legal_moves": sorted(map(str, view.legal_moves()))}
