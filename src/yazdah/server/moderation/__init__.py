"""What a host does about people: reports, removing and blocking, and closing the server."""

__all__: list[str] = []
