"""Positions with no history: which can arise, how one is completed, and the advice on it."""

__all__: list[str] = []
