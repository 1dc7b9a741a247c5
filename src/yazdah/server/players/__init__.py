"""People across matches and devices, with no sign-up."""

__all__: list[str] = []
