"""One match of any game: its rounds, its scores and its log."""

import datetime
import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, Self, cast, overload

from yazdah.cards import Card
from yazdah.core import Round
from yazdah.core.dealing import Deck
from yazdah.core.extras import HasRealTable
from yazdah.core.notes import PartlyKnown, PointsRound, knows_hand
from yazdah.core.options import Options
from yazdah.core.pictures import Fan, Row, drawn
from yazdah.core.protocols import Move_co, View_co
from yazdah.core.scores import scores_after
from yazdah.errors import DealError, IllegalMoveError, RecordError, SetupError, YazdahError
from yazdah.faults import coded
from yazdah.games import find_game, find_preset
from yazdah.games.chorvoli import Arrangement, ChorVoliView
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.lineup import occupant, player_names
from yazdah.record import (
    Fairness,
    Record,
    RecordedRound,
    blank_name,
    format_record,
    parse_record,
    read_record,
)
from yazdah.rounds import NextRound, checked_deck, moves_of, tells_its_seat
from yazdah.support.files import replacing
from yazdah.support.text import unboxed
from yazdah.support.typevars import Unchecked

__all__ = ["LoggedRound", "Match"]

_Players = int | Sequence[str] | None
_Changes = Mapping[str, object] | None


@dataclass(frozen=True, slots=True)
class LoggedRound:
    """A round's deck, its moves so far, and the state that they lead to, with every card known.

    From a real table, the deck is empty if not all of it is known, and the state has only what is.
    """

    deck: Deck
    moves: tuple[object, ...]
    state: Round


class Match(Generic[View_co, Move_co]):
    """A match. `players` is their names or their number; `options` go on top of the preset `rules`."""

    # Who made each move that does not tell it, by the round's number and the move's index.
    _named_seats: Mapping[tuple[int, int], int] = {}
    # The moves that a bot made for a person, in the same way.
    _covered: frozenset[tuple[int, int]] = frozenset()
    # Those made after a hint.
    _hinted: frozenset[tuple[int, int]] = frozenset()
    _resigned: int | None = None
    # Whether it came from a record that names no rules.
    _rules_assumed = False
    # The numbers of the rounds that were written down without a deck.
    _noted: frozenset[int] = frozenset()
    date: datetime.date | None = None

    @overload
    def __init__(
        self: "Match[PasurView, PasurMove]",
        game: Literal["pasur"],
        players: _Players = None,
        *,
        rules: str = "basic",
        options: _Changes = None,
    ) -> None: ...
    @overload
    def __init__(
        self: "Match[ChorVoliView, Arrangement]",
        game: Literal["chorvoli"],
        players: _Players = None,
        *,
        rules: str = "basic",
        options: _Changes = None,
    ) -> None: ...
    @overload
    def __init__(
        self, game: str, players: _Players = None, *, rules: str = "basic", options: _Changes = None
    ) -> None: ...
    def __init__(
        self, game: str, players: _Players = None, *, rules: str = "basic", options: _Changes = None
    ) -> None:
        self._game = find_game(game)
        self.game: str = self._game.name
        self.rules: str = find_preset(self._game, rules)
        self.options: Options = self._game.presets[self.rules].changed(options or {})
        self.players: tuple[str, ...] = player_names(self._game, players)
        self.sides: tuple[int, ...] = self._game.sides(self.options, len(self.players))
        self.seats: tuple[str, ...] | None = None
        self._fairness: Fairness | None = None
        self._log: list[LoggedRound] = []

    @property
    def log(self) -> tuple[LoggedRound, ...]:
        """Every round so far. It holds hidden cards: never hand it to a bot."""
        return tuple(self._log)

    @property
    def scores(self) -> tuple[int, ...]:
        """By side, from the counted rounds."""
        return scores_after(self._log[-1].state) if self._log else (0,) * len(set(self.sides))

    @property
    def rounds(self) -> tuple[tuple[int, ...], ...]:
        """The points by side of each counted round."""
        return tuple(points for logged in self._log if (points := logged.state.points))

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning sides; empty until the match is over."""
        if self._resigned is not None:
            return (1 - self.sides[self._resigned],)
        return self._log[-1].state.winners if self._log else ()

    @property
    def resigned(self) -> int | None:
        """The seat that gave the match up, if one did."""
        return self._resigned

    @property
    def over(self) -> bool:
        return bool(self.winners)

    @property
    def to_act(self) -> tuple[int, ...]:
        """The seats that may move; empty between rounds."""
        return self._log[-1].state.to_act if self._log and self._resigned is None else ()

    def view(self, seat: int | None) -> View_co:
        """What a seat knows of the latest round; with None, what a watcher knows."""
        seat = self._checked_seat(seat)
        if not self._log:
            raise coded(DealError, "not_dealt")
        return cast(View_co, self._log[-1].state.view(seat))

    def knows_hand(self, seat: int) -> bool:
        """Whether the seat has a view. A round from a real table may not tell its whole hand."""
        checked = self._checked_seat(seat)
        return bool(self._log) and (checked is None or knows_hand(self._log[-1].state, checked))

    def deal(self, source: Random | Sequence[Card] | str, *, leader: int | None = None) -> None:
        """Start the next round, from a shuffle or from a deck in the order of a record."""
        coming, leader = self._next_round(), self._checked_seat(leader)
        if isinstance(source, Random):
            source = self._game.shuffle(self.options, len(self.players), source)
            if leader is None and isinstance(coming.previous, PointsRound):
                leader = coming.any_leader()
        deck = checked_deck(source)
        self._log.append(LoggedRound(deck, (), coming.dealt(deck, leader)))

    def play(
        self, move: Move_co | str, seat: int | None = None, *, covered: bool = False, hinted: bool = False
    ) -> Move_co:
        """Make a move, or its text, and return it in full. With `seat`, no other seat's move is accepted.

        A `covered` move is one that a bot made for a person. A `hinted` one was made after a hint.
        """
        seat = self._checked_seat(seat)
        if self.over or not self._log:
            raise coded(IllegalMoveError, "match_over" if self.over else "not_dealt")
        logged = self._log[-1]
        mover, meant = logged.state.read_move(move, seat)
        place = (len(self._log), len(logged.moves))
        if seat is not None and not tells_its_seat(logged.state, meant, mover):
            self._named_seats = {**self._named_seats, place: mover}
        if covered:
            self._covered |= {place}
        if hinted:
            self._hinted |= {place}
        self._log[-1] = LoggedRound(logged.deck, (*logged.moves, meant), logged.state.play(meant, mover))
        return cast(Move_co, meant)

    def resign(self, seat: int) -> None:
        """End a two-sided match: the other side wins, and the scores stay as they are."""
        if (checked := self._checked_seat(seat)) is None:
            raise coded(SetupError, "who_resigns")
        if self.over:
            raise coded(IllegalMoveError, "match_over")
        if (sides := len(set(self.sides))) != 2:
            raise coded(IllegalMoveError, "cannot_resign", count=sides)
        self._resigned = checked

    def turns(self, rng: Random) -> Iterator[int]:
        """Yield the lowest seat to act until the match is over, dealing each round when it is due."""
        while not self.over:
            if self.to_act:
                yield self.to_act[0]
            else:
                self.deal(rng)

    def copy(self) -> Self:
        """A match that goes on from here by itself."""
        twin = object.__new__(type(self))
        vars(twin).update(vars(self))
        twin._log = self._log.copy()
        return twin

    def dumps(self) -> str:
        """The record as text."""
        return format_record(record_of(self))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the record. A failure raises OSError and leaves the file as it was."""
        with replacing(path) as scratch:
            scratch.write_bytes(self.dumps().encode())

    @staticmethod
    def loads(text: str) -> "Match[Unchecked, Unchecked]":
        """Replay a record's text."""
        return replayed(parse_record(text))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Match[Unchecked, Unchecked]":
        """Replay a record file."""
        try:
            return replayed(read_record(path))
        except RecordError as error:
            raise coded(RecordError, "in_file", file=os.fspath(path), cause=error) from None

    def __repr__(self) -> str:
        return f"<Match {self.game}, {self.rules}, round {len(self._log)}, scores {self.scores}>"

    def _repr_html_(self) -> str:
        """The scores, and what a watcher sees of the latest round."""
        rows = []
        for seat, (name, side) in enumerate(zip(self.players, self.sides, strict=True)):
            ending = ", wins" if side in self.winners else ", resigned" if seat == self._resigned else ""
            rows.append(Row(name, f"seat {seat}", [Fan(caption=f"score {self.scores[side]}{ending}")]))
        picture = getattr(self.view(None), "_repr_html_", None) if has_cards(self) else None
        return drawn(f"A match of {self._game.title}, {self.rules}", rows) + (picture() if picture else "")

    def _next_round(self) -> NextRound:
        if self.over:
            raise coded(DealError, "deal_after_match")
        if self.to_act:
            raise coded(DealError, "deal_too_soon", round=len(self._log))
        return self._round_at(len(self._log) + 1)

    def _round_at(self, number: int) -> NextRound:
        previous = self._log[number - 2].state if number > 1 else None
        return NextRound(self._game, self.options, self.players, previous)

    def _checked_seat(self, seat: int | None) -> int | None:
        if seat is None:
            return None
        number = seat if type(seat) is int else unboxed(seat)
        if not (isinstance(number, int) and 0 <= number < len(self.players)):
            raise coded(SetupError, "no_seat", given=number, high=len(self.players) - 1)
        return int(number)


def has_cards(match: Match, number: int = 0) -> bool:
    """Whether the round of this number, or else the latest, is more than its points."""
    return bool(match._log) and not isinstance(match._log[number - 1].state, PointsRound)


def known_hand(match: Match, seat: int) -> Deck:
    """All of the seat's hand, or as much as a round from a real table tells."""
    state = match._log[-1].state
    return state.held(seat) if isinstance(state, PartlyKnown) else state.view(seat).hand


def _written_moves(match: Match, number: int) -> Iterator[str]:
    for index, move in enumerate(match._log[number - 1].moves):
        seat = match._named_seats.get((number, index))
        yield str(move) if seat is None else f"seat {seat}: {move}"


def covered_in(match: Match, number: int) -> tuple[int, ...]:
    """The moves of a round, from 1, that a bot made for a person."""
    return _marked(match, number, match._covered)


def hinted_in(match: Match, number: int) -> tuple[int, ...]:
    """The moves of a round, from 1, that were made after a hint."""
    return _marked(match, number, match._hinted)


def _marked(match: Match, number: int, places: frozenset[tuple[int, int]]) -> tuple[int, ...]:
    count = len(match._log[number - 1].moves)
    return tuple(index + 1 for index in range(count) if (number, index) in places)


def _recorded(match: Match, number: int) -> RecordedRound:
    logged = match._log[number - 1]
    moves, covered = tuple(_written_moves(match, number)), covered_in(match, number)
    deck = None if number in match._noted else logged.deck
    return match._round_at(number).recorded(deck, logged.state, moves, covered, hinted_in(match, number))


def record_of(match: Match) -> Record:
    preset = match._game.presets[match.rules].as_dict()
    return Record(
        game=match.game,
        rules=match.rules,
        players=match.players,
        seats=match.seats,
        options={name: value for name, value in match.options.as_dict().items() if value != preset[name]},
        rounds=tuple(_recorded(match, number) for number in range(1, len(match._log) + 1)),
        date=match.date,
        fairness=match._fairness,
        resigned=match.resigned,
    )


def unplayed(record: Record) -> Match:
    """The match that a record sets up, before its first round."""
    try:
        match = Match(record.game, record.players, rules=record.rules, options=record.options)
    except SetupError as error:
        raise coded(RecordError, "in_setup", cause=error) from None
    if record.seats is not None and len(record.seats) != len(record.players):
        raise coded(
            RecordError, "seats_count", key="seats", count=len(record.seats), players=len(record.players)
        )
    match.seats = record.seats and tuple(occupant(match._game, typed) for typed in record.seats)
    match._fairness, match.date = record.fairness, record.date
    match._rules_assumed = record.rules_assumed
    return match


def _begin(match: Match, recorded: RecordedRound) -> None:
    deck, first = match._next_round().begun(recorded)
    match._log.append(LoggedRound(deck, (), first))
    if recorded.deck is None:
        match._noted |= {len(match._log)}


def replayed(record: Record) -> Match:
    match = unplayed(record)
    for number, recorded in enumerate(record.rounds, 1):
        try:
            _begin(match, recorded)
        except YazdahError as error:
            raise coded(RecordError, "in_round", round=number, cause=error) from None
        for count, (move, text, seat) in enumerate(moves_of(recorded), 1):
            try:
                match.play(text, seat, covered=count in recorded.covered, hinted=count in recorded.hinted)
            except YazdahError as error:
                raise coded(
                    RecordError, "at_move", round=number, move=count, given=move, cause=error
                ) from None
    if record.resigned is not None:
        try:
            match.resign(record.resigned)
        except YazdahError as error:
            raise coded(RecordError, "in_key", key="resigned", cause=error) from None
    if (blank := blank_name(record)) and record_of(match).rounds != record.rounds:
        raise blank
    return match


def steps_of(match: Match, from_round: int = 1) -> Iterator[tuple[Match, int | None]]:
    """The match again, after each deal (with None) and each move (with its seat). One copy moves along."""
    again = match.copy()
    del again._log[from_round - 1 :]
    again._resigned = None
    again._noted = frozenset(number for number in match._noted if number < from_round)
    again._named_seats = {key: seat for key, seat in match._named_seats.items() if key[0] < from_round}
    for number, logged in enumerate(match._log[from_round - 1 :], from_round):
        if number in match._noted:
            # With all the moves, since a later one tells what was held before.
            _begin(again, _recorded(match, number))
        else:
            again.deal(
                logged.deck, leader=logged.state.leader if isinstance(match._game, HasRealTable) else None
            )
        yield again, None
        for index, move in enumerate(logged.moves):
            seat, _ = again._log[-1].state.read_move(move, match._named_seats.get((number, index)))
            again.play(move, seat)
            yield again, seat


def seat_to_act(match: Match) -> int:
    """The lowest one, for whatever needs a position with a move to make."""
    if not match.to_act:
        raise coded(YazdahError, "nobody_after_match" if match.over else "nobody_between_rounds")
    return match.to_act[0]
