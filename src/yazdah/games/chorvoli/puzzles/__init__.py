"""The puzzles, and what a mistake has to teach."""

__all__: list[str] = []
