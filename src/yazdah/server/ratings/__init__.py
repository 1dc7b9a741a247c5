"""Rating each decided match once, and reading the ratings."""

__all__: list[str] = []
