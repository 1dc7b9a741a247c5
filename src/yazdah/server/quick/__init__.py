"""Seating people who ask for a match at the same time."""

__all__: list[str] = []
