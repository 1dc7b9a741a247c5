"""A round to and from its record: a deck, a real table's notes, or just its points."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from yazdah.cards import DECK, Card, parse_cards
from yazdah.core import Game, Round
from yazdah.core.dealing import Deck, check_deck
from yazdah.core.extras import HasRealTable
from yazdah.core.notes import Notes, PointsRound, Start
from yazdah.core.options import Options
from yazdah.core.scores import scores_after
from yazdah.errors import DealError, MoveError, YazdahError
from yazdah.faults import coded
from yazdah.lineup import NAME_COMPARED
from yazdah.record import RecordedRound
from yazdah.support.text import normalised, visible_part

__all__: list[str] = []

_MOST_ROUNDS = 2500
_NAMED_SEAT = re.compile(r" *+seat *+(\d) *+: *+(.*)", re.IGNORECASE)


class NextRound(NamedTuple):
    """The round after `previous`, which is None before the first."""

    game: Game
    options: Options
    names: tuple[str, ...]
    previous: Round | None

    @property
    def usual_leader(self) -> int | None:
        """None if that depends on what the last round's points do not tell."""
        if self.previous is None:
            return 0
        return self._real_table.leader_after(self.options, len(self.names), self.previous)

    def dealt(self, deck: Deck, leader: int | None) -> Round:
        if leader is None and not isinstance(self.game, HasRealTable):
            return self.game.deal(self.options, len(self.names), deck, self.previous)
        return self._real_table.dealt(self._start(leader), deck)

    def begun(self, recorded: RecordedRound) -> tuple[Deck, Round]:
        """Its deck, which is empty unless the record tells every card, and its state before any move."""
        leader = self._seat_of(recorded.leader)
        if recorded.deck is not None:
            return (deck := checked_deck(recorded.deck)), self.dealt(deck, leader)
        if recorded.points is not None:
            return (), self._counted(recorded.points, leader)
        return self._noted(recorded, leader)

    def recorded(
        self,
        deck: Deck | None,
        state: Round,
        moves: tuple[str, ...],
        covered: tuple[int, ...],
        hinted: tuple[int, ...],
    ) -> RecordedRound:
        """With no `deck`, as a real table writes it. The leader is named only if it is not the usual one."""
        if isinstance(state, PointsRound):
            leader = None if state.leader == self.any_leader() else state.leader
            return RecordedRound(None, (), leader=leader, points=state.points)
        is_usual = not isinstance(self.game, HasRealTable) or state.leader == self.usual_leader
        leader = None if is_usual else state.leader
        recorded = RecordedRound(None, moves, covered=covered, hinted=hinted, leader=leader)
        if deck is not None:
            return replace(recorded, deck=_spaced(deck))
        notes = self._real_table.notes_of(state)
        recorded = replace(recorded, hands=tuple(map(_spaced, notes.hands)) or None)
        if notes.pool is not None:
            return replace(recorded, pool=_spaced(notes.pool))
        # `shown` goes by seat, and so is replayed in another order.
        helped = {moves[number - 1] for number in hinted}
        hinted = tuple(number for number, move in enumerate(filter(None, notes.shown), 1) if move in helped)
        return replace(recorded, moves=(), covered=(), hinted=hinted, shown=tuple(notes.shown) or None)

    def _seat_of(self, leader: int | str | None) -> int | None:
        seats = range(len(self.names))
        if isinstance(leader, str):
            called = visible_part(leader[:NAME_COMPARED])
            named = [seat for seat in seats if visible_part(self.names[seat][:NAME_COMPARED]) == called]
            if len(named) == 1:
                return named[0]
        elif leader is None or leader in seats:
            return leader
        raise coded(DealError, "no_leader", key="leader", given=leader, high=seats[-1])

    def _noted(self, recorded: RecordedRound, leader: int | None) -> tuple[Deck, Round]:
        if recorded.pool is not None and not isinstance(self.game, HasRealTable):
            raise coded(DealError, "no_pool", game=self.game.name, title=self.game.title)
        for key, entries in (("shown", recorded.shown), ("hands", recorded.hands)):
            if entries is not None and len(entries) != len(self.names):
                raise coded(DealError, "seats_count", key=key, count=len(entries), players=len(self.names))
        notes = Notes(
            None if recorded.pool is None else _cards_under("pool", recorded.pool),
            recorded.moves,
            recorded.shown or (),
            [_cards_under("hands", hand) for hand in recorded.hands or ()],
        )
        return self._real_table.from_notes(self._start(leader), notes)

    def _counted(self, points: tuple[int, ...], leader: int | None) -> Round:
        start = self._start(self.any_leader() if leader is None else leader)
        # Cards end a match in time, but a tie in points could be written for ever.
        if start.number > _MOST_ROUNDS:
            raise coded(DealError, "too_many_rounds", high=_MOST_ROUNDS)
        if len(points) != len(start.scores):
            raise coded(DealError, "points_count", key="points", count=len(points), sides=len(start.scores))
        self._real_table.check_points(start, points)
        after = tuple(map(sum, zip(start.scores, points, strict=True)))
        winners = self._real_table.winners(start, after)
        return PointsRound(self.options, start.number, start.leader, start.scores, points, winners)

    def any_leader(self) -> int:
        """For a round that any leader fits: the usual one, or else the next seat."""
        usual = self.usual_leader
        return (self.previous.leader + 1) % len(self.names) if usual is None and self.previous else usual or 0

    @property
    def _real_table(self) -> HasRealTable:
        if not isinstance(self.game, HasRealTable):
            raise coded(DealError, "deck_only", game=self.game.name, title=self.game.title)
        return self.game

    def _start(self, leader: int | None) -> Start:
        leader = self.usual_leader if leader is None else leader
        if leader is None:
            raise coded(DealError, "leader_unknown", key="leader")
        if self.previous is None:
            sides = set(self.game.sides(self.options, len(self.names)))
            return Start(self.options, len(self.names), 1, leader, (0,) * len(sides))
        return Start(
            self.options, len(self.names), self.previous.number + 1, leader, scores_after(self.previous)
        )


def checked_deck(source: Sequence[Card] | str) -> Deck:
    try:
        cards = parse_cards(source) if isinstance(source, str) else source
    except YazdahError as error:
        raise coded(DealError, "in_deck", cause=error) from None
    deck = tuple(cards) if isinstance(cards, Iterable) else None
    if deck is None or not all(isinstance(card, Card) and 0 <= card < len(DECK) for card in deck):
        raise coded(DealError, "deck_type")
    check_deck(deck)
    return deck


def moves_of(recorded: RecordedRound) -> Iterator[tuple[str, str, int | None]]:
    """Each as it was written, without any seat that it names, and that seat."""
    yield from ((text, text, seat) for seat, text in enumerate(recorded.shown or ()) if text.strip())
    for move in recorded.moves:
        named = _NAMED_SEAT.fullmatch(normalised(move))
        yield (move, named[2], int(named[1])) if named else (move, move, None)


def tells_its_seat(state: Round, move: object, seat: int) -> bool:
    try:
        return len(state.to_act) == 1 or state.read_move(move)[0] == seat
    except MoveError:
        return False


def _spaced(cards: Deck) -> str:
    return " ".join(map(str, cards))


def _cards_under(key: str, text: str) -> tuple[Card, ...]:
    try:
        return parse_cards(text)
    except YazdahError as error:
        raise coded(DealError, "in_key", key=key, cause=error) from None
