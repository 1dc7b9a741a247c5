"""What a game hands to its engine in the browser."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any

import numpy as np
from numba import from_dtype, types

Kernel = Callable[..., Any]
INT, FLOAT, BOOL = types.int64, types.float64, types.boolean


def array(kind: Any, dimensions: int = 1) -> types.Array:
    return types.Array(from_dtype(np.dtype(kind)), dimensions, "C")


@dataclass(frozen=True)
class Exports:
    kernels: Mapping[Kernel, Sequence[types.Type]]
    """Each with the types of its arguments. It must be a leaf, and so must all that it calls."""
    records: Mapping[str, np.dtype]
    constants: Mapping[str, object]
    """The engine's JavaScript reads its thresholds and budgets here, so that each is written once."""
    imports: Sequence[Kernel] = ()
    """Kernels of one whole number that the page answers in their place, with a yes or a no."""


def constants_in(*modules: ModuleType) -> dict[str, dict[str, float]]:
    """The numbers that each module defines itself, by the last part of its name."""
    return {
        module.__name__.rpartition(".")[2]: {
            name.lstrip("_"): value
            for name, value in vars(module).items()
            if name.isupper() and type(value) in (int, float) and _assigns(module, name)
        }
        for module in modules
    }


def _assigns(module: ModuleType, name: str) -> bool:
    targets = (line.partition(" = ")[0] for line in inspect.getsource(module).splitlines() if " = " in line)
    return any(name in target.split(", ") for target in targets)
