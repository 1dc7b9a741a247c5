"""The game in numbers, for learning agents."""

__all__: list[str] = []
