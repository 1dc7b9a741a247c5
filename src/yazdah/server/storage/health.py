"""What has gone wrong with the database. The log tells of each thing once, not at every try."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic

from yazdah.core.narration import counted
from yazdah.server import metrics
from yazdah.server.storage.failures import cause_of, is_damage
from yazdah.server.storage.log import Damaged
from yazdah.server.wire.refusals import Refusal

__all__: list[str] = []

_REMINDER_SECONDS, _DAMAGE_REMINDER_SECONDS = 60, 3600
_log = logging.getLogger(__name__)


class StorageFailed(Refusal):
    """Unlike any other refusal, what was asked may have been stored. A table's next state then shows it."""

    def __init__(self, damage: bool = False) -> None:
        super().__init__("storage", "the server could not use its database; try again")
        self.damage = damage


class Locked(StorageFailed):
    """Someone holds one of this table's rows, as a process does that has just frozen. Nothing was stored."""


@contextmanager
def past_damage() -> Iterator[None]:
    """If the block meets a damaged page, go on after it. Any other failure is raised."""
    try:
        yield
    except StorageFailed as failure:
        if not failure.damage:
            raise


class Health:
    def __init__(self) -> None:
        self.set_aside: set[str] = set()
        """The damaged tables, which no sweep takes up. Each is read again when someone asks for it."""
        self._named: set[str] = set()
        self._failing_since: float | None = None
        self._failures = 0
        self._logged_at: dict[str, float] = {}
        self._damage_logged_at = -inf

    @property
    def failing(self) -> bool:
        return self._failing_since is not None

    def note_failure(self, error: BaseException) -> StorageFailed:
        cause, now = cause_of(error), monotonic()
        metrics.DATABASE_FAILURES.inc()
        if is_damage(error):
            if now - self._damage_logged_at > _DAMAGE_REMINDER_SECONDS:
                self._damage_logged_at = now
                _log.error("The database is damaged, and `yazdah status --check` says where: %s", cause)
            return StorageFailed(damage=True)
        self._failing_since, self._failures = self._failing_since or now, self._failures + 1
        if now - self._logged_at.get(cause, -inf) > _REMINDER_SECONDS:
            self._logged_at[cause] = now
            _log.error("The database failed: %s", cause)
        return StorageFailed()

    def note_commit(self) -> None:
        if self._failing_since is not None:
            _log.warning(
                "The database works again, after %.1f s and %s",
                monotonic() - self._failing_since,
                counted(self._failures, "failure"),
                extra={"table": None},
            )
            self._failing_since, self._failures, self._logged_at = None, 0, {}

    def note_damage(self, damaged: Damaged) -> None:
        self.set_aside.add(damaged.table_id)
        if damaged.table_id not in self._named:
            self._named.add(damaged.table_id)
            _log.error(
                "Damaged, and set aside: %s",
                damaged.cause,
                exc_info=damaged.__cause__,
                extra={"table": damaged.table_id},
            )
