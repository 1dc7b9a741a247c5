"""What a move takes and what it leaves for the next player, by the plain rules."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from random import Random

from yazdah.cards import JACK, Card
from yazdah.games.pasur.captures import moves_with
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import PasurRound, PasurView
from yazdah.games.pasur.scoring import after_sur, count_so_far

__all__: list[str] = []


# Guesses at one position share its pool.
_moves_with = lru_cache(maxsize=256)(moves_with)


@dataclass(frozen=True)
class Outcome:
    view: PasurView
    move: PasurMove

    @cached_property
    def after(self) -> PasurView:
        """A watcher's view."""
        return _played(self.view, self.move).view(None)

    @property
    def replies(self) -> list[PasurMove]:
        """The captures that the unseen cards could then make."""
        cards = self.view.unseen if self.after.to_act else ()
        return [reply for card in cards for reply in _moves_with(card, self.after.pool) if reply.taken]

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

    def takers_of(self, card: Card) -> set[Card]:
        return {reply.card for reply in self.replies if card in reply.taken}


def _played(view: PasurView, move: PasurMove) -> PasurRound:
    """Any state that fits the view will do: only its public part is read."""
    return view.sample(Random(0)).play(move)


def wins_match(view: PasurView, move: PasurMove) -> bool:
    """At once, by `early_finish`."""
    options, side = view.options, view.sides[view.to_act[0]]
    if not (options.early_finish and move.taken):
        return False
    # Mostly even a sur would be too little, which spares playing the move.
    most = count_so_far(options, (*view.piles[side], move.card, *move.taken), view.surs[side] + 1).total
    return view.scores[side] + most >= options.target and _played(view, move).early
