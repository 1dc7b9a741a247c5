"""Pasur as it is written down at a real table: the opening pool and the moves, or just the points."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from random import Random

from yazdah.cards import DECK, Card, deck_without, repeated
from yazdah.core.dealing import Deck
from yazdah.core.notes import Notes, PartlyKnown, Start, unknown_hand
from yazdah.core.scores import scores_after
from yazdah.errors import DealError, MoveError
from yazdah.faults import coded
from yazdah.games.pasur.notation import PasurMove
from yazdah.games.pasur.opening import HAND_SIZE, PLAYS_A_ROUND, POOL_SIZE
from yazdah.games.pasur.options import PasurOptions
from yazdah.games.pasur.rules import Cards, PasurRound, PasurView, _Seen, _seen, dealt, winners_with

__all__: list[str] = []

# Far over any target, since a line may be a whole score so far.
_MOST_POINTS = 9999


@dataclass(frozen=True, slots=True)
class PartlyKnownRound(_Seen, PartlyKnown):
    """`packets` has what is known of each hand as it was dealt: deal by deal, from the leader on."""

    packets: tuple[Cards, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return winners_with(self.options, scores_after(self)) if self.count else ()

    def held(self, seat: int) -> Cards:
        played = {play.move.card for play in self.plays}
        return tuple(sorted(set(self.packets[self._packet_of(seat)]) - played))

    def knows_hand(self, seat: int) -> bool:
        return len(self.packets[self._packet_of(seat)]) == HAND_SIZE

    def view(self, seat: int | None) -> PasurView:
        if seat is not None and not self.knows_hand(seat):
            raise unknown_hand(seat)
        return PasurView(*_seen(self), seat, () if seat is None else self.held(seat))  # type: ignore[call-arg]

    def read_move(self, move: object, seat: int | None = None) -> tuple[int, PasurMove]:
        return self._stand_in(move).read_move(move, seat)

    def play(self, move: object, seat: int | None = None) -> "PartlyKnownRound":
        after = self._stand_in(move).play(move, seat)
        mover, made, _ = after.plays[-1]
        packets = list(self.packets)
        if made.card not in packets[place := self._packet_of(mover)]:
            packets[place] += (made.card,)
        return PartlyKnownRound(*_seen(after), tuple(packets))  # type: ignore[call-arg]

    def _packet_of(self, seat: int) -> int:
        return (self.deal - 1) * self.players + (seat - self.leader) % self.players

    def _stand_in(self, move: object) -> PasurRound:
        """A full state in which to try the move. What comes of it in public is the same in any."""
        watched = self.view(None)
        if not self.to_act:
            return watched.sample(Random(0))
        (mover,) = self.to_act
        card = getattr(PasurMove.parse(move) if isinstance(move, str) else move, "card", None)
        free = sorted(deck_without(self.opening, *self.packets), key=lambda other: other != card)
        hand = (*self.held(mover), *free)[: self.hand_sizes[mover]]
        return replace(watched, seat=mover, hand=hand).sample(Random(0))


def from_notes(start: Start[PasurOptions], notes: Notes) -> tuple[Deck, PasurRound | PartlyKnownRound]:
    if notes.shown:
        raise coded(DealError, "pasur.no_shown", key="shown", other_key="moves")
    if notes.pool is None:
        raise coded(DealError, "key_missing", key="pool")
    if len(notes.pool) != POOL_SIZE:
        raise coded(DealError, "pasur.pool_size", count=len(notes.pool))
    if (twice := repeated(notes.pool)) is not None:
        raise coded(DealError, "pasur.was_in_pool", card=twice)
    packets = _packets(start, notes.pool, _cards_played(notes.pool, notes.moves), notes.hands)
    deck, first = _opened(start, notes.pool, packets)
    if start.options.early_finish and _goes_past_a_finish(first, notes.moves):
        uncalled = replace(start.options, early_finish=False)
        return deck, replace(first, options=uncalled)
    return deck, first


def notes_of(state: PasurRound | PartlyKnownRound) -> Notes:
    hands = state.hands if isinstance(state, PasurRound) else tuple(map(state.held, range(state.players)))
    # The last card of all needs no telling.
    worth_telling = any(hands) and len(state.plays) < PLAYS_A_ROUND - 1
    return Notes(state.opening, hands=hands if worth_telling else ())


def check_points(start: Start[PasurOptions], points: Sequence[int]) -> None:
    for value in points:
        if not 0 <= value <= _MOST_POINTS:
            raise coded(DealError, "points_range", key="points", low=0, high=_MOST_POINTS, given=value)


def winners(start: Start[PasurOptions], scores: Sequence[int]) -> tuple[int, ...]:
    return winners_with(start.options, scores)


def _cards_played(pool: Cards, moves: Sequence[str]) -> list[Card]:
    played: list[Card] = []
    for number, text in enumerate(moves, 1):
        try:
            move = PasurMove.parse(text)
            if move.card in played:
                raise coded(
                    DealError, "pasur.played_before", card=move.card, move=played.index(move.card) + 1
                )
            if move.card in pool:
                raise coded(DealError, "pasur.was_in_pool", card=move.card)
            if unplayed := [card for card in move.taken if card not in (*pool, *played)]:
                raise coded(DealError, "pasur.takes_unplayed", cards=unplayed)
        except (DealError, MoveError) as error:
            raise coded(DealError, "in_move", move=number, cause=error) from None
        played.append(move.card)
    return played


def _packets(
    start: Start[PasurOptions], pool: Cards, played: list[Card], hands: Sequence[Cards]
) -> list[Cards]:
    """Each player held the cards that they played in a deal."""
    players, size = start.players, HAND_SIZE * start.players
    packets = [
        tuple(played[first + place : first + size : players])
        for first in range(0, PLAYS_A_ROUND, size)
        for place in range(players)
    ]
    deal = min(len(played), PLAYS_A_ROUND - 1) // size
    for seat, hand in enumerate(hands):
        place = deal * players + (seat - start.leader) % players
        more = [card for card in hand if card not in packets[place]]
        if (twice := repeated([*pool, *sum(packets, ()), *more])) is not None:
            raise coded(DealError, "held_elsewhere", card=twice, seat=seat)
        packets[place] += tuple(more)
        if len(packets[place]) > HAND_SIZE:
            raise coded(DealError, "hand_too_large", seat=seat, count=len(packets[place]), high=HAND_SIZE)
    short = [place for place, packet in enumerate(packets) if len(packet) < HAND_SIZE]
    if len(short) == 1:
        packets[short[0]] += deck_without(pool, *packets)
    return packets


def _opened(
    start: Start[PasurOptions], pool: Cards, packets: list[Cards]
) -> tuple[Deck, PasurRound | PartlyKnownRound]:
    known, first_hands = sum(packets, ()), HAND_SIZE * start.players
    order = (*known, *deck_without(pool, known))
    deck = (*order[:first_hands], *pool, *order[first_hands:])
    first = dealt(start, deck)
    if len(known) + POOL_SIZE == len(DECK):
        return deck, first
    return (), PartlyKnownRound(*_seen(first), tuple(packets))  # type: ignore[call-arg]


def _goes_past_a_finish(state: PasurRound | PartlyKnownRound, moves: Sequence[str]) -> bool:
    # The match names a move that is at fault.
    with suppress(MoveError):
        for move in moves[:-1]:
            state = state.play(move)
            if state.early:
                return True
    return False
