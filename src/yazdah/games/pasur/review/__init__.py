"""What a move gave away, and why."""

__all__: list[str] = []
