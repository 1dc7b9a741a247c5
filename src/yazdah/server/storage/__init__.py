"""The database: its schema, its migrations, and the log of events."""

__all__: list[str] = []
