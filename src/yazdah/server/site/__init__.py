"""The page as files: read from the package, made into one release, and written out for a file host."""

__all__: list[str] = []
