"""What a player's finished matches tell of their play."""

__all__: list[str] = []
