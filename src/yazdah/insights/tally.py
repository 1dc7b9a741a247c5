"""All that insights need of a player's moves, as a value that adds up and can be stored."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import zip_longest
from operator import add
from typing import Any, TypeVar

from yazdah.core.wire import ExampleJson

__all__: list[str] = []

# Where each band of loss begins, after the first. Stored tallies count by these, so they must not change.
BAND_EDGES = (0.005, 0.02, 0.05, 0.1, 0.2, 0.35, 0.5, 0.75, 1, 1.5, 2, 3, 5)
# Sums are kept to the review's own precision, so that the order of adding makes no difference.
_PLACES = 3
_Part = TypeVar("_Part")


@dataclass(frozen=True, slots=True)
class Habit:
    """The mistakes of one theme, their total `loss`, and the costliest as `example`."""

    code: str
    count: int
    loss: float
    example: ExampleJson

    def __add__(self, other: "Habit") -> "Habit":
        example = max(other.example, self.example, key=lambda example: example["loss"])
        return Habit(self.code, self.count + other.count, _sum(self.loss, other.loss), example)


@dataclass(frozen=True, slots=True)
class Luck:
    """Totals over so many `rounds`: `margin` is `cards`, less what `mistakes` cost, plus what `others` gave.

    `left_out` counts the rounds whose records lack the cards.
    """

    rounds: int = 0
    margin: float = 0.0
    mistakes: float = 0.0
    others: float = 0.0
    left_out: int = 0

    @property
    def cards(self) -> float:
        return _sum(self.margin + self.mistakes, -self.others)

    def __add__(self, other: "Luck") -> "Luck":
        return Luck(
            self.rounds + other.rounds,
            _sum(self.margin, other.margin),
            _sum(self.mistakes, other.mistakes),
            _sum(self.others, other.others),
            self.left_out + other.left_out,
        )


@dataclass(frozen=True, slots=True)
class Tally:
    """One player's figures in one game. `Tally()` is empty, and `Tally(matches=1)` counts a match.

    `bands` counts the moves by seating and by the size of their loss, and `engines` by what judged them.
    """

    matches: int = 0
    moves: int = 0
    loss: float = 0.0
    bands: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    engines: Mapping[str, int] = field(default_factory=dict)
    luck: Luck = Luck()
    habits: Mapping[str, Habit] = field(default_factory=dict)

    @property
    def mean_loss(self) -> float | None:
        return self.loss / self.moves if self.moves else None

    def __add__(self, other: "Tally") -> "Tally":
        """Of two examples that cost the same, `other`'s is kept."""
        return Tally(
            self.matches + other.matches,
            self.moves + other.moves,
            _sum(self.loss, other.loss),
            _merged(self.bands, other.bands, lambda *both: tuple(map(sum, zip_longest(*both, fillvalue=0)))),
            _merged(self.engines, other.engines, add),
            self.luck + other.luck,
            _merged(self.habits, other.habits, add),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "matches": self.matches,
            "moves": self.moves,
            "loss": self.loss,
            "bands": {seating: list(counts) for seating, counts in self.bands.items()},
            "engines": dict(self.engines),
            "luck": {key: getattr(self.luck, key) for key in Luck.__match_args__},
            "habits": {
                code: {"count": habit.count, "loss": habit.loss, "example": habit.example}
                for code, habit in self.habits.items()
            },
        }

    @staticmethod
    def from_json(keys: Mapping[str, Any]) -> "Tally":
        """A missing key is empty, and an unknown one is passed over."""
        return Tally(
            keys.get("matches", 0),
            keys.get("moves", 0),
            keys.get("loss", 0.0),
            {seating: tuple(counts) for seating, counts in keys.get("bands", {}).items()},
            dict(keys.get("engines", {})),
            Luck(**{key: value for key, value in keys.get("luck", {}).items() if key in Luck.__match_args__}),
            {
                code: Habit(code, habit["count"], habit["loss"], habit["example"])
                for code, habit in keys.get("habits", {}).items()
            },
        )


def seating_of(sides: Iterable[int]) -> str:
    """Each seat's side, as in "0101" for two teams."""
    return "".join(map(str, sides))


def banded(losses: Iterable[float]) -> tuple[int, ...]:
    counts = [0] * (len(BAND_EDGES) + 1)
    for loss in losses:
        counts[bisect_right(BAND_EDGES, rounded(loss))] += 1
    return tuple(counts)


def rounded(figure: float) -> float:
    # Adding 0.0 turns -0.0 into it.
    return round(figure, _PLACES) + 0.0


def _sum(first: float, second: float) -> float:
    return rounded(first + second)


def _merged(
    first: Mapping[str, _Part], second: Mapping[str, _Part], join: Callable[[_Part, _Part], _Part]
) -> dict[str, _Part]:
    return {
        **first,
        **{key: join(first[key], part) if key in first else part for key, part in second.items()},
    }
