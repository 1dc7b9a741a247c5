"""Chor Voli as it is written down at a real table: the groups shown and any hands, or just the points."""

from collections.abc import Sequence
from dataclasses import dataclass

from yazdah.cards import deck_without, repeated
from yazdah.core.dealing import Deck
from yazdah.core.notes import Notes, PartlyKnown, Start, unknown_hand
from yazdah.core.scores import highest
from yazdah.errors import DealError, MoveError
from yazdah.faults import coded
from yazdah.games.chorvoli.notation import Arrangement
from yazdah.games.chorvoli.options import ChorVoliOptions
from yazdah.games.chorvoli.rules import (
    HAND_SIZE,
    PLAYERS,
    Cards,
    ChorVoliRound,
    ChorVoliView,
    _Seen,
    _seen,
    holding,
)

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class PartlyKnownRound(_Seen, PartlyKnown):
    """`known` has what is known of each seat's hand."""

    known: tuple[Cards, ...]
    moves: tuple[Arrangement | None, ...]

    @property
    def winners(self) -> tuple[int, ...]:
        return self._short_handed.winners

    def held(self, seat: int) -> Cards:
        return self.known[seat]

    def knows_hand(self, seat: int) -> bool:
        return len(self.known[seat]) == HAND_SIZE

    def view(self, seat: int | None) -> ChorVoliView:
        if seat is not None and not self.knows_hand(seat):
            raise unknown_hand(seat)
        return self._short_handed.view(seat)

    def read_move(self, move: object, seat: int | None = None) -> tuple[int, Arrangement]:
        return self._short_handed.read_move(move, seat)

    def play(self, move: object, seat: int | None = None) -> "PartlyKnownRound":
        return _partly_known(self._short_handed.play(move, seat))

    @property
    def _short_handed(self) -> ChorVoliRound:
        """What the rules refuse for part of a hand, they would refuse for all of it."""
        return ChorVoliRound(*_seen(self), self.known, self.moves)  # type: ignore[call-arg]


def _partly_known(state: ChorVoliRound) -> PartlyKnownRound:
    return PartlyKnownRound(*_seen(state), state.hands, state.moves)  # type: ignore[call-arg]


def from_notes(start: Start[ChorVoliOptions], notes: Notes) -> tuple[Deck, ChorVoliRound | PartlyKnownRound]:
    if notes.pool is not None:
        raise coded(DealError, "no_pool", game="chorvoli", title="Chor Voli")
    hands: list[Cards] = []
    for seat in range(PLAYERS):
        given = notes.hands[seat] if notes.hands else ()
        shown = _cards_shown(seat, notes.shown[seat]) if notes.shown else ()
        hand = (*given, *(card for card in shown if card not in given))
        if len(given) == HAND_SIZE < len(hand):
            raise coded(DealError, "chorvoli.not_in_hand", cards=hand[HAND_SIZE:], seat=seat)
        if len(hand) > HAND_SIZE:
            raise coded(DealError, "hand_too_large", seat=seat, count=len(hand), high=HAND_SIZE)
        if (twice := repeated(sum(hands, ()) + hand)) is not None:
            raise coded(DealError, "held_elsewhere", card=twice, seat=seat)
        hands.append(hand)
    short = [seat for seat, hand in enumerate(hands) if len(hand) < HAND_SIZE]
    if len(short) == 1:
        hands[short[0]] += deck_without(*hands)
    first = holding(start, tuple(tuple(sorted(hand)) for hand in hands))
    if len(short) > 1:
        return (), _partly_known(first)
    return sum(first.hands[start.leader :] + first.hands[: start.leader], ()), first


def notes_of(state: ChorVoliRound | PartlyKnownRound) -> Notes:
    known = state.hands if isinstance(state, ChorVoliRound) else state.known
    hands = [
        hand if not move or len(hand) > len(move.cards) else ()
        for hand, move in zip(known, state.moves, strict=True)
    ]
    shown = [str(move or "") for move in state.moves]
    return Notes(shown=() if state.four_of_a_kind else shown, hands=hands if any(hands) else ())


def check_points(start: Start[ChorVoliOptions], points: Sequence[int]) -> None:
    # A line may be a whole score so far.
    low, high = -start.options.rounds, (PLAYERS - 1) * start.options.rounds
    for value in points:
        if not low <= value <= high:
            raise coded(DealError, "points_range", key="points", low=low, high=high, given=value)
    if total := sum(points):
        raise coded(DealError, "chorvoli.points_sum", key="points", total=total)


def winners(start: Start[ChorVoliOptions], scores: Sequence[int]) -> tuple[int, ...]:
    return highest(scores) if start.number >= start.options.rounds else ()


def _cards_shown(seat: int, text: str) -> Cards:
    try:
        return Arrangement.parse(text).cards if text.strip() else ()
    except MoveError as error:
        raise coded(DealError, "in_seat", seat=seat, cause=error) from None
