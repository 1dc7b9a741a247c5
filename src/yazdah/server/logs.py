"""The server's log, as text or as JSON lines. A line names its table, and quotes nothing that is secret."""

import json
import logging
import traceback
from contextvars import ContextVar
from datetime import UTC, datetime

from yazdah.support.text import printable

__all__: list[str] = []

TABLE: ContextVar[str | None] = ContextVar("table", default=None)
"""The table that the running task is about."""
# No card, key or token passes through a warm-up.
_QUOTABLE = ("yazdah.warmup",)


def configure(level: str, as_json: bool) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines() if as_json else _TextLines())
    own = logging.getLevelNamesMapping()[level.upper()]
    # Below warnings, libraries log the messages and statements that pass through them.
    logging.basicConfig(level=max(own, logging.WARNING), handlers=[handler])
    logging.getLogger("yazdah").setLevel(own)
    logging.captureWarnings(True)


class _TextLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = _fields(record)
        about = f"table {line['table']}: " if "table" in line else ""
        text = printable(f"{self.formatTime(record)} {record.levelname} {about}{line['message']}")
        return f"{text}\n{line['traceback']}" if "traceback" in line else text


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(_fields(record))


def _fields(record: logging.LogRecord) -> dict[str, str]:
    fields = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": record.getMessage().strip(),
    }
    if record.name == "asyncio":
        # Its later lines show the task, with its error's words.
        fields["message"] = fields["message"].partition("\n")[0]
    if table := getattr(record, "table", TABLE.get()):
        fields["table"] = table
    if error := record.exc_info and record.exc_info[1]:
        lines = traceback.format_exception(error) if record.name in _QUOTABLE else _without_words(error)
        fields["traceback"] = "".join(lines).rstrip()
    return fields


def _without_words(error: BaseException) -> list[str]:
    """Where it happened and its kind. An error's words may quote a hand or a key."""
    frames = traceback.format_tb(error.__traceback__)
    return ["Traceback (most recent call last):\n", *frames, type(error).__qualname__]
