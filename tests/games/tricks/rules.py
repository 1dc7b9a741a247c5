"""Follow suit if you can. The highest card of the suit led takes the trick, for a point, and leads next."""

from dataclasses import dataclass, replace
from random import Random

from yazdah.games.tricks.options import TricksOptions

from yazdah.cards import Card, deck_without
from yazdah.core.dealing import Deck, hands_from, shuffled
from yazdah.core.notation import cards_of_move
from yazdah.core.scores import highest, scores_after
from yazdah.errors import IllegalMoveError

__all__: list[str] = []

Plays = tuple[tuple[int, Card], ...]


def taker(trick: Plays) -> int:
    return max(trick, key=lambda play: (play[1].suit == trick[0][1].suit, play[1].rank))[0]


@dataclass(frozen=True)
class _Seen:
    options: TricksOptions
    number: int
    leader: int
    scores: tuple[int, ...]
    plays: Plays

    @property
    def trick(self) -> Plays:
        """The unfinished one."""
        return self.plays[len(self.takers) * len(self.scores) :]

    @property
    def takers(self) -> list[int]:
        size = len(self.scores)
        return [taker(self.plays[end - size : end]) for end in range(size, len(self.plays) + 1, size)]

    @property
    def hand_sizes(self) -> list[int]:
        movers = [seat for seat, _ in self.plays]
        return [self.options.cards - movers.count(seat) for seat in range(len(self.scores))]

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.trick:
            return ((self.trick[-1][0] + 1) % len(self.scores),)
        return ([self.leader, *self.takers][-1],) if any(self.hand_sizes) else ()

    @property
    def points(self) -> tuple[int, ...] | None:
        return None if self.to_act else tuple(map(self.takers.count, range(len(self.scores))))

    def _seen(self) -> tuple[TricksOptions, int, int, tuple[int, ...], Plays]:
        return self.options, self.number, self.leader, self.scores, self.plays


@dataclass(frozen=True)
class TricksView(_Seen):
    seat: int | None
    hand: Deck

    def legal_moves(self) -> Deck:
        following = tuple(card for card in self.hand if self.trick and card.suit == self.trick[0][1].suit)
        return (following or self.hand) if self.seat in self.to_act else ()

    def sample(self, rng: Random) -> "TricksRound":
        unseen = shuffled(deck_without(self.hand, (card for _, card in self.plays)), rng)
        hands = tuple(
            self.hand if seat == self.seat else tuple(sorted(unseen.pop() for _ in range(size)))
            for seat, size in enumerate(self.hand_sizes)
        )
        return TricksRound(*self._seen(), hands)


@dataclass(frozen=True)
class TricksRound(_Seen):
    hands: tuple[Deck, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return highest(scores_after(self)) if self.points and self.number >= self.options.rounds else ()

    def view(self, seat: int | None) -> TricksView:
        return TricksView(*self._seen(), seat, () if seat is None else self.hands[seat])

    def read_move(self, move: object, seat: int | None = None) -> tuple[int, Card]:
        (card,) = cards_of_move(str(move), [str(move)], "4D")
        if not self.to_act:
            raise IllegalMoveError("the round is over")
        (mover,) = self.to_act
        if seat not in (None, mover):
            raise IllegalMoveError(f"it is seat {mover}'s turn, not seat {seat}'s")
        if card not in self.view(mover).legal_moves():
            raise IllegalMoveError(f"{card.pretty} is not in the hand, or does not follow suit")
        return mover, card

    def play(self, move: object, seat: int | None = None) -> "TricksRound":
        mover, played = self.read_move(move, seat)
        hands = tuple(tuple(card for card in hand if card != played) for hand in self.hands)
        return replace(self, plays=(*self.plays, (mover, played)), hands=hands)


def deal(options: TricksOptions, players: int, deck: Deck, previous: TricksRound | None) -> TricksRound:
    number, scores = (previous.number + 1, scores_after(previous)) if previous else (1, (0,) * players)
    leader = (number - 1) % players
    return TricksRound(options, number, leader, scores, (), hands_from(deck, options.cards, players, leader))
