"""Counting what each client and each address asks of this process."""

import ipaddress
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from starlette.types import Scope

from yazdah.server import limits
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

    def __init__(self, address_limits: AddressLimits) -> None:
        self._limits = address_limits
        self._buckets: dict[tuple[str, str], Bucket] = {}
        self._sockets: Counter[str] = Counter()

    def count_request(self, address: str) -> None:
        rate = self._limits.requests_a_second
        self._count_each_second("requests", address, rate, max(10 * rate, limits.LEAST_REQUEST_BURST))

    def count_file(self, address: str) -> None:
        """One visit fetches hundreds, so a host's low limit on requests must not apply to them."""
        rate = max(self._limits.requests_a_second, limits.FILES_A_SECOND)
        self._count_each_second("files", address, rate, 10 * rate)

    def count_table(self, address: str) -> None:
        most = self._limits.tables_an_hour
        self._count("new tables", address, most, most, "too_many")

    def count_player(self, address: str) -> None:
        most = self._limits.tables_an_hour
        self._count("new keys", address, most, most, "too_many")

    def count_review(self, address: str) -> None:
        self._count("new reviews", address, limits.REVIEWS_AN_HOUR, limits.REVIEW_BURST)

    def count_advice(self, address: str) -> None:
        self._count("positions", address, limits.ADVICE_AN_HOUR, limits.ADVICE_BURST)

    def count_practice(self, address: str) -> None:
        self._count("answers and daily moves", address, limits.PRACTICE_AN_HOUR, limits.PRACTICE_BURST)

    def count_report(self, address: str) -> None:
        self._count("reports", address, limits.REPORTS_AN_HOUR, limits.REPORT_BURST)

    def count_chore(self, address: str) -> None:
        """A player's request that is more than a moment's work."""
        self._count("renames, codes and downloads", address, limits.CHORES_AN_HOUR, limits.CHORE_BURST)

    @contextmanager
    def guess(self, address: str) -> Iterator[None]:
        """Counted before it is judged, so that many at once gain nothing; a right one is given back."""
        own = self._count("wrong codes", address, limits.GUESSES_AN_HOUR, limits.GUESS_BURST)
        everyone = self._bucket("wrong codes", "all", limits.ALL_GUESSES_AN_HOUR, limits.ALL_GUESSES_AN_HOUR)
        if not everyone.take():
            raise Refusal("too_fast", "too many wrong codes have been tried; try again shortly")
        yield
        own.give_back()
        everyone.give_back()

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
        self._buckets = {key: bucket for key, bucket in self._buckets.items() if not bucket.full}
        self._sockets = +self._sockets

    def _bucket(self, what: str, address: str, an_hour: int, burst: int) -> Bucket:
        return self._buckets.setdefault((what, address), Bucket(an_hour / 3600, burst))

    def _count_each_second(self, what: str, address: str, rate: int, burst: int) -> None:
        if not self._bucket(what, address, rate * 3600, burst).take():
            raise Refusal("too_fast", f"over {rate} {what} a second from one address")

    def _count(self, what: str, address: str, an_hour: int, burst: int, code: str = "too_fast") -> Bucket:
        if not (bucket := self._bucket(what, address, an_hour, burst)).take():
            raise Refusal(code, f"over {an_hour} {what} an hour from one address")
        return bucket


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
