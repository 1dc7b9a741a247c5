"""The tables in this process's memory: their sockets, who is present, and the work that is due."""

__all__: list[str] = []
