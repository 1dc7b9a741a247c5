"""What clients and the server say to each other; see docs/wire.md."""

__all__: list[str] = []
