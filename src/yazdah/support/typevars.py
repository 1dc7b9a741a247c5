"""Type variables with a default, which the standard library has only from Python 3.13."""

import typing

__all__: list[str] = []

# For public results whose game is known only at run time, so that a caller who knows it needs no cast.
Unchecked = typing.Any

if typing.TYPE_CHECKING:
    from typing_extensions import TypeVar as TypeVar
else:

    def TypeVar(name, default, **rest):
        return typing.TypeVar(name, **rest)
