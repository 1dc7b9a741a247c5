"""The deadline of every wait on the database. All are as long, so one timer serves them in turn."""

import asyncio
from contextvars import Context
from time import monotonic

from yazdah.server.limits import DATABASE_DEADLINE_SECONDS
from yazdah.server.storage.health import Health

__all__: list[str] = []


class Deadlines:
    def __init__(self, health: Health) -> None:
        self._health = health
        # The oldest first.
        self._ends: dict[Deadline, float] = {}
        self._timer: asyncio.TimerHandle | None = None

    def begin(self, deadline: "Deadline") -> None:
        self._ends[deadline] = monotonic() + DATABASE_DEADLINE_SECONDS
        if not self._timer:
            self._cancel_the_late()

    def end(self, deadline: "Deadline") -> bool:
        """Say whether it was in time."""
        return self._ends.pop(deadline, None) is not None

    def failure(self) -> Exception:
        return self._health.note_failure(TimeoutError(f"no answer in {DATABASE_DEADLINE_SECONDS} s"))

    def _cancel_the_late(self) -> None:
        self._timer = None
        for deadline, end in list(self._ends.items()):
            if (left := end - monotonic()) > 0:
                loop = asyncio.get_running_loop()
                self._timer = loop.call_later(left, self._cancel_the_late, context=Context())
                return
            del self._ends[deadline]
            deadline.task.cancel()


class Deadline:
    """As `asyncio.timeout`, whose own timer would cost a move more than judging it does."""

    __slots__ = ("_cancellations", "_deadlines", "task")

    def __init__(self, deadlines: Deadlines) -> None:
        task = asyncio.current_task()
        assert task
        self._deadlines, self.task, self._cancellations = deadlines, task, task.cancelling()

    def __enter__(self) -> None:
        self._deadlines.begin(self)

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        # Someone else may have cancelled the task too, and then it must end.
        is_late = not self._deadlines.end(self) and self.task.uncancel() <= self._cancellations
        if is_late and kind is asyncio.CancelledError:
            raise self._deadlines.failure() from None
