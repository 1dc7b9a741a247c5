"""`yazdah serve`."""

__all__: list[str] = []


def serve() -> None:
    """Run the table for browsers."""
