"""The routes: a module for each subject."""

__all__: list[str] = []
