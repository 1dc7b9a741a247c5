"""Counting what each client and each address asks of this process."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.types import Scope

from yazdah.server.limits import REVIEW_BURST, REVIEWS_AN_HOUR
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []


@dataclass(frozen=True, slots=True)
class AddressLimits:
    """Generous, because a mobile carrier puts a whole town behind one address."""

    tables_an_hour: int = 1000
    sockets: int = 1000
    requests_a_second: int = 200


class Bucket:
    """Allows `burst` events at once, and `rate` a second from then on."""

    __slots__ = ("_at", "_burst", "_left", "_rate")

    def __init__(self, rate: float, burst: float) -> None:
        self._rate, self._burst, self._left, self._at = rate, burst, burst, time.monotonic()

    def _refill(self) -> float:
        now = time.monotonic()
        self._left, self._at = min(self._burst, self._left + (now - self._at) * self._rate), now
        return self._left

    def take(self, amount: int = 1) -> bool:
        allowed = self._refill() >= amount
        self._left -= amount * allowed
        return allowed

    def give_back(self) -> None:
        self._left += 1

    @property
    def full(self) -> bool:
        return self._refill() >= self._burst


class Quotas:
    """Each address's use of this process."""

    def __init__(self, limits: AddressLimits) -> None:
        self._limits = limits
        self._requests: dict[str, Bucket] = {}
        self._tables: dict[str, Bucket] = {}
        self._reviews: dict[str, Bucket] = {}
        self._sockets: Counter[str] = Counter()

    def count_request(self, address: str) -> None:
        rate = self._limits.requests_a_second
        if not self._requests.setdefault(address, Bucket(rate, 10 * rate)).take():
            raise Refusal("too_fast", f"over {rate} requests a second from one address")

    def count_table(self, address: str) -> None:
        most = self._limits.tables_an_hour
        if not self._tables.setdefault(address, Bucket(most / 3600, most)).take():
            raise Refusal("too_many", f"over {most} new tables an hour from one address")

    def count_review(self, address: str) -> None:
        if not self._reviews.setdefault(address, Bucket(REVIEWS_AN_HOUR / 3600, REVIEW_BURST)).take():
            raise Refusal("too_fast", f"over {REVIEWS_AN_HOUR} new reviews an hour from one address")

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self._sockets[address] >= self._limits.sockets:
            raise Refusal("too_many", f"over {self._limits.sockets} sockets from one address")
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets[address] -= 1

    async def forget_idle(self) -> None:
        for buckets in (self._requests, self._tables, self._reviews):
            for address in [address for address, bucket in buckets.items() if bucket.full]:
                del buckets[address]
        self._sockets = +self._sockets


def address_of(scope: Scope) -> str:
    """The client's address; for IPv6 its /64, all of which one subscriber holds."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Address(int(address) >> 64 << 64))
