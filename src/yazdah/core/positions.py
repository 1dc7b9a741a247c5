"""What a game provides so that it can advise on a position with no history."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, variance
from typing import Generic, Protocol, TypeVar, runtime_checkable

from yazdah.analysis import MoveValue, Reason, value_of
from yazdah.core.dealing import Deck
from yazdah.core.details import Detail, Details
from yazdah.core.options import Options
from yazdah.core.protocols import Move_co, MoveT, View_contra

__all__: list[str] = []

_Options = TypeVar("_Options", bound=Options, contravariant=True)
_LEAST_DOUBT = 0.001
_LEAST_WIN_LOSS = 0.01
_STANDARD_ERRORS = 2


@dataclass(frozen=True, slots=True)
class AdvisedMove(Generic[Move_co]):
    """`loss`, `error` and `chances` are as in a `MoveValue`. A move that is nearly best has no `reason`.

    Near a match's end, `winning` is the chance of winning it after this move: 1 only if that wins at once.
    """

    move: Move_co
    loss: float
    error: float
    chances: tuple[float, ...] = ()
    winning: float | None = None
    reason: Reason | None = None


@dataclass(frozen=True, slots=True)
class Advice(Generic[Move_co]):
    """The `moves`, least loss first. `assumed` has an entry for each detail that mattered and was not given.

    `best` is the move to play: the first, unless another is clearly likelier to win the match.
    `expected` is the round's margin with the first move. If the advice is `exact`, no loss is an estimate.
    """

    moves: tuple[AdvisedMove[Move_co], ...]
    best: Move_co
    expected: float
    exact: bool
    assumed: tuple[Reason, ...]


class GamePosition(Protocol[Move_co]):
    """A position that can arise. Seat 0, of side 0, is to act."""

    @property
    def held(self) -> Deck:
        """The hand from which the move is to be made."""

    def advice(self, rng: Random) -> Advice[Move_co]: ...


@runtime_checkable
class HasPositions(Protocol[_Options, View_contra, Move_co]):
    details: tuple[Detail, ...]
    """What a seat may know beside its hand."""

    def position(self, options: _Options, players: int, hand: Deck, given: Details) -> GamePosition[Move_co]:
        """Or a YazdahError that names the conflict. No card comes twice in what it is given."""

    def details_of(self, view: View_contra) -> tuple[int, Mapping[str, object]]:
        """The number of players, and all that this seat knows, with seats and sides counted from its own."""


def turned(by_side: Sequence[MoveT], own: int) -> tuple[MoveT, ...]:
    """With this side's entry first."""
    return (*by_side[own:], *by_side[:own])


def estimated(chance: float) -> float:
    """Never quite 0 or 1, since samples prove neither."""
    return min(1 - _LEAST_DOUBT, max(_LEAST_DOUBT, chance))


def move_to_play(richest: MoveT, wins: Sequence[MoveValue[MoveT]]) -> MoveT:
    """`wins` has the chance of winning that each move gives away, least first. Noise must not cost points."""
    own = value_of(richest, wins)
    return wins[0].move if own.loss >= max(_LEAST_WIN_LOSS, _STANDARD_ERRORS * own.error) else richest


def pooled(weighed: Sequence[Sequence[MoveValue[MoveT]]]) -> list[MoveValue[MoveT]]:
    """The same moves' values in several completions of a position, as one list with the best first.

    An error covers how much the completions disagree, as well as each one's own sampling.
    """
    by_move = {value.move: list[MoveValue[MoveT]]() for value in weighed[0]}
    for values in weighed:
        for value in values:
            by_move[value.move].append(value)
    best = min(by_move.values(), key=lambda found: sum(value.loss for value in found))

    def merged(move: MoveT, found: list[MoveValue[MoveT]]) -> MoveValue[MoveT]:
        pairs = list(zip(found, best, strict=True))
        gaps = [own.loss - rival.loss for own, rival in pairs]
        within = 0.0 if found is best else fmean(max(own.error, rival.error) ** 2 for own, rival in pairs)
        between = variance(gaps) if len(gaps) > 1 else 0.0
        chances = tuple(map(fmean, zip(*(value.chances for value in found), strict=True)))
        return MoveValue(move, max(0.0, fmean(gaps)), sqrt(max(within, between) / len(gaps)), chances)

    return sorted(map(merged, by_move, by_move.values()), key=lambda value: (value.loss, value.error))
