"""Where the classes that released versions wrote into pickles are today."""

import sys
from functools import partial
from importlib import import_module
from types import ModuleType

__all__: list[str] = []

# Below yazdah.games: the module that a pickle names, and the one that has its classes.
_MOVED = {
    "chorvoli.bots": "chorvoli.bots.levels",
    "chorvoli.easy": "chorvoli.bots.easy",
    "chorvoli.encoding": "chorvoli.learning.encoding",
    "chorvoli.random_bot": "chorvoli.bots.random_bot",
    "pasur.batch": "pasur.learning.batch",
    "pasur.bots": "pasur.bots.levels",
    "pasur.easy": "pasur.bots.easy",
    "pasur.encoding": "pasur.learning.encoding",
}


def forward_old_names() -> None:
    """Lazily, since most of the new modules load Numba."""
    for old, new in _MOVED.items():
        name = f"yazdah.games.{old}"
        module = import_module(name) if new.startswith(f"{old}.") else ModuleType(name)
        vars(module)["__getattr__"] = partial(_moved_class, f"yazdah.games.{new}")
        sys.modules[name] = module


def _moved_class(module: str, name: str) -> object:
    # Imports and inspection ask for other names, such as a submodule's or `__file__`.
    if not name[:1].isupper():
        raise AttributeError(name)
    return getattr(import_module(module), name)
