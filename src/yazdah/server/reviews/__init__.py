"""Reviews for the page: made in a process of their own, a round at a time, and stored."""

__all__: list[str] = []
