"""`yazdah play`: a match in the terminal."""

__all__: list[str] = []
