"""A server's settings, and the parts that its routes share."""

from dataclasses import dataclass, field
from random import Random

from yazdah.server.api.quotas import AddressLimits, Quotas
from yazdah.server.live.hub import Hub
from yazdah.server.live.thinking import Thinker
from yazdah.server.moderation.gate import Gate
from yazdah.server.players.erasing import Eraser
from yazdah.server.players.registry import Registry
from yazdah.server.practice.daily import Daily
from yazdah.server.practice.puzzles import Puzzles
from yazdah.server.progress.tallying import Tallier
from yazdah.server.quick.matchmaker import Matchmaker
from yazdah.server.ratings.rater import Rater
from yazdah.server.reviews.advice import Adviser
from yazdah.server.reviews.queue import ReviewQueue

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class Settings:
    host: str
    port: int
    public_url: str | None = None
    trusted_proxies: tuple[str, ...] = ()
    limits: AddressLimits = field(default_factory=AddressLimits)
    warm_up: bool = True
    metrics: bool = False
    secret: str | None = field(default=None, repr=False)
    """That of a closed server, as it starts."""


@dataclass(frozen=True, slots=True)
class Services:
    settings: Settings
    hub: Hub
    thinker: Thinker
    quotas: Quotas
    reviews: ReviewQueue
    adviser: Adviser
    players: Registry
    eraser: Eraser
    rng: Random
    puzzles: Puzzles
    daily: Daily
    tallier: Tallier
    rater: Rater
    matchmaker: Matchmaker
    gate: Gate
