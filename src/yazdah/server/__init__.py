"""The table for browsers. Its public face is the wire, in docs/wire.md."""

__all__: list[str] = []
