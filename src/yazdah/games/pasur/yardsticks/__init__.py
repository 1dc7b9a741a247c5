"""Instruments that measure a bot."""

__all__: list[str] = []
