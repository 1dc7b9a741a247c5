"""One match of any game: its rounds, its scores and its log."""

import copy
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import Generic, Literal, Self, cast, overload

from yazdah.cards import DECK, Card, parse_cards
from yazdah.core import Game, Round
from yazdah.core.dealing import Deck, check_deck
from yazdah.core.extras import HasPool
from yazdah.core.options import Options
from yazdah.core.protocols import Move_co, View_co
from yazdah.core.scores import scores_after
from yazdah.errors import DealError, IllegalMoveError, MoveError, RecordError, SetupError, YazdahError
from yazdah.games import find_game
from yazdah.games.chorvoli import Arrangement, ChorVoliView
from yazdah.games.pasur import PasurMove, PasurView
from yazdah.record import Fairness, Record, RecordedRound, format_record, parse_record, read_record
from yazdah.support.files import replacing
from yazdah.support.text import folded, listed, printable, quoted
from yazdah.support.typevars import Unchecked

__all__ = ["LoggedRound", "Match"]

_Players = int | Sequence[str] | None
_Changes = Mapping[str, object] | None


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
        presets = self._game.presets
        if not isinstance(rules, str) or folded(rules) not in presets:
            raise SetupError(f"unknown rules {quoted(rules)}; choose {listed(presets, 'or')}")
        self.game: str = self._game.name
        self.rules: str = folded(rules)
        self.options: Options = presets[self.rules].changed(options or {})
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
        self._check_seat(seat)
        if not self._log:
            raise DealError("nothing has been dealt yet")
        return cast(View_co, self._log[-1].state.view(seat))

    def deal(self, source: Random | Sequence[Card] | str) -> None:
        """Start the next round, from a shuffle or from a deck in the order of a record."""
        if self.over:
            raise DealError("the match is over, so no round can follow")
        if self.to_act:
            raise DealError(f"round {len(self._log)} is unfinished, so no round can follow")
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
        self._check_seat(seat)
        if self.over or not self._log:
            raise IllegalMoveError("the match is over" if self._log else "nothing has been dealt yet")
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
        if seat is None:
            raise SetupError("name the seat that resigns")
        self._check_seat(seat)
        if self.over:
            raise IllegalMoveError("the match is over")
        if (sides := len(set(self.sides))) != 2:
            raise IllegalMoveError(f"only a match of two sides can be resigned, and this has {sides}")
        self._resigned = int(seat)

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
            raise RecordError(f"{printable(os.fspath(path))}: {error}") from None

    def __repr__(self) -> str:
        return f"<Match {self.game}, {self.rules}, round {len(self._log)}, scores {self.scores}>"

    def _check_seat(self, seat: int | None) -> None:
        if seat is not None and not (isinstance(seat, Integral) and 0 <= seat < len(self.players)):
            raise SetupError(f"there is no seat {quoted(seat)}; seats run from 0 to {len(self.players) - 1}")


def _names(game: Game, players: _Players) -> tuple[str, ...]:
    if players is None:
        players = game.seat_counts[0]
    if isinstance(players, Integral):
        players = int(players)
    elif isinstance(players, str) or not isinstance(players, Sequence):
        raise SetupError(f"players must be a list of names or a number, not {quoted(players)}")
    count = players if isinstance(players, int) else len(players)
    if count not in game.seat_counts:
        raise SetupError(f"{game.title} is for {listed(game.seat_counts, 'or')} players, not {quoted(count)}")
    if isinstance(players, int):
        return tuple(f"Player {seat + 1}" for seat in range(count))
    for name in players:
        # A lone surrogate could never be saved.
        if not isinstance(name, str) or re.search("[\ud800-\udfff]", name):
            raise SetupError(f"a name must be valid text, not {quoted(name)}")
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
        raise DealError(f"in the deck, {error}") from None
    deck = tuple(cards) if isinstance(cards, Iterable) else None
    if deck is None or not all(isinstance(card, Card) and 0 <= card < len(DECK) for card in deck):
        raise DealError("deal from a random.Random, a text of cards, or a list of Card objects")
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
        raise RecordError(str(error)) from None
    if record.seats is not None and len(record.seats) != len(record.players):
        raise RecordError(f"seats has {len(record.seats)} entries for {len(record.players)} players")
    match.seats, match._fairness = record.seats, record.fairness
    match._rules_assumed = record.rules_assumed
    return match


def deck_of(match: Match, recorded: RecordedRound) -> Deck:
    if recorded.deck is not None:
        return _checked_deck(recorded.deck)
    if not isinstance(game := match._game, HasPool):
        raise DealError(f"{game.title} has no pool: give the deck")
    return _checked_deck(
        game.recover_deck(len(match.players), parse_cards(recorded.pool or ""), recorded.moves)
    )


def replayed(record: Record) -> Match:
    match = unplayed(record)
    for number, recorded in enumerate(record.rounds, 1):
        place = f"round {number}"
        try:
            match.deal(deck_of(match, recorded))
            for count, move in enumerate(recorded.moves, 1):
                place = f"round {number}, move {count} ({quoted(move)})"
                named = re.fullmatch(r"seat (\d): (.*)", move)
                text, seat = (named[2], int(named[1])) if named else (move, None)
                match.play(text, seat, covered=count in recorded.covered)
        except YazdahError as error:
            raise RecordError(f"{place}: {error}") from None
    if record.resigned is not None:
        try:
            match.resign(record.resigned)
        except YazdahError as error:
            raise RecordError(f"resigned: {error}") from None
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
        cause = "the match is over" if match.over else "the next round has not been dealt"
        raise YazdahError(f"nobody is to act: {cause}")
    return match.to_act[0]
