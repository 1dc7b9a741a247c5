"""Two-sided Pasur with every card known."""

__all__: list[str] = []
