"""The look ahead from one view: read the other hands, sample worlds, and race the moves in them."""

__all__: list[str] = []
