"""Tricks in a terminal."""

from dataclasses import dataclass

from yazdah.games.tricks.rules import TricksView

from yazdah.cards import Card
from yazdah.core.narration import Names, chosen_place, numbered

__all__: list[str] = []


class TricksNarrator:
    help = "Follow suit if you can. The highest card of the suit led takes the trick."

    def opening(self, view: TricksView, names: Names) -> list[str]:
        return []

    def move(self, view: TricksView, names: Names, seat: int) -> list[str]:
        taken = [] if view.trick else [f"  {names[view.takers[-1]]} takes the trick"]
        return [f"  {names[seat]} plays {view.plays[-1][1].pretty}", *taken]

    def ending(self, view: TricksView, names: Names) -> list[str]:
        return []

    def describe(self, move: Card) -> str:
        return f"play {move.pretty}"

    def turn(self, view: TricksView, names: Names) -> "_Turn":
        return _Turn(view.legal_moves())


@dataclass
class _Turn:
    moves: tuple[Card, ...]

    def lines(self) -> list[str]:
        return numbered(card.pretty for card in self.moves)

    def answer(self, text: str) -> Card | str:
        place = chosen_place(text, len(self.moves))
        return text if place is None else self.moves[place]
