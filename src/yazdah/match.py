"""One match of any game: its rounds, its scores and its log."""

import copy
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Literal, Self, cast, overload

from yazdah.cards import DECK, Card, parse_cards
from yazdah.core import HUMAN, Game, Round
from yazdah.core.dealing import Deck, check_deck
from yazdah.core.extras import HasPool
from yazdah.core.options import Options
from yazdah.core.pictures import Fan, Row, drawn
from yazdah.core.protocols import Move_co, View_co
from yazdah.core.scores import scores_after
from yazdah.errors import DealError, IllegalMoveError, MoveError, RecordError, SetupError, YazdahError
from yazdah.faults import coded
from yazdah.games import find_game, find_preset, standard_name
from yazdah.games.chorvoli import Arrangement, ChorVoliView
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.record import (
    Fairness,
    Record,
    RecordedRound,
    blank_name,
    format_record,
    parse_record,
    read_record,
)
from yazdah.support.files import replacing
from yazdah.support.text import normalised, unboxed
from yazdah.support.typevars import Unchecked

__all__ = ["LoggedRound", "Match"]

_Players = int | Sequence[str] | None
_Changes = Mapping[str, object] | None
_NAMED_SEAT = re.compile(r" *+seat *+(\d) *+: *+(.*)", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class LoggedRound:
    """A round's deck, its moves so far, and the state that they lead to, with every card known."""

    deck: Deck
    moves: tuple[object, ...]
    state: Round


class Match(Generic[View_co, Move_co]):
    """A match. `players` is their names or their number; `options` go on top of the preset `rules`."""

    # Who made each move that does not tell it, by the round's number and the move's index.
    _named_seats: Mapping[tuple[int, int], int] = {}
    # The moves that a bot made for a person, in the same way.
    _covered: frozenset[tuple[int, int]] = frozenset()
    _resigned: int | None = None
    # Whether it came from a record that names no rules.
    _rules_assumed = False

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
        self.players: tuple[str, ...] = _names(self._game, players)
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

    def deal(self, source: Random | Sequence[Card] | str) -> None:
        """Start the next round, from a shuffle or from a deck in the order of a record."""
        if self.over:
            raise coded(DealError, "deal_after_match")
        if self.to_act:
            raise coded(DealError, "deal_too_soon", round=len(self._log))
        if isinstance(source, Random):
            source = self._game.shuffle(self.options, len(self.players), source)
        deck = _checked_deck(source)
        previous = self._log[-1].state if self._log else None
        self._log.append(
            LoggedRound(deck, (), self._game.deal(self.options, len(self.players), deck, previous))
        )

    def play(self, move: Move_co | str, seat: int | None = None, *, covered: bool = False) -> Move_co:
        """Make a move, or its text, and return it in full. With `seat`, no other seat's move is accepted.

        A `covered` move is one that a bot made for a person.
        """
        seat = self._checked_seat(seat)
        if self.over or not self._log:
            raise coded(IllegalMoveError, "match_over" if self.over else "not_dealt")
        logged = self._log[-1]
        mover, meant = logged.state.read_move(move, seat)
        if seat is not None and not _tells_its_seat(logged.state, meant, mover):
            self._named_seats = {**self._named_seats, (len(self._log), len(logged.moves)): mover}
        if covered:
            self._covered |= {(len(self._log), len(logged.moves))}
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
        twin = copy.copy(self)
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
        picture = getattr(self.view(None), "_repr_html_", None) if self._log else None
        return drawn(f"A match of {self._game.title}, {self.rules}", rows) + (picture() if picture else "")

    def _checked_seat(self, seat: int | None) -> int | None:
        if seat is None:
            return None
        number = seat if type(seat) is int else unboxed(seat)
        if not (isinstance(number, int) and 0 <= number < len(self.players)):
            raise coded(SetupError, "no_seat", given=number, high=len(self.players) - 1)
        return int(number)


def _names(game: Game, given: _Players) -> tuple[str, ...]:
    players = game.seat_counts[0] if given is None else unboxed(given)
    if isinstance(players, str) or not isinstance(players, int | Sequence):
        raise coded(SetupError, "players_type", given=players)
    count = int(players) if isinstance(players, int) else len(players)
    if count not in game.seat_counts:
        raise coded(
            SetupError, "player_count", game=game.name, title=game.title, counts=game.seat_counts, given=count
        )
    if isinstance(players, int):
        return tuple(f"Player {seat + 1}" for seat in range(count))
    for name in players:
        # A lone surrogate could never be saved.
        if not isinstance(name, str) or re.search("[\ud800-\udfff]", name):
            raise coded(SetupError, "name_type", given=name)
    return tuple(players)


def _tells_its_seat(state: Round, move: object, seat: int) -> bool:
    try:
        return len(state.to_act) == 1 or state.read_move(move)[0] == seat
    except MoveError:
        return False


def _checked_deck(source: Sequence[Card] | str) -> Deck:
    try:
        cards = parse_cards(source) if isinstance(source, str) else source
    except YazdahError as error:
        raise coded(DealError, "in_deck", cause=error) from None
    deck = tuple(cards) if isinstance(cards, Iterable) else None
    if deck is None or not all(isinstance(card, Card) and 0 <= card < len(DECK) for card in deck):
        raise coded(DealError, "deck_type")
    check_deck(deck)
    return deck


def _written_moves(match: Match, number: int) -> Iterator[str]:
    for index, move in enumerate(match._log[number - 1].moves):
        seat = match._named_seats.get((number, index))
        yield str(move) if seat is None else f"seat {seat}: {move}"


def covered_in(match: Match, number: int) -> tuple[int, ...]:
    """The moves of a round, from 1, that a bot made for a person."""
    count = len(match._log[number - 1].moves)
    return tuple(index + 1 for index in range(count) if (number, index) in match._covered)


def record_of(match: Match) -> Record:
    preset = match._game.presets[match.rules].as_dict()
    return Record(
        game=match.game,
        rules=match.rules,
        players=match.players,
        seats=match.seats,
        options={name: value for name, value in match.options.as_dict().items() if value != preset[name]},
        rounds=tuple(
            RecordedRound(
                " ".join(map(str, logged.deck)),
                tuple(_written_moves(match, number)),
                covered=covered_in(match, number),
            )
            for number, logged in enumerate(match._log, 1)
        ),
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
    match.seats = record.seats and tuple(_occupant(match._game, typed) for typed in record.seats)
    match._fairness = record.fairness
    match._rules_assumed = record.rules_assumed
    return match


def _occupant(game: Game, typed: str) -> str:
    """A record may also name a bot that is not built in."""
    name = standard_name(game, typed)
    return name if name in (HUMAN, *game.levels) else typed


def deck_of(match: Match, recorded: RecordedRound) -> Deck:
    if recorded.deck is not None:
        return _checked_deck(recorded.deck)
    if not isinstance(game := match._game, HasPool):
        raise coded(DealError, "no_pool", game=game.name, title=game.title)
    return _checked_deck(
        game.recover_deck(len(match.players), parse_cards(recorded.pool or ""), recorded.moves)
    )


def replayed(record: Record) -> Match:
    match = unplayed(record)
    for number, recorded in enumerate(record.rounds, 1):
        try:
            match.deal(deck_of(match, recorded))
        except YazdahError as error:
            raise coded(RecordError, "in_round", round=number, cause=error) from None
        for count, move in enumerate(recorded.moves, 1):
            named = _NAMED_SEAT.fullmatch(normalised(move))
            text, seat = (named[2], int(named[1])) if named else (move, None)
            try:
                match.play(text, seat, covered=count in recorded.covered)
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
    again._named_seats = {key: seat for key, seat in match._named_seats.items() if key[0] < from_round}
    for number, logged in enumerate(match._log[from_round - 1 :], from_round):
        again.deal(logged.deck)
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
