"""A round of Chor Voli: its state, a seat's view of it, and a move."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from operator import attrgetter
from random import Random
from typing import NamedTuple, cast

from yazdah.cards import ACE, DECK, Card, deck_without
from yazdah.core.dealing import Deck, hands_from, shuffled
from yazdah.core.notes import Start
from yazdah.core.protocols import Seen
from yazdah.core.scores import highest, scores_after
from yazdah.errors import IllegalMoveError, MalformedMoveError
from yazdah.faults import coded
from yazdah.games.chorvoli.arranging import groups_in, most_groups, splits
from yazdah.games.chorvoli.groups import check_group
from yazdah.games.chorvoli.notation import MOST_GROUPS, Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.picture import round_picture, view_picture
from yazdah.games.chorvoli.showdowns import Showdown, showdowns_of

__all__ = ["ChorVoliRound", "ChorVoliView", "FourOfAKind"]

PLAYERS = 4
HAND_SIZE = 13
Cards = tuple[Card, ...]


class FourOfAKind(NamedTuple):
    """The seat that was dealt the best four of a kind, and its rank (1 for aces)."""

    seat: int
    rank: int


@dataclass(frozen=True, slots=True)
class _Seen:
    """What everyone at the table has seen."""

    options: ChorVoliOptions
    number: int
    leader: int
    scores: tuple[int, ...]
    has_laid: tuple[bool, ...]
    four_of_a_kind: FourOfAKind | None
    showdowns: tuple[Showdown, ...]

    @property
    def to_act(self) -> tuple[int, ...]:
        return () if self.four_of_a_kind else tuple(s for s, laid in enumerate(self.has_laid) if not laid)

    @property
    def coins(self) -> tuple[int, ...]:
        """The seat that took each of the four coins; empty until the round is over."""
        if self.four_of_a_kind:
            return (self.four_of_a_kind.seat,) * PLAYERS
        return tuple(showdown.winner for showdown in self.showdowns)

    @property
    def points(self) -> tuple[int, ...] | None:
        """Coins won less the coin paid, by seat, once the round is over."""
        coins = self.coins
        return tuple(coins.count(seat) - 1 for seat in range(PLAYERS)) if coins else None


_seen = attrgetter(*(field.name for field in fields(_Seen)))


@dataclass(frozen=True, slots=True)
class ChorVoliView(_Seen):
    """What one seat knows: its hand, and its own move once `laid`. A watcher's `seat` is None."""

    seat: int | None
    hand: Cards
    laid: Arrangement | None

    @property
    def group_counts(self) -> range:
        """The numbers of groups that this seat may lay; empty unless it is to act."""
        if self.seat not in self.to_act:
            return range(0)
        most = most_groups(self.hand)
        return range(1 if self.options.fewer_groups else most, most + 1)

    def legal_moves(self) -> tuple[Arrangement, ...]:
        """Empty unless this seat is to act, and then some thousands long."""
        groups = groups_in(self.hand)
        return tuple(Arrangement(split) for size in self.group_counts for split in splits(groups, size))

    def sample(self, rng: Random) -> "ChorVoliRound":
        """A full state that gives this view. Hands are random, and so are groups that lie face down."""
        shown: list[list[Cards]] = [[] for _ in range(PLAYERS)]
        for showdown in self.showdowns:
            for seat, group in showdown.shown:
                shown[seat].append(group)
        known = [self.hand if seat == self.seat else sum(shown[seat], ()) for seat in range(PLAYERS)]
        if (four := self.four_of_a_kind) and four.seat != self.seat:
            known[four.seat] = tuple(card for card in DECK if card.rank == four.rank)
        unseen = list(deck_without(*known))
        while True:
            rest = shuffled(unseen, rng)
            hands = tuple(
                tuple(sorted([*cards, *(rest.pop() for _ in range(HAND_SIZE - len(cards)))]))
                for cards in known
            )
            if best_four_of_a_kind(hands) == self.four_of_a_kind and all(
                not groups or _enough_groups(self.options, hand, len(groups))
                for hand, groups in zip(hands, shown, strict=True)
            ):
                break
        moves = tuple(self._sampled_move(seat, hands[seat], shown[seat], rng) for seat in range(PLAYERS))
        return ChorVoliRound(*_seen(self), hands, moves)  # type: ignore[call-arg]

    def _repr_html_(self) -> str:
        return view_picture(self, self.seat, self.hand, self.laid)

    def _sampled_move(self, seat: int, hand: Cards, shown: list[Cards], rng: Random) -> Arrangement | None:
        if seat == self.seat:
            return self.laid
        if shown:
            return Arrangement(tuple(shown))
        if not self.has_laid[seat]:
            return None
        groups = groups_in(hand)
        rng.shuffle(groups)
        return Arrangement(next(splits(groups, most_groups(hand))))


@dataclass(frozen=True, slots=True)
class ChorVoliRound(_Seen):
    """A round with every card known. Never hand one to a bot."""

    hands: tuple[Cards, ...]
    moves: tuple[Arrangement | None, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats, if this round has ended the match."""
        return highest(scores_after(self)) if self.coins and self.number >= self.options.rounds else ()

    def view(self, seat: int | None) -> ChorVoliView:
        own = ((), None) if seat is None else (self.hands[seat], self.moves[seat])
        return ChorVoliView(*_seen(self), seat, *own)  # type: ignore[call-arg]

    def read_move(self, move: object, seat: int | None = None) -> tuple[int, Arrangement]:
        """The seat and the legal move meant. Without `seat`, the cards tell whose move it is."""
        meant = Arrangement.parse(move) if isinstance(move, str) else move
        if not isinstance(meant, Arrangement):
            raise coded(MalformedMoveError, "chorvoli.move_type", given=move)
        if not self.to_act:
            raise coded(IllegalMoveError, "chorvoli.four_of_a_kind" if self.four_of_a_kind else "round_over")
        if seat is None:
            seat = max(range(PLAYERS), key=lambda holder: len({*meant.cards} & {*self.hands[holder]}))
        if seat not in self.to_act:
            raise coded(IllegalMoveError, "chorvoli.has_laid", seat=seat)
        hand = self.hands[seat]
        if absent := [card for card in meant.cards if card not in hand]:
            raise coded(IllegalMoveError, "chorvoli.not_in_hand", cards=absent, seat=seat)
        for group in meant.groups:
            check_group(group)
        if not _enough_groups(self.options, hand, len(meant.groups)):
            raise coded(IllegalMoveError, "chorvoli.too_few", most=most_groups(hand), count=len(meant.groups))
        return seat, meant

    def play(self, move: object, seat: int | None = None) -> "ChorVoliRound":
        """The state after a move."""
        seat, move = self.read_move(move, seat)
        moves = (*self.moves[:seat], move, *self.moves[seat + 1 :])
        laid = [move for move in moves if move]
        return replace(
            self,
            moves=moves,
            has_laid=tuple(move is not None for move in moves),
            showdowns=showdowns_of(self.options, self.leader, laid) if len(laid) == PLAYERS else (),
        )

    def _repr_html_(self) -> str:
        return round_picture(self, self.hands, self.moves)


def _enough_groups(options: ChorVoliOptions, hand: Cards, laid: int) -> bool:
    return options.fewer_groups or laid == MOST_GROUPS or laid == most_groups(hand)


def best_four_of_a_kind(hands: Sequence[Cards]) -> FourOfAKind | None:
    """Among sorted hands."""
    fours = [
        FourOfAKind(seat, first.rank)
        for seat, hand in enumerate(hands)
        for first, fourth in zip(hand, hand[3:], strict=False)
        if first.rank == fourth.rank
    ]
    return max(fours, key=lambda four: (four.rank == ACE, four.rank), default=None)


def deal(options: ChorVoliOptions, players: int, deck: Deck, previous: ChorVoliRound | None) -> ChorVoliRound:
    if previous is None:
        return dealt(Start(options, players, 1, 0, (0,) * players), deck)
    leader = cast(int, leader_after(options, players, previous))
    return dealt(Start(options, players, previous.number + 1, leader, scores_after(previous)), deck)


def leader_after(options: ChorVoliOptions, players: int, previous: Seen) -> int | None:
    if not options.winner_deals:
        return (previous.leader + 1) % players
    if isinstance(previous, _Seen):
        return (previous.coins[-1] + 1) % players
    # Points tell who took the last coin only if one player took them all.
    points = previous.points or ()
    return (points.index(3) + 1) % players if sorted(points) == [-1, -1, -1, 3] else None


def dealt(start: Start[ChorVoliOptions], deck: Deck) -> ChorVoliRound:
    return holding(start, hands_from(deck, HAND_SIZE, start.players, start.leader))


def holding(start: Start[ChorVoliOptions], hands: tuple[Cards, ...]) -> ChorVoliRound:
    options, players, number, leader, scores = start
    return ChorVoliRound(
        options=options,
        number=number,
        leader=leader,
        scores=scores,
        has_laid=(False,) * players,
        four_of_a_kind=best_four_of_a_kind(hands),
        showdowns=(),
        hands=hands,
        moves=(None,) * players,
    )
