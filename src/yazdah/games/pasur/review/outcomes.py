"""What a move takes and what it leaves for the next player, by the plain rules."""

from dataclasses import dataclass
from math import comb
from random import Random

from yazdah.cards import JACK, Card
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.scoring import CLUBS_MAJORITY, after_sur, clubs_in

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class Outcome:
    """`after` is a watcher's view, and `replies` are the captures that the unseen cards could then make."""

    move: PasurMove
    after: PasurView
    replies: tuple[PasurMove, ...]

    @staticmethod
    def of(view: PasurView, move: PasurMove) -> "Outcome":
        after = _played(view, move).view(None)
        cards = view.unseen if after.to_act else ()
        replies = (reply for card in cards for reply in moves_with(card, after.pool) if reply.taken)
        return Outcome(move, after, tuple(replies))

    @property
    def won(self) -> tuple[Card, ...]:
        return (self.move.card, *self.move.taken) if self.move.taken else ()

    @property
    def makes_sur(self) -> bool:
        return self.after.plays[-1].sur in ("scored", "cancelled")

    def sur_cards(self) -> set[Card]:
        after = self.after
        clearing = {r.card for r in self.replies if r.card.rank != JACK and len(r.taken) == len(after.pool)}
        if not clearing:
            return set()
        side = after.sides[after.to_act[0]]
        _, sur = after_sur(after.options, after.surs, side, after.scores[side], after.deal == after.deals)
        return set() if sur == "void" else clearing

    def seventh_club_cards(self) -> set[Card]:
        held = sum(clubs_in(self.after.piles[self.after.sides[seat]]) for seat in self.after.to_act)
        return {r.card for r in self.replies if held < CLUBS_MAJORITY <= held + clubs_in((r.card, *r.taken))}

    def takers_of(self, card: Card) -> set[Card]:
        return {reply.card for reply in self.replies if card in reply.taken}

    @property
    def open_to_a_jack(self) -> list[Card]:
        return [card for card in self.after.pool if card.rank <= JACK]

    def chance_of(self, cards: int, unseen: int) -> float:
        """That the next player holds one of so many cards, were the unseen ones spread evenly."""
        held = min(unseen, sum(self.after.hand_sizes[seat] for seat in self.after.to_act))
        return 1 - comb(unseen - cards, held) / comb(unseen, held)


def _played(view: PasurView, move: PasurMove) -> PasurRound:
    """Any state that fits the view will do: only its public part is read."""
    return view.sample(Random(0)).play(move)


def wins_match(view: PasurView, move: PasurMove) -> bool:
    """At once, by `early_finish`."""
    return bool(view.options.early_finish and move.taken and _played(view, move).early)
