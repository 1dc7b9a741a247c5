"""What several commands use."""

__all__: list[str] = []
