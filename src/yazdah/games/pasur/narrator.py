"""Pasur in a terminal."""

from yazdah.cards import JACK
from yazdah.core.narration import Names, chosen_place, counted, numbered, row, side_names
from yazdah.errors import IllegalMoveError
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE
from yazdah.games.pasur.rules import PasurView
from yazdah.games.pasur.scoring import Count, clubs_in

__all__: list[str] = []

_SURS = {
    None: "",
    "scored": ": a sur!",
    "cancelled": ": a sur, which cancels one of the other side's",
    "void": ": the pool is cleared, but this sur does not count",
}


class PasurNarrator:
    help = """\
Play one card. If it can capture, it must:
  ace to ten   takes number cards that make 11 together with it
  queen, king  takes one card of its own rank
  jack         takes all jacks and number cards
Clearing the pool with any card but a jack is a sur.
Most clubs score 7, the 2♣ 2, and each ace and jack 1; the house rules give the rest.
Type a choice's number, a card (7h, 10d), or a whole capture (5c x ac + as + 4d)."""

    def opening(self, view: PasurView, names: Names) -> list[str]:
        return [f"Deal 1 of {view.deals}. Pool: {row(view.opening)}"]

    def move(self, view: PasurView, names: Names, seat: int) -> list[str]:
        _, move, sur = view.plays[-1]
        deed = (
            f"plays {move.card.pretty} and takes {row(move.taken)}"
            if move.taken
            else f"lays {move.card.pretty}"
        )
        lines = [f"  {names[seat]} {deed}{_SURS[sur]}"]
        if view.to_act and len(view.plays) % (HAND_SIZE * view.players) == 0:
            lines.append(f"Deal {view.deal} of {view.deals}. Pool: {row(view.pool)}")
        return lines

    def ending(self, view: PasurView, names: Names) -> list[str]:
        sides = side_names(names, view.sides)
        lines = []
        if view.early:
            lines.append(f"  Per shodam! {names[view.plays[-1].seat]} has enough, so the round ends here.")
        elif view.leftovers and view.last_taker is not None:
            lines.append(f"  The leftovers go to {sides[view.last_taker]}: {row(view.leftovers)}")
        lines.append("Count")
        for side, count in enumerate(view.count or ()):
            items = _itemised(count, clubs_in(view.piles[side]), view.surs[side])
            lines.append(f"  {sides[side]}: {counted(count.total, 'point')} ({items})")
        return lines

    def describe(self, move: PasurMove) -> str:
        return f"{move.card.pretty} takes {row(move.taken)}" if move.taken else f"lay {move.card.pretty}"

    def turn(self, view: PasurView, names: Names) -> "_Turn":
        return _Turn(view, names)


class _Turn:
    def __init__(self, view: PasurView, names: Names) -> None:
        self._view = view
        self._names = names
        self._moves = view.legal_moves()

    def lines(self) -> list[str]:
        view = self._view
        piles = [
            f"  {name}: score {score}; took {counted(len(pile), 'card')}, "
            f"{counted(clubs_in(pile), 'club')}, {counted(surs, 'sur')}"
            for name, score, pile, surs in zip(
                side_names(self._names, view.sides), view.scores, view.piles, view.surs, strict=True
            )
        ]
        return [
            f"{self._names[view.to_act[0]]} to play, deal {view.deal} of {view.deals}",
            *piles,
            f"  Pool: {row(view.pool)}",
            f"  Hand: {row(view.hand)}",
            *numbered(map(self._choice, self._moves)),
        ]

    def answer(self, text: str) -> PasurMove | str:
        place = chosen_place(text, len(self._moves))
        if place is not None:
            return self._moves[place]
        card = PasurMove.parse(text).card
        if card not in self._view.hand:
            raise IllegalMoveError(f"{card.pretty} is not in your hand")
        return text

    def _choice(self, move: PasurMove) -> str:
        clears = move.taken and len(move.taken) == len(self._view.pool) and move.card.rank != JACK
        return PasurNarrator().describe(move) + (", clearing the pool" if clears else "")


def _itemised(count: Count, clubs: int, surs: int) -> str:
    items = {
        counted(count.aces, "ace"): count.aces,
        counted(count.jacks, "jack"): count.jacks,
        "2♣": count.two_of_clubs,
        "10♦": count.ten_of_diamonds,
        counted(surs, "sur"): count.surs,
    }
    scoring = [f"{points} for {item}" for item, points in items.items() if points]
    return ", ".join([f"{count.clubs} for {counted(clubs, 'club')}", *scoring])
