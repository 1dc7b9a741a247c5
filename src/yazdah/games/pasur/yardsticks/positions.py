"""What both players know of a deal, as a tree, and which of its cards play alike."""

from collections.abc import Iterable
from dataclasses import fields, replace
from functools import cache, cached_property
from operator import attrgetter

from yazdah.cards import DECK, Card
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView
from yazdah.games.pasur.scoring import CLUBS_MAJORITY, TEN_OF_DIAMONDS, TWO_OF_CLUBS, clubs_in
from yazdah.games.pasur.yardsticks.small import first_state

__all__: list[str] = []

# All but the seat and the hand.
_public = attrgetter(*(field.name for field in fields(PasurView)[:-2]))


class Position:
    """A public history within one deal. The hands and the stock of its `state` are stand-ins."""

    def __init__(self, state: PasurRound, before: "Position | None" = None) -> None:
        self.state, self.before = state, before
        self.left: int = before.left - 1 if before else sum(state.hand_sizes)
        self.ended = not self.left or not state.to_act
        self.mover = (state.leader + len(state.plays)) % 2
        self._next: dict[PasurMove, Position] = {}

    @property
    def move(self) -> PasurMove:
        """The one that led here."""
        return self.state.plays[-1].move

    @cached_property
    def public(self) -> PasurView:
        return self.state.view(None)

    def view(self, hand: Cards) -> PasurView:
        """The mover's, if this were its hand."""
        return PasurView(*_public(self.state), self.mover, hand)  # type: ignore[call-arg]

    def after(self, move: PasurMove) -> "Position":
        if (found := self._next.get(move)) is None:
            found = self._next[move] = Position(_forced(self.state, move), self)
        return found


def deal_start(view: PasurView) -> Position:
    """The position in which the view's deal began."""
    _, size, plays = view.options._shape
    state = first_state(view.options, DECK[:plays], view.opening, view.leader, view.scores, view.number)
    for play in view.plays[: 2 * size * (view.deal - 1)]:
        state = _forced(state, play.move)
    return Position(state)


def _forced(state: PasurRound, move: PasurMove) -> PasurRound:
    (seat,), hands = state.to_act, list(state.hands)
    if move.card not in hands[seat]:
        hands[seat] = (move.card, *hands[seat][1:])
        state = replace(state, hands=tuple(hands))
    return state.play(move)


def without(hand: Cards, card: Card) -> Cards:
    place = hand.index(card)
    return hand[:place] + hand[place + 1 :]


@cache
def _kinds(clubs: bool, ten: bool) -> tuple[int, ...]:
    special = {TWO_OF_CLUBS, *([TEN_OF_DIAMONDS] * ten), *(DECK[::4] * clubs)}
    return tuple(card if card in special else -card.rank for card in DECK)


class Kinds:
    """Sorts cards into those that play alike. Of a kind, the lowest cards stand for the others."""

    def __init__(self, view: PasurView, merged: bool) -> None:
        racing = max(map(clubs_in, view.piles)) < CLUBS_MAJORITY
        self._merged = merged
        self.of = _kinds(racing, view.options.ten_of_diamonds > 0) if merged else DECK

    def lowest(self, cards: Iterable[Card], among: Iterable[Card]) -> Cards:
        """The like of these cards, from `among`, which is in order."""
        wanted, found = [self.of[card] for card in cards], []
        for card in among:
            if self.of[card] in wanted:
                wanted.remove(self.of[card])
                found.append(card)
        return tuple(found)

    def standard(self, move: PasurMove, hand: Cards, pool: Cards) -> PasurMove:
        """The move that stands for all like this one."""
        if not self._merged:
            return move
        (card,) = self.lowest([move.card], hand)
        return PasurMove(card, move.taken and self.lowest(move.taken, sorted(pool)))

    def choices(self, position: Position, hand: Cards) -> list[PasurMove]:
        """The mover's moves that really differ."""
        moves = position.view(hand).legal_moves()
        return list(dict.fromkeys(self.standard(move, hand, position.state.pool) for move in moves))
