"""A table's events, rules and states. Nothing here does I/O or reads the time."""

__all__: list[str] = []
