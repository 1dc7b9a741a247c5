"""A round of Pasur: its state, a seat's view of it, and a turn."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from operator import attrgetter
from random import Random
from typing import NamedTuple

from yazdah.cards import JACK, Card
from yazdah.core.dealing import Deck, hands_from, shuffled
from yazdah.core.notes import Start
from yazdah.core.protocols import Seen
from yazdah.core.scores import highest, scores_after
from yazdah.errors import AmbiguousMoveError, DealError, IllegalMoveError, MalformedMoveError
from yazdah.faults import coded
from yazdah.games.pasur.captures import moves_with, why_illegal
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, POOL_SIZE, pool_fault
from yazdah.games.pasur.options import PasurOptions, sides_of
from yazdah.games.pasur.picture import round_picture, view_picture
from yazdah.games.pasur.scoring import Count, Sur, after_sur, count_so_far, final_count

__all__ = ["PasurRound", "PasurView", "Play"]

Cards = tuple[Card, ...]


class Play(NamedTuple):
    """A move that was made. If it cleared the pool, `sur` says what came of that."""

    seat: int
    move: PasurMove
    sur: Sur | None


@dataclass(frozen=True, slots=True)
class _Seen:
    """What everyone at the table has seen. `scores`, `piles`, `surs` and `count` go by side."""

    options: PasurOptions
    players: int
    number: int
    leader: int
    scores: tuple[int, ...]
    opening: Cards
    plays: tuple[Play, ...]
    pool: Cards
    piles: tuple[Cards, ...]
    surs: tuple[int, ...]
    last_taker: int | None
    leftovers: Cards
    count: tuple[Count, ...] | None

    @property
    def sides(self) -> tuple[int, ...]:
        """The side of each seat."""
        return sides_of(self.options, self.players)

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.count else ((self.leader + len(self.plays)) % self.players,)

    @property
    def deals(self) -> int:
        """How many deals the round has."""
        _, size, plays = self.options._shape
        return -(-plays // (size * self.players))

    @property
    def deal(self) -> int:
        """The current deal, from 1; the last one that was dealt, once the round is counted."""
        made = len(self.plays) - 1 if self.count else len(self.plays)
        return made // (self.options._shape.hand_size * self.players) + 1

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        _, size, plays = self.options._shape
        earlier = (self.deal - 1) * size * self.players
        made, dealt = len(self.plays) - earlier, min(size, (plays - earlier) // self.players)
        places = ((seat - self.leader) % self.players for seat in range(self.players))
        return tuple(dealt - len(range(place, made, self.players)) for place in places)

    @property
    def points(self) -> tuple[int, ...] | None:
        """By side, once the round is counted."""
        return tuple(count.total for count in self.count) if self.count else None

    @property
    def early(self) -> bool:
        """Whether `early_finish` ended the round."""
        return self.count is not None and len(self.plays) < self.options._shape.plays


_seen = attrgetter(*(field.name for field in fields(_Seen)))


@dataclass(frozen=True, slots=True)
class PasurView(_Seen):
    """What one seat knows. A watcher's `seat` is None."""

    seat: int | None
    hand: Cards

    @property
    def unseen(self) -> Cards:
        """The cards in the other hands and the stock."""
        seen = {*self.hand, *self.opening, *(play.move.card for play in self.plays)}
        return tuple(card for card in self.options._shape.deck if card not in seen)

    def legal_moves(self) -> tuple[PasurMove, ...]:
        """Empty unless this seat is to act."""
        if self.seat not in self.to_act:
            return ()
        return tuple(move for card in self.hand for move in moves_with(card, self.pool))

    def sample(self, rng: Random) -> "PasurRound":
        """A full state that gives this view, with the unseen cards placed evenly at random."""
        unseen = shuffled(self.unseen, rng)
        hands = tuple(
            self.hand if seat == self.seat else tuple(sorted(unseen.pop() for _ in range(size)))
            for seat, size in enumerate(self.hand_sizes)
        )
        return PasurRound(*_seen(self), hands, tuple(unseen))  # type: ignore[call-arg]

    def _repr_html_(self) -> str:
        return view_picture(self, self.seat, self.hand)


@dataclass(frozen=True, slots=True)
class PasurRound(_Seen):
    """A round with every card known. Never hand one to a bot."""

    hands: tuple[Cards, ...]
    stock: Cards

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning side, if this round has ended the match."""
        return winners_with(self.options, scores_after(self)) if self.count else ()

    def view(self, seat: int | None) -> PasurView:
        return PasurView(*_seen(self), seat, () if seat is None else self.hands[seat])  # type: ignore[call-arg]

    def read_move(self, move: object, seat: int | None = None) -> tuple[int, PasurMove]:
        """The seat to act and the legal move meant. In text, a card alone stands for its one capture."""
        meant = PasurMove.parse(move) if isinstance(move, str) else move
        if not isinstance(meant, PasurMove) or {type(meant.card), *map(type, meant.taken)} != {Card}:
            raise coded(MalformedMoveError, "pasur.move_type", given=move)
        if not self.to_act:
            raise coded(IllegalMoveError, "round_over")
        (mover,) = self.to_act
        if seat not in (None, mover):
            raise coded(IllegalMoveError, "out_of_turn", mover=mover, seat=seat)
        if meant.card not in self.hands[mover]:
            raise coded(IllegalMoveError, "pasur.not_in_hand", card=meant.card, seat=mover)
        legal = moves_with(meant.card, self.pool)
        if isinstance(move, str) and not meant.taken:
            if len(legal) > 1:
                error = coded(AmbiguousMoveError, "pasur.several_captures", card=meant.card, moves=legal)
                error.moves = tuple(legal)
                raise error
            return mover, legal[0]
        if meant not in legal:
            raise why_illegal(meant, self.pool)
        return mover, meant

    def play(self, move: object, seat: int | None = None) -> "PasurRound":
        """The state after a move."""
        seat, move = self.read_move(move, seat)
        side = self.sides[seat]
        piles, surs, last_taker, sur = list(self.piles), self.surs, self.last_taker, None
        if move.taken:
            pool = tuple(card for card in self.pool if card not in move.taken)
            piles[side] += (move.card, *move.taken)
            last_taker = side
            if not pool and move.card.rank != JACK:
                surs, sur = after_sur(self.options, surs, side, self.scores[side], last_deal=not self.stock)
        else:
            pool = (*self.pool, move.card)

        kept = tuple(card for card in self.hands[seat] if card != move.card)
        hands, stock = (*self.hands[:seat], kept, *self.hands[seat + 1 :]), self.stock
        leftovers: Cards = ()
        count = None
        if not stock and not any(hands):
            if last_taker is not None:
                leftovers, pool = pool, ()
                piles[last_taker] += leftovers
            count = final_count(self.options, piles, surs)
        elif move.taken and self._has_enough(side, piles[side], surs[side]):
            count = tuple(count_so_far(self.options, *held) for held in zip(piles, surs, strict=True))
        elif not any(hands):
            size = min(self.options._shape.hand_size, len(stock) // self.players)
            hands, stock = hands_from(stock, size, self.players, self.leader), stock[size * self.players :]

        return PasurRound(
            options=self.options,
            players=self.players,
            number=self.number,
            leader=self.leader,
            scores=self.scores,
            opening=self.opening,
            plays=(*self.plays, Play(seat, move, sur)),
            pool=pool,
            piles=tuple(piles),
            surs=surs,
            last_taker=last_taker,
            leftovers=leftovers,
            count=count,
            hands=hands,
            stock=stock,
        )

    def _repr_html_(self) -> str:
        return round_picture(self, self.hands, self.stock)

    def _has_enough(self, side: int, pile: Cards, surs: int) -> bool:
        """Whether `early_finish` ends the match. Only the side that has just captured can have gained."""
        options = self.options
        return (
            options.early_finish
            and max(self.scores) < options.target
            and self.scores[side] + count_so_far(options, pile, surs).total >= options.target
        )


def winners_with(options: PasurOptions, scores: Sequence[int]) -> tuple[int, ...]:
    leading = highest(scores)
    return leading if len(leading) == 1 and max(scores) >= options.target else ()


def deal(options: PasurOptions, players: int, deck: Deck, previous: PasurRound | None) -> PasurRound:
    if previous is None:
        return dealt(Start(options, players, 1, 0, (0,) * len(set(sides_of(options, players)))), deck)
    leader = leader_after(options, players, previous)
    return dealt(Start(options, players, previous.number + 1, leader, scores_after(previous)), deck)


def leader_after(options: PasurOptions, players: int, previous: Seen) -> int:
    return (previous.leader + 1) % players


def dealt(start: Start[PasurOptions], deck: Deck) -> PasurRound:
    options, players, number, leader, scores = start
    held = HAND_SIZE * players
    pool = deck[held : held + POOL_SIZE]
    if fault := pool_fault(options, pool):
        raise coded(DealError, fault, cards=pool, option="opening", choice=options.opening)
    zeros = (0,) * len(scores)
    return PasurRound(
        options=options,
        players=players,
        number=number,
        leader=leader,
        scores=scores,
        opening=pool,
        plays=(),
        pool=pool,
        piles=((),) * len(zeros),
        surs=zeros,
        last_taker=None,
        leftovers=(),
        count=None,
        hands=hands_from(deck, HAND_SIZE, players, leader),
        stock=deck[held + POOL_SIZE :],
    )
