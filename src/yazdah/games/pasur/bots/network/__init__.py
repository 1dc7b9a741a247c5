"""The networks that value a position and read a move, with their inputs and weights."""

__all__: list[str] = []
