"""The host's commands about people and what they write."""

__all__: list[str] = []
