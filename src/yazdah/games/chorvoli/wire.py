"""A Chor Voli view as JSON values; docs/wire.md lists the keys."""

from typing import Any

from yazdah.cards import RANKS
from yazdah.games.chorvoli.groups import kind_of
from yazdah.games.chorvoli.rules import ChorVoliView

__all__: list[str] = []


def describe_round(view: ChorVoliView) -> dict[str, Any]:
    four = view.four_of_a_kind
    return {
        "has_laid": view.has_laid,
        "four_of_a_kind": four and {"seat": four.seat, "rank": RANKS[four.rank - 1]},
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


def describe_seat(view: ChorVoliView | None) -> dict[str, Any]:
    counts = view.group_counts if view else ()
    return {
        "hand": list(map(str, view.hand)) if view else [],
        "laid": str(view.laid) if view and view.laid else None,
        "min_groups": min(counts, default=0),
        "max_groups": max(counts, default=0),
    }
