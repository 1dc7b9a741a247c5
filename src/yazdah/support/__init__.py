"""Plumbing that knows nothing about cards."""

__all__: list[str] = []
