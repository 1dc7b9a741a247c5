"""The figures of an arena run. A deal's games share their cards, so a deal is one observation."""

from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import Literal

from yazdah.support.unpickling import unpickled_by

__all__ = ["Estimate", "Forfeit", "Report", "Standing"]

_Z = NormalDist().inv_cdf(0.975)
_SMALL_T = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706)
# A pickle from before a field was added takes its default.
_growing = unpickled_by(lambda self, values: self.__init__(*values))


@dataclass(frozen=True, slots=True)
class Estimate:
    """A mean and its 95% interval. After a single deal, points have no interval and the ends are None."""

    mean: float
    low: float | None
    high: float | None


@_growing
@dataclass(frozen=True, slots=True)
class Standing:
    """One bot or team: its points, its `margin` over the mean opponent, and its share of `wins`."""

    bot: str
    points: Estimate
    margin: Estimate
    wins: Estimate
    margin_without_luck: Estimate | None = None
    """The margin less what the cards were worth, if that was asked for."""
    forfeits: int = 0
    """The games that it forfeited, those after its withdrawal included."""
    rating: Estimate | None = None
    """In a round robin. The difference of two ratings is the margin to expect between their bots."""
    rating_without_luck: Estimate | None = None


@dataclass(frozen=True, slots=True)
class Forfeit:
    """A bot hung or died, as `message` tells. `record`, `seat` and `rng_seed` are those of a `BotError`."""

    bot: str
    deal: int
    seat: int
    message: str
    record: str
    rng_seed: int
    withdrawn: bool = False
    """Whether this was one too many, so that the bot forfeits all its later games unasked."""


@_growing
@dataclass(frozen=True, slots=True)
class Report:
    """`deals` were played, each as several `games`. The standings are for one `unit`, in the bots' order."""

    game: str
    rules: str
    options: dict[str, bool | int | str]
    players: int
    seed: int
    unit: Literal["round", "match"]
    deals: int
    games: int
    standings: tuple[Standing, ...]
    forfeits: tuple[Forfeit, ...] = ()
    pairs: "tuple[Report, ...]" = ()
    """In a round robin: the report that each pair would have had alone."""


@dataclass(slots=True)
class Tally:
    """A running mean and sum of squared deviations, by Welford's method."""

    count: int = 0
    mean: float = 0.0
    squares: float = 0.0

    def add(self, value: float) -> None:
        self.count += 1
        step = value - self.mean
        self.mean += step / self.count
        self.squares += step * (value - self.mean)

    def estimate(self) -> Estimate:
        """With Student's interval."""
        if self.count < 2:
            return Estimate(self.mean, None, None)
        reach = _student(self.count - 1) * sqrt(self.squares / (self.count - 1) / self.count)
        return Estimate(self.mean, self.mean - reach, self.mean + reach)

    def share(self) -> Estimate:
        """With Agresti and Coull's two added wins and losses, so that a clean sweep is no certainty."""
        padded = Tally(self.count, self.mean, self.squares)
        for value in (0, 0, 1, 1):
            padded.add(value)
        reach = _Z * sqrt(padded.squares / (padded.count - 1) / padded.count)
        return Estimate(self.mean, max(padded.mean - reach, 0.0), min(padded.mean + reach, 1.0))


def _student(freedom: int) -> float:
    """The 97.5th percentile of Student's t; past the table, by its series in 1 / freedom."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    terms = (
        _Z,
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
        (79 * _Z**9 + 776 * _Z**7 + 1482 * _Z**5 - 1920 * _Z**3 - 945 * _Z) / 92160,
    )
    return float(sum(term / freedom**power for power, term in enumerate(terms)))
