"""The rules again, compiled, on bit sets."""

__all__: list[str] = []
