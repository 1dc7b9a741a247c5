"""What this process counts for `/metrics`. No label holds anything that a player chose."""

from functools import cache

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

__all__: list[str] = []

REGISTRY = CollectorRegistry()
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
ProcessCollector(namespace="yazdah", registry=REGISTRY)


def _gauge(name: str, meaning: str, *labels: str) -> Gauge:
    return Gauge(f"yazdah_{name}", meaning, labels, registry=REGISTRY)


def _counter(name: str, meaning: str, *labels: str) -> Counter:
    return Counter(f"yazdah_{name}", meaning, labels, registry=REGISTRY)


def _seconds(name: str, meaning: str) -> Histogram:
    return Histogram(f"yazdah_{name}_seconds", meaning, buckets=_SECONDS, registry=REGISTRY)


TABLES = _gauge("tables", "Tables that a socket follows.", "status")
PLAYERS = _gauge("players", "Seats whose person is connected.")
SOCKETS = _gauge("sockets", "Sockets that follow a table, watchers' too.")
_MOVES = _counter("moves", "Moves stored.", "game", "by")
MOVE_SECONDS = _seconds("move", "From a move's arrival until it is stored and its states are queued.")
COMMIT_SECONDS = _seconds("commit", "A transaction of tables' events.")
BOT_QUEUE = _gauge("bot_queue", "Bots' moves and hints that wait for a thread.")
BOT_THOUGHTS = _counter("bot_thoughts", "Moves that bots chose for a table, stored or not.")
REVIEW_QUEUE = _gauge("review_queue", "Reviews that were asked for and still lack rounds.")
REFUSALS = _counter("refusals", "Errors sent to clients.", "code")
DATABASE_UP = _gauge("database_up", "0 from a failure of the database until a move could be stored.")
DATABASE_FAILURES = _counter("database_failures", "Reads and writes that failed or took too long.")
DAMAGED_TABLES = _gauge("damaged_tables", "Tables that are set aside.")


@cache
def moves_of(game: str, by_bot: bool) -> Counter:
    return _MOVES.labels(game, "bot" if by_bot else "person")
