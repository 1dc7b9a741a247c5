"""Tricks, the least that a game can be. It runs once this folder is copied into `yazdah/games`."""

__all__: list[str] = []
