"""A player's skill after a match, by openskill's Thurstone-Mosteller model."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Literal, NamedTuple

from openskill.models import ThurstoneMostellerFull

from yazdah.server.skill.pools import Pool

__all__: list[str] = []

START, FLOOR = 1500, 400
NOISE = 200 * math.sqrt(2)
"""How far the result of one usual match strays. It is Elo's, and sets each pool's scale."""
PROVISIONAL_MATCHES = 10
_START_SIGMA, _DRIFT = 200, 10
_FAR = 3
"""In standard deviations."""

Ending = Literal["won", "lost", "neither", "gave_up", "walkover"]


@dataclass(frozen=True, slots=True)
class Skill:
    """`mu` and `sigma` are the estimate. `rating` follows it, but never down on a win, nor up on a loss."""

    mu: float = START
    sigma: float = _START_SIGMA
    rating: int = START
    matches: int = 0

    @property
    def provisional(self) -> bool:
        return self.matches < PROVISIONAL_MATCHES or abs(self.rating - self.mu) > _FAR * self.sigma


class Company(NamedTuple):
    partners: Sequence[Skill]
    rivals: Sequence[Sequence[Skill]]
    """By side."""


def anchored(pool: Pool, level: str) -> Skill:
    return Skill(pool.anchors[level], 0, pool.anchors[level])


def after_rounds(pool: Pool, own: Skill, company: Company, margins: Sequence[float]) -> Skill:
    """The estimate alone. To win by a margin is to draw with someone that much stronger.

    openskill's own `margin` is not used: it makes an even match's update the same at any score.
    """
    if not margins:
        return own
    if pool.by_par:
        company = Company((), [[anchored(pool, list(pool.anchors)[-1])]])
    noise = NOISE * math.sqrt(pool.rounds / len(margins))
    expected = own.mu + sum(partner.mu for partner in company.partners) - _mean_rival(company).mu
    # One wild match must not undo many ordinary ones.
    reach = _FAR * math.hypot(noise, own.sigma)
    handicap = min(max(pool.scale * fmean(margins), expected - reach), expected + reach)
    return _rated(own, company, [1, 1], noise, handicap)


def after_match(pool: Pool, own: Skill, company: Company, margins: Sequence[float], ending: Ending) -> Skill:
    """Giving up is a plain loss, or the score so far if that is worse: it never beats playing on."""
    skill = after_rounds(pool, own, company, margins)
    if ending in ("gave_up", "walkover"):
        worse = ending == "gave_up"
        plain = _rated(own, company, [2, 1] if worse else [1, 2], NOISE)
        skill = (min if worse else max)(skill, plain, key=lambda each: each.mu) if margins else plain
    rating = round(skill.mu)
    if ending in ("won", "walkover"):
        # The single point stops where wins over a far weaker bot would be a way up.
        rating = max(rating, own.rating + (own.rating < skill.mu + _FAR * skill.sigma))
    elif ending != "neither":
        rating = max(FLOOR, min(rating, own.rating - 1))
    return replace(skill, rating=rating, matches=own.matches + 1)


def _mean_rival(company: Company) -> Skill:
    everyone, sides = [rival for side in company.rivals for rival in side], len(company.rivals)
    return Skill(
        sum(rival.mu for rival in everyone) / sides, math.hypot(*(rival.sigma for rival in everyone)) / sides
    )


def _rated(own: Skill, company: Company, ranks: list[float], noise: float, handicap: float = 0) -> Skill:
    # With no margin for a draw and no damping, a draw is an exact observation.
    model = ThurstoneMostellerFull(beta=noise / math.sqrt(2), epsilon=0, tau=_DRIFT, gamma=lambda *_: 1.0)
    rival = _mean_rival(company)
    side = [model.rating(each.mu, each.sigma) for each in (own, *company.partners)]
    rated = model.rate([side, [model.rating(rival.mu + handicap, rival.sigma)]], ranks=ranks)[0][0]
    return replace(own, mu=max(FLOOR, rated.mu), sigma=rated.sigma)
