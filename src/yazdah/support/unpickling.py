"""Loading a frozen dataclass from an older release's pickle."""

from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any, TypeVar

__all__: list[str] = []

_Kind = TypeVar("_Kind", bound=type)


def unpickled_by(restorer: Callable[[Any, Any], None]) -> Callable[[_Kind], _Kind]:
    """Sets `__setstate__` from outside: before Python 3.11.4, `dataclass` replaces the class's own."""

    def decorate(kind: _Kind) -> _Kind:
        kind.__setstate__ = restorer  # type: ignore[attr-defined]
        return kind

    return decorate


def restore(instance: Any, state: Sequence[object]) -> None:
    """An older pickle ends early, and the later fields get their defaults."""
    for place, declared in enumerate(fields(instance)):
        object.__setattr__(instance, declared.name, state[place] if place < len(state) else declared.default)
