"""How a match's next round begins: from a deck, from a real table's notes, or as just its points."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from yazdah.cards import DECK, Card, parse_cards
from yazdah.core import Game, Round
from yazdah.core.dealing import Deck, check_deck
from yazdah.core.extras import HasRealTable
from yazdah.core.notes import Notes, PointsRound, Start
from yazdah.core.options import Options
from yazdah.core.scores import scores_after
from yazdah.errors import DealError, YazdahError
from yazdah.faults import coded
from yazdah.record import RecordedRound

__all__: list[str] = []

_MOST_ROUNDS = 2500


class NextRound(NamedTuple):
    """The round after `previous`, which is None before the first."""

    game: Game
    options: Options
    players: int
    previous: Round | None

    @property
    def usual_leader(self) -> int | None:
        """None if that depends on what the last round's points do not tell."""
        if self.previous is None:
            return 0
        return self._real_table.leader_after(self.options, self.players, self.previous)

    def dealt(self, deck: Deck, leader: int | None) -> Round:
        if leader is None and not isinstance(self.game, HasRealTable):
            return self.game.deal(self.options, self.players, deck, self.previous)
        return self._real_table.dealt(self._start(leader), deck)

    def noted(self, recorded: RecordedRound, leader: int | None) -> tuple[Deck, Round]:
        """The deck is empty unless the notes tell every card."""
        if recorded.pool is not None and not isinstance(self.game, HasRealTable):
            raise coded(DealError, "no_pool", game=self.game.name, title=self.game.title)
        for key, entries in (("shown", recorded.shown), ("hands", recorded.hands)):
            if entries is not None and len(entries) != self.players:
                raise coded(DealError, "seats_count", key=key, count=len(entries), players=self.players)
        notes = Notes(
            None if recorded.pool is None else _cards_under("pool", recorded.pool),
            recorded.moves,
            recorded.shown or (),
            [_cards_under("hands", hand) for hand in recorded.hands or ()],
        )
        return self._real_table.from_notes(self._start(leader), notes)

    def counted(self, points: tuple[int, ...], leader: int | None) -> Round:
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
        return (self.previous.leader + 1) % self.players if usual is None and self.previous else usual or 0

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
            sides = set(self.game.sides(self.options, self.players))
            return Start(self.options, self.players, 1, leader, (0,) * len(sides))
        return Start(
            self.options, self.players, self.previous.number + 1, leader, scores_after(self.previous)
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


def _cards_under(key: str, text: str) -> tuple[Card, ...]:
    try:
        return parse_cards(text)
    except YazdahError as error:
        raise coded(DealError, "in_key", key=key, cause=error) from None
