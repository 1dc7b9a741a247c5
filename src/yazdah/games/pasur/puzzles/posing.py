"""A puzzle's position in a terminal."""

from yazdah.core.narration import counted, row
from yazdah.games.pasur.opening import HAND_SIZE
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import clubs_in

__all__: list[str] = []


def posed(view: PasurView) -> list[str]:
    (own,) = view.to_act
    other, earlier = 1 - own, (view.deal - 1) * HAND_SIZE * view.players
    names = {own: "you", other: "they"}
    plays = "; ".join(
        f"{names[seat]} played {move.card.pretty}" + (f" and took {row(move.taken)}" if move.taken else "")
        for seat, move, _ in view.plays[earlier:]
    )
    taker = "" if view.last_taker is None else f", and {names[view.last_taker]} took last"
    return [
        f"Deal {view.deal} of {view.deals}. They hold {counted(view.hand_sizes[other], 'card')}{taker}.",
        _pile(view, "Their", other),
        _pile(view, "Your", own),
        *[f"In this deal {plays}."] * bool(plays),
        f"Pool: {row(view.pool)}",
        f"Hand: {row(view.hand)}",
        "What do you play?",
    ]


def _pile(view: PasurView, whose: str, side: int) -> str:
    pile = sorted(view.piles[side])
    return f"{whose} pile ({counted(clubs_in(pile), 'club')}, {counted(view.surs[side], 'sur')}): {row(pile)}"
