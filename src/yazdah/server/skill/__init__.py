"""What a result says of a player's skill, with no I/O; see docs/ratings.md."""

__all__: list[str] = []
