"""What a database's error means, for either kind of database."""

import time
from collections.abc import Callable
from typing import TypeVar

import sqlalchemy as sa

from yazdah.server.limits import DATABASE_DEADLINE_SECONDS

__all__: list[str] = []

_Result = TypeVar("_Result")
_NOT_TEXT = "Could not decode to UTF-8"
_TAKEN = {"SQLITE_CONSTRAINT_PRIMARYKEY", "SQLITE_CONSTRAINT_UNIQUE", "23505"}
_ORPHANED = {"SQLITE_CONSTRAINT_FOREIGNKEY", "23503"}
# PostgreSQL's are a damaged row, a damaged index, and bytes that are not text.
_DAMAGED = {"SQLITE_CORRUPT", "SQLITE_CORRUPT_INDEX", "XX001", "XX002", "22021"}


class Conflict(Exception):
    """Another process has stored this first, or has removed what it belongs to."""


def cause_of(error: BaseException) -> str:
    """The driver's own first line. SQLAlchemy's text adds the statement's values, and those hold secrets."""
    cause = getattr(error, "orig", None) or getattr(error, "strerror", None) or error
    line = str(cause).partition("\n")[0]
    # That one goes on to quote the row.
    return _NOT_TEXT if line.startswith(_NOT_TEXT) else line


def is_conflict(error: BaseException) -> bool:
    return _code(error) in _TAKEN | _ORPHANED


def is_damage(error: BaseException) -> bool:
    return _code(error) in _DAMAGED or cause_of(error) == _NOT_TEXT


def is_locked(error: BaseException) -> bool:
    """On PostgreSQL, where it may concern one row alone."""
    return _code(error) == "55P03"


def retried(attempt: Callable[[bool], _Result]) -> _Result:
    """Once more if a connection that had worked is gone, while there is time. `attempt` is told if so."""
    began = time.monotonic()
    try:
        return attempt(False)
    except sa.exc.DBAPIError as error:
        if not error.connection_invalidated or time.monotonic() - began >= DATABASE_DEADLINE_SECONDS:
            raise
    return attempt(True)


def _code(error: BaseException) -> str | None:
    cause = getattr(error, "orig", None)
    return getattr(cause, "sqlite_errorname", None) or getattr(cause, "sqlstate", None)
