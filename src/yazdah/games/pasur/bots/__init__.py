"""The built-in players, each of which sees one seat's view."""

__all__: list[str] = []
