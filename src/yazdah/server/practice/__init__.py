"""Puzzles, a player's own mistakes, and the daily deal."""

__all__: list[str] = []
