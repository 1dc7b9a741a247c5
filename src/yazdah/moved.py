"""Where the classes that released versions wrote into pickles are today."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yazdah.support.jit import Records

__all__: list[str] = []

# The module that a pickle names, and the one that has its classes.
_MOVED = {
    "yazdah.games.chorvoli.bots": "yazdah.games.chorvoli.bots.levels",
    "yazdah.games.chorvoli.easy": "yazdah.games.chorvoli.bots.easy",
    "yazdah.games.chorvoli.encoding": "yazdah.games.chorvoli.learning.encoding",
    "yazdah.games.chorvoli.random_bot": "yazdah.games.chorvoli.bots.random_bot",
    "yazdah.games.pasur.batch": __name__,
    "yazdah.games.pasur.bots": "yazdah.games.pasur.bots.levels",
    "yazdah.games.pasur.easy": "yazdah.games.pasur.bots.easy",
    "yazdah.games.pasur.encoding": "yazdah.games.pasur.learning.encoding",
}


class PasurTables:
    """Becomes a `PasurBatch` as it loads: an attribute, and the fields of its array, had other names."""

    def __setstate__(self, state: "dict[str, Records]") -> None:
        from yazdah.games.pasur.kernels.state import KERNEL_STATE
        from yazdah.games.pasur.learning import batch

        state["_states"] = state.pop("_tables").astype(KERNEL_STATE)
        vars(self).update(state)
        object.__setattr__(self, "__class__", batch.PasurBatch)


def forward_old_names() -> None:
    """Lazily, since most of the new modules load Numba."""
    for old, new in _MOVED.items():
        module = import_module(old) if new.startswith(f"{old}.") else ModuleType(old)
        vars(module)["__getattr__"] = partial(_moved_class, new)
        sys.modules[old] = module


def _moved_class(module: str, name: str) -> object:
    # Imports and inspection ask for other names, such as a submodule's or `__file__`.
    if not name[:1].isupper():
        raise AttributeError(name)
    return getattr(import_module(module), name)
